package io.brooklet.harness.control;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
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
 * After a reset or a restore, makes the former members of groups rejoin. Otherwise they would be told that their group
 * does not exist, which clients treat as fatal, and until then they would fetch from their old positions and get
 * records twice.
 */
final class FormerMemberInterceptor implements RequestInterceptor {
    /** Longer than clients leave between heartbeats. It ends the wait for one that has died, whose client id others may share. */
    private static final long MAX_HOLD_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long FETCH_PAUSE_MS = 50;
    private static final int MAX_MEMBERS = 10_000;

    private final Set<GroupMemberRef> members = new LinkedHashSet<>();
    private final Map<GroupMemberRef, String> heldClientIds = new HashMap<>();

    /** Members of Streams groups that no heartbeat has told yet. */
    private final Set<GroupMemberRef> unnotified = new HashSet<>();

    private long rewoundAtNanos;

    synchronized void add(List<GroupView> groups) {
        releaseIfOverdue();
        rewoundAtNanos = System.nanoTime();
        for (GroupView group : groups) {
            for (MemberView member : group.members()) {
                var memberRef = new GroupMemberRef(group.id(), member.memberId());
                members.add(memberRef);
                heldClientIds.put(memberRef, member.clientId());
                if (group.type().equals("streams")) {
                    unnotified.add(memberRef);
                }
            }
        }
        while (members.size() > MAX_MEMBERS) {
            members.remove(members.iterator().next());
        }
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        if (body instanceof FetchRequest fetch && isHeld(request.clientId())) {
            return request.connection()
                    .after(Math.min(FETCH_PAUSE_MS, fetch.maxWaitMs()))
                    .thenApply(due -> request.handler().errorResponse(fetch, ErrorCode.NONE));
        }
        if (!mustRejoin(request, body)) {
            return next.handle(request, body);
        }
        ErrorCode error = mustWaitForAHeartbeat(request, body)
                ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS
                : ErrorCode.UNKNOWN_MEMBER_ID;
        return completedFuture(request.handler().errorResponse(body, error));
    }

    /**
     * An unknown member is fatal in the response to an OffsetFetch. Streams 4.4 begins to leave if its producer hears that
     * first, and dies if a heartbeat then brings the same news.
     */
    private synchronized boolean mustWaitForAHeartbeat(Request request, Message body) {
        ApiKey api = request.api();
        releaseIfOverdue();
        GroupMemberRef memberRef = request.handler().memberOf(body);
        if (api == ApiKey.STREAMS_GROUP_HEARTBEAT) {
            unnotified.remove(memberRef);
        }
        return api == ApiKey.OFFSET_FETCH || (api == ApiKey.TXN_OFFSET_COMMIT && unnotified.contains(memberRef));
    }

    private synchronized boolean isHeld(String clientId) {
        releaseIfOverdue();
        return heldClientIds.containsValue(clientId);
    }

    private synchronized boolean mustRejoin(Request request, Message body) {
        if (members.isEmpty()) {
            return false;
        }
        GroupMemberRef memberRef = request.handler().memberOf(body);
        if (body instanceof LeaveGroupRequest leave) {
            heldClientIds.remove(new GroupMemberRef(leave.groupId(), leave.memberId()));
            leave.members()
                    .forEach(member -> heldClientIds.remove(new GroupMemberRef(leave.groupId(), member.memberId())));
        } else if (memberEpochOf(body) < MemberHeartbeat.JOIN) {
            heldClientIds.remove(memberRef);
        }
        boolean joinsAsNew = body instanceof JoinGroupRequest join
                ? join.memberId().isEmpty()
                : memberEpochOf(body) == MemberHeartbeat.JOIN;
        if (memberRef == null || !joinsAsNew) {
            return members.contains(memberRef);
        }
        members.remove(memberRef);
        if (heldClientIds.remove(memberRef) == null) {
            releaseSameClient(memberRef.groupId(), request.clientId());
        }
        return false;
    }

    /**
     * A classic member comes back under a new id, so each that joins releases one with its client id. If its group
     * had none, it is the next test's consumer, which must not wait for the last test's.
     */
    private void releaseSameClient(String groupId, String clientId) {
        heldClientIds.entrySet().stream()
                .filter(held -> held.getValue().equals(clientId))
                .map(Map.Entry::getKey)
                .max(Comparator.comparing(held -> held.groupId().equals(groupId)))
                .ifPresent(heldClientIds::remove);
    }

    /** A request that is no heartbeat of the newer protocols neither joins nor leaves by its epoch. */
    private static int memberEpochOf(Message body) {
        if (body instanceof ConsumerGroupHeartbeatRequest heartbeat) {
            return heartbeat.memberEpoch();
        }
        if (body instanceof StreamsGroupHeartbeatRequest heartbeat) {
            return heartbeat.memberEpoch();
        }
        return body instanceof ShareGroupHeartbeatRequest heartbeat ? heartbeat.memberEpoch() : Integer.MAX_VALUE;
    }

    private void releaseIfOverdue() {
        if (System.nanoTime() - rewoundAtNanos > MAX_HOLD_NANOS) {
            heldClientIds.clear();
            unnotified.clear();
        }
    }
}
