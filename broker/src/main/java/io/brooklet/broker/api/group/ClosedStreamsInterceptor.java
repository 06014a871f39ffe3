package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.JoinGroupRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Removes a classic group's disconnected Kafka Streams members when a new one arrives. Streams closes without leaving such
 * a group, so the next instance would wait for the old one's session to time out. Static members stay. Thread-safe.
 */
public final class ClosedStreamsInterceptor implements RequestInterceptor {
    private static final String STREAMS_ASSIGNOR = "stream";
    private static final int MAX_MEMBERS = 1_000;

    /** A live member that has lost its connection sends its request again well within this time. */
    private static final long GRACE_MS = 500;

    private final GroupCoordinator groups;

    /** For each member, oldest first, what completes when the connection that it last used has closed. */
    private final Map<GroupMemberRef, CompletableFuture<?>> connections = new LinkedHashMap<>();

    public ClosedStreamsInterceptor(GroupCoordinator groups) {
        this.groups = groups;
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        GroupMemberRef member = request.handler().memberOf(body);
        if (member != null) {
            boolean joins = body instanceof JoinGroupRequest join
                    && isStreams(join)
                    && request.access().toGroup(AclOperation.READ, join.groupId()) == ErrorCode.NONE;
            onRequest(member, request.connection(), joins);
        }
        return next.handle(request, body);
    }

    private static boolean isStreams(JoinGroupRequest join) {
        return join.groupInstanceId() == null
                && !join.memberId().isEmpty()
                && join.protocols().stream()
                        .anyMatch(protocol -> protocol.name().equals(STREAMS_ASSIGNOR));
    }

    private synchronized void onRequest(GroupMemberRef member, ConnectionContext connection, boolean joins) {
        if (connections.replace(member, connection.closed()) != null || !joins) {
            return;
        }
        connections.forEach((other, closed) -> {
            if (other.groupId().equals(member.groupId()) && closed.isDone()) {
                connection.eventLoop().schedule(GRACE_MS, () -> expireUnlessBack(other, closed));
            }
        });
        connections.put(member, connection.closed());
        if (connections.size() > MAX_MEMBERS) {
            connections.remove(connections.keySet().iterator().next());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If that fails, the session still ends.
    private synchronized void expireUnlessBack(GroupMemberRef member, CompletableFuture<?> closed) {
        if (connections.remove(member, closed)) {
            groups.expire(member.groupId(), member.memberId());
        }
    }
}
