package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.api.OffsetDeleteRequest;
import io.brooklet.wire.api.OffsetDeleteResponse;
import java.util.concurrent.CompletableFuture;

/** OffsetDelete, version 0. */
public record OffsetDeleteHandler(GroupCoordinator groups) implements Handler<OffsetDeleteRequest> {

    @Override
    public CompletableFuture<OffsetDeleteResponse> handle(Request request, OffsetDeleteRequest deletion) {
        return groups.deleteOffsets(deletion);
    }
}
