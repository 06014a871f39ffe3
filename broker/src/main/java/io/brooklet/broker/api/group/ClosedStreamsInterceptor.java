package io.brooklet.broker.api.group;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Removes a group's disconnected Kafka Streams members when a new one arrives. Streams closes without leaving its group, so
 * the next instance would wait for the old one's session to time out. Static members stay. Thread-safe.
 */
public final class ClosedStreamsInterceptor implements RequestInterceptor {
    private static final String STREAMS_ASSIGNOR = "stream";
    private static final int MAX_MEMBERS = 1_000;

    private final GroupCoordinator groups;

    /** For each member, oldest first, what completes when the connection that it last used has closed. */
    private final Map<GroupMemberRef, CompletableFuture<?>> connections = new LinkedHashMap<>();

    public ClosedStreamsInterceptor(GroupCoordinator groups) {
        this.groups = groups;
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        if (body instanceof HeartbeatRequest
                || body instanceof JoinGroupRequest
                || body instanceof StreamsGroupHeartbeatRequest) {
            GroupMemberRef member = requireNonNull(request.handler().memberOf(body));
            onRequest(member, request);
            if (isStreamsJoin(body)) {
                return next.handle(request, body).whenComplete((response, bug) -> {
                    if (response != null && isAccepted(response)) {
                        onJoin(member, request);
                    }
                });
            }
        }
        return next.handle(request, body);
    }

    private static boolean isStreamsJoin(Message body) {
        if (body instanceof JoinGroupRequest join) {
            return join.groupInstanceId() == null
                    && join.protocols().stream()
                            .anyMatch(protocol -> protocol.name().equals(STREAMS_ASSIGNOR));
        }
        return body instanceof StreamsGroupHeartbeatRequest heartbeat
                && heartbeat.memberEpoch() == 0
                && heartbeat.instanceId() == null;
    }

    private static boolean isAccepted(Message response) {
        return response instanceof JoinGroupResponse joined
                ? joined.errorCode() == ErrorCode.NONE || joined.errorCode() == ErrorCode.MEMBER_ID_REQUIRED
                : ((StreamsGroupHeartbeatResponse) response).errorCode() == ErrorCode.NONE;
    }

    private synchronized void onRequest(GroupMemberRef member, Request request) {
        connections.replace(member, request.connection().closed());
    }

    /** A classic member's first JoinGroup has no id. It is known from its second on. */
    @SuppressWarnings("FutureReturnValueIgnored") // If that fails, the session still ends.
    private synchronized void onJoin(GroupMemberRef member, Request request) {
        if (connections.containsKey(member)) {
            return;
        }
        for (GroupMemberRef other : List.copyOf(connections.keySet())) {
            if (other.groupId().equals(member.groupId())
                    && requireNonNull(connections.get(other)).isDone()) {
                connections.remove(other);
                groups.expire(other.groupId(), other.memberId());
            }
        }
        if (!member.memberId().isEmpty()) {
            connections.put(member, request.connection().closed());
        }
        if (connections.size() > MAX_MEMBERS) {
            connections.remove(connections.keySet().iterator().next());
        }
    }
}
