package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** ConsumerGroupHeartbeat, versions 0 and 1. A pattern is resolved within the heartbeat, where Kafka takes until a later one. */
public record ConsumerGroupHeartbeatHandler(GroupCoordinator groups) implements Handler<ConsumerGroupHeartbeatRequest> {
    private static final int FIRST_VERSION_THAT_NAMES_ITSELF = 1;

    @Override
    public ErrorCode authorize(Request request, ConsumerGroupHeartbeatRequest heartbeat) {
        return Access.first(
                request.access().toGroup(Operation.READ, heartbeat.groupId()),
                request.access()
                        .toDescribeAll(Stream.ofNullable(heartbeat.subscribedTopicNames())
                                .flatMap(List::stream)));
    }

    @Override
    public CompletableFuture<ConsumerGroupHeartbeatResponse> handle(
            Request request, ConsumerGroupHeartbeatRequest heartbeat) {
        return groups.heartbeat(heartbeat, request.client(), request.version() < FIRST_VERSION_THAT_NAMES_ITSELF);
    }
}
