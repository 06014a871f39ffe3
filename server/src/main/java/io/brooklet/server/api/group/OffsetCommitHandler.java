package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.Committer;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitResponse;
import java.util.concurrent.CompletableFuture;

/** OffsetCommit, versions 0 to 10. Version 0 once meant ZooKeeper, and is stored like the others. */
public record OffsetCommitHandler(GroupCoordinator groups) implements Handler<OffsetCommitRequest> {
    private static final int FIRST_VERSION_THAT_KNOWS_EPOCHS = 9;

    @Override
    public ErrorCode authorize(Request request, OffsetCommitRequest commit) {
        return request.access().toGroup(Operation.READ, commit.groupId());
    }

    @Override
    public CompletableFuture<OffsetCommitResponse> handle(Request request, OffsetCommitRequest commit) {

        return groups.commitOffsets(
                commit, Committer.plain(request.version() >= FIRST_VERSION_THAT_KNOWS_EPOCHS, request.access()));
    }
}
