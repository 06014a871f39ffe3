package io.brooklet.server.control;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.Reader;
import io.brooklet.server.anatomy.Refusal;
import io.brooklet.server.anatomy.Speaker;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Interceptor;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.FetchRequest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Sends those who were members before a rewind back to their groups. Left alone, they would be told that there is no such
 * group, which clients take to be fatal, and until then they would read on from their old positions and get records twice.
 */
final class FormerMembers implements Interceptor {
    /** Longer than clients leave between heartbeats. It ends the wait for one that has died, whose client id others may share. */
    private static final long MAX_HOLD_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long FETCH_PAUSE_MS = 50;
    private static final int MAX_MEMBERS = 10_000;

    private final Set<Speaker> members = new LinkedHashSet<>();
    private final Map<Speaker, String> heldClientIds = new HashMap<>();

    /** Members of Streams groups that no heartbeat has told yet. */
    private final Set<Speaker> untold = new HashSet<>();

    private long rewoundAtNanos;

    synchronized void add(List<GroupView> groups) {
        releaseIfOverdue();
        rewoundAtNanos = System.nanoTime();
        for (GroupView group : groups) {
            for (Reader member : group.members()) {
                var speaker = new Speaker(group.id(), member.memberId());
                members.add(speaker);
                heldClientIds.put(speaker, member.clientId());
                if (group.type().equals("streams")) {
                    untold.add(speaker);
                }
            }
        }
        while (members.size() > MAX_MEMBERS) {
            members.remove(members.iterator().next());
        }
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Handler<Message> handler) {
        if (body instanceof FetchRequest fetch && isHeld(request.clientId())) {
            return request.caller()
                    .after(Math.min(FETCH_PAUSE_MS, fetch.maxWaitMs()))
                    .thenApply(due -> new Refusal(ErrorCode.NONE).of(ApiKey.FETCH, fetch));
        }
        if (!mustRejoin(request, body)) {
            return handler.handle(request, body);
        }
        ErrorCode error = mustWaitForAHeartbeat(request.api(), body)
                ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS
                : ErrorCode.UNKNOWN_MEMBER_ID;
        return completedFuture(new Refusal(error).of(request.api(), body));
    }

    /**
     * An unknown member is fatal in the reply to an OffsetFetch. Streams 4.4 begins to leave if its producer hears that
     * first, and dies if a heartbeat then brings the same news.
     */
    private synchronized boolean mustWaitForAHeartbeat(ApiKey api, Message body) {
        releaseIfOverdue();
        Speaker speaker = Speaker.of(api, body);
        if (api == ApiKey.STREAMS_GROUP_HEARTBEAT) {
            untold.remove(speaker);
        }
        return api == ApiKey.OFFSET_FETCH || (api == ApiKey.TXN_OFFSET_COMMIT && untold.contains(speaker));
    }

    private synchronized boolean isHeld(String clientId) {
        releaseIfOverdue();
        return heldClientIds.containsValue(clientId);
    }

    private synchronized boolean mustRejoin(Request request, Message body) {
        if (members.isEmpty()) {
            return false;
        }
        Speaker.leavers(request.api(), body).forEach(heldClientIds::remove);
        Speaker speaker = Speaker.of(request.api(), body);
        if (speaker == null || !Speaker.joinsAfresh(request.api(), body)) {
            return members.contains(speaker);
        }
        members.remove(speaker);
        if (heldClientIds.remove(speaker) == null) {
            releaseNamesake(speaker.groupId(), request.clientId());
        }
        return false;
    }

    /**
     * A classic member comes back under a new id, so each that joins releases one with its client id. If its group
     * had none, it is the next test's consumer, which must not wait for the last test's.
     */
    private void releaseNamesake(String groupId, String clientId) {
        heldClientIds.entrySet().stream()
                .filter(held -> held.getValue().equals(clientId))
                .map(Map.Entry::getKey)
                .max(Comparator.comparing(held -> held.groupId().equals(groupId)))
                .ifPresent(heldClientIds::remove);
    }

    private void releaseIfOverdue() {
        if (System.nanoTime() - rewoundAtNanos > MAX_HOLD_NANOS) {
            heldClientIds.clear();
            untold.clear();
        }
    }
}
