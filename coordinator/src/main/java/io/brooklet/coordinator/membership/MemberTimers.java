package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.Printable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The session timeout and rebalance timeout of each member of a group. Either one removes the member. */
public final class MemberTimers {
    private static final Logger LOG = LoggerFactory.getLogger(MemberTimers.class);

    private final String groupId;
    private final BiConsumer<Step, String> drop;
    private final Set<String> onDeadline = new HashSet<>();

    private record Key(String groupId, String memberId, boolean session) {}

    MemberTimers(String groupId, BiConsumer<Step, String> drop) {
        this.groupId = groupId;
        this.drop = drop;
    }

    public void renewSession(Step step, String memberId, int timeoutMs) {
        set(step, new Key(groupId, memberId, true), timeoutMs, "sent no heartbeat");
    }

    /** Starts the rebalance timeout, unless it is already running. */
    public void startDeadline(Step step, String memberId, int timeoutMs) {
        if (onDeadline.add(memberId)) {
            set(step, new Key(groupId, memberId, false), timeoutMs, "held up a rebalance");
        }
    }

    public void clearDeadline(Step step, String memberId) {
        if (onDeadline.remove(memberId)) {
            step.cancelTimer(new Key(groupId, memberId, false));
        }
    }

    void clear(Step step, String memberId) {
        clearDeadline(step, memberId);
        step.cancelTimer(new Key(groupId, memberId, true));
    }

    private void set(Step step, Key key, int timeoutMs, String problem) {
        step.setTimer(key, Math.max(0, timeoutMs), later -> {
            LOG.info(
                    "Group {} removed {}, which {} for {} ms.",
                    Printable.of(groupId),
                    Printable.of(key.memberId),
                    problem,
                    timeoutMs);
            drop.accept(later, key.memberId);
        });
    }
}
