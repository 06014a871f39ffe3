package io.brooklet.harness.control;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.JoinGroupResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Removes a group member as soon as all its connections have closed, for {@code brooklet.drop.disconnected.members}.
 */
public final class DisconnectedMemberInterceptor implements RequestInterceptor {
    private final GroupCoordinator groups;

    /** A connection serves one member of a group at a time, so only the newest is kept. */
    private final Map<ConnectionContext, Map<String, GroupMemberRef>> byConnection = new HashMap<>();

    private boolean closed;

    public DisconnectedMemberInterceptor(GroupCoordinator groups) {
        this.groups = groups;
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        GroupMemberRef memberRef = request.handler().memberOf(body);
        if (memberRef == null || request.access().toGroup(AclOperation.READ, memberRef.groupId()) != ErrorCode.NONE) {
            return next.handle(request, body);
        }
        note(request.connection(), memberRef);
        // The response may bring the member's id, and a request that was in hand at the close may have made it a
        // member.
        return next.handle(request, body).whenComplete((reply, bug) -> {
            if (reply != null) {
                note(
                        request.connection(),
                        memberRef.memberId().isEmpty()
                                ? new GroupMemberRef(memberRef.groupId(), memberIdIn(reply))
                                : memberRef);
            }
        });
    }

    /** Forgets every member before the broker closes the connections, so that its own stop drops nobody. */
    @Override
    public synchronized void close() {
        closed = true;
        byConnection.clear();
    }

    private static String memberIdIn(Message response) {
        if (response instanceof ConsumerGroupHeartbeatResponse heartbeat) {
            return requireNonNullElse(heartbeat.memberId(), "");
        }
        return response instanceof JoinGroupResponse joined ? joined.memberId() : "";
    }

    private synchronized void note(ConnectionContext connection, GroupMemberRef memberRef) {
        if (closed || memberRef.memberId().isEmpty()) {
            return;
        }
        if (!byConnection.containsKey(connection)) {
            connection.whenClosed(() -> connectionClosed(connection));
        }
        byConnection.computeIfAbsent(connection, first -> new HashMap<>()).put(memberRef.groupId(), memberRef);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell. If it fails, the session still ends.
    private synchronized void connectionClosed(ConnectionContext connection) {
        for (GroupMemberRef memberRef : requireNonNullElse(
                        byConnection.remove(connection), Map.<String, GroupMemberRef>of())
                .values()) {
            if (byConnection.values().stream().noneMatch(others -> memberRef.equals(others.get(memberRef.groupId())))) {
                groups.expire(memberRef.groupId(), memberRef.memberId());
            }
        }
    }
}
