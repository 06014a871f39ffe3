package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import java.util.concurrent.CompletableFuture;

/** StreamsGroupHeartbeat, versions 0 and 1. Like a Kafka with no plug-in for them, it never asks for a topology's description. */
public record StreamsGroupHeartbeatHandler(GroupCoordinator groups) implements Handler<StreamsGroupHeartbeatRequest> {
    private static final int FIRST_VERSION_THAT_KNOWS_MISSING_TAGS = 1;

    @Override
    public CompletableFuture<StreamsGroupHeartbeatResponse> handle(
            Request request, StreamsGroupHeartbeatRequest heartbeat) {
        return groups.heartbeat(
                heartbeat, request.client(), request.version() >= FIRST_VERSION_THAT_KNOWS_MISSING_TAGS);
    }
}
