package io.brooklet.server.control;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.membership.Reader;
import io.brooklet.server.fault.Faults;
import io.brooklet.server.node.FolderWork;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a test can do to a broker. Any thread may call it. Every method may throw {@link ControlException}. */
public final class Controls implements AutoCloseable {
    /** How long a wait lasts if it is not told. */
    public static final Duration DEFAULT_WAIT = Duration.ofSeconds(30);

    private static final Duration MAX_ADVANCE = Duration.ofDays(36_500);

    private final Operator operator;
    private final ControlThread thread;
    private final Host host;
    private final Rig rig;
    private final Rewinds rewinds;

    private interface Action {
        void run() throws IOException;
    }

    public Controls(Host host, Rig rig) {
        this.host = host;
        this.rig = rig;
        operator = new Operator(host, rig);
        thread = operator.thread;
        rewinds = new Rewinds(host, rig);
    }

    /** What needs no test's rig. It shares this one's thread, so it never meets a broker that is half rewound. */
    public Operator operator() {
        return operator;
    }

    /** See {@link Ageing#advance}. */
    public void advance(Duration by) {
        if (by.isNegative() || by.compareTo(MAX_ADVANCE) > 0) {
            throw ControlException.invalid("by", "Time can advance by zero to a hundred years, not by " + by + ".");
        }
        change(() -> new Ageing(nodeWithRoom(), rig.clock).advance(by.toMillis()));
    }

    /** Compacts all of a topic, up to its first open transaction. */
    public void compact(String topic) {
        change(() -> new Ageing(nodeWithRoom(), rig.clock).compact(new Topics(node()).find(topic)));
    }

    public boolean isRunning() {
        try {
            return thread.call(() -> host.node() != null);
        } catch (ControlException closed) {
            return false;
        }
    }

    public Faults faults() {
        thread.requireOpen();
        return rig.faults;
    }

    /** Drops the members of a group that have the given member id or client id. */
    public void expireMember(String groupId, String id) {
        change(() -> {
            List<Reader> members = membersOf(groupId);
            List<Reader> named = members.stream()
                    .filter(each ->
                            each.memberId().equals(id) || each.clientId().equals(id))
                    .toList();
            if (named.isEmpty()) {
                throw ControlException.unknown(
                        "member",
                        "Group " + Printable.of(groupId) + " has no member with the member id or client id "
                                + Printable.of(id)
                                + ControlException.guess(
                                        id,
                                        members.stream().map(Reader::clientId).toList()));
            }
            GroupCoordinator groups = nodeWithRoom().groups();
            named.forEach(member -> Outcomes.of(groups.expire(groupId, member.memberId())));
        });
    }

    public void setDiskFull(boolean full) {
        change(() -> rig.disk.setFull(full));
    }

    public void crash() {
        change(() -> {
            node();
            host.crash();
        });
    }

    /** A broker that is running is stopped cleanly first. */
    public void restart() {
        change(() -> {
            operator.requireRoom();
            host.stopNode(/* cleanly= */ true);
            host.start(FolderWork.NONE, node -> {});
        });
    }

    public void reset() {
        change(rewinds::reset);
    }

    public int snapshot() {
        return thread.call(() -> {
            nodeWithRoom();
            return rewinds.snapshot();
        });
    }

    /** With no id, the newest snapshot. */
    public void restore(@Nullable Integer id) {
        change(() -> rewinds.restore(id));
    }

    /** Blocks the caller's thread. */
    public void await(Condition condition, Duration limit) throws InterruptedException {
        new Waits(thread, host, rig).await(condition, limit);
    }

    public String report() {
        return thread.call(() -> Report.of(host, rig, null));
    }

    /** Waits for the operations under way, refuses later ones, and deletes the snapshots. */
    @Override
    public void close() throws IOException {

        thread.close();
        rewinds.close();
    }

    private List<Reader> membersOf(String groupId) {
        return Progress.of(node()).require(groupId).members();
    }

    private Node node() {
        return operator.node();
    }

    private Node nodeWithRoom() {
        return operator.nodeWithRoom();
    }

    private void change(Action action) {
        thread.call(() -> {
            action.run();
            rig.journal.signal();
            return true;
        });
    }
}
