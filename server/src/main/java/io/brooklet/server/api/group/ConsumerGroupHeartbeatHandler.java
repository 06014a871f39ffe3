package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import java.util.concurrent.CompletableFuture;

/** ConsumerGroupHeartbeat, versions 0 and 1. A pattern is resolved within the heartbeat, where Kafka takes until a later one. */
public record ConsumerGroupHeartbeatHandler(GroupCoordinator groups) implements Handler<ConsumerGroupHeartbeatRequest> {
    private static final int FIRST_VERSION_THAT_NAMES_ITSELF = 1;

    @Override
    public CompletableFuture<ConsumerGroupHeartbeatResponse> handle(
            Request request, ConsumerGroupHeartbeatRequest heartbeat) {
        return groups.heartbeat(heartbeat, request.client(), request.version() < FIRST_VERSION_THAT_NAMES_ITSELF);
    }
}
