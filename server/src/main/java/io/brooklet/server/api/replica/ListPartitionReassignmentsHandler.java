package io.brooklet.server.api.replica;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListPartitionReassignmentsRequest;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse;
import java.util.List;

/** ListPartitionReassignments, version 0. See {@link AlterPartitionReassignmentsHandler} for why there are none. */
public record ListPartitionReassignmentsHandler() implements Handler.Immediate<ListPartitionReassignmentsRequest> {
    @Override
    public ErrorCode authorize(Request request, ListPartitionReassignmentsRequest query) {
        return request.access().toCluster(Operation.DESCRIBE);
    }

    @Override
    public ListPartitionReassignmentsResponse answer(Request request, ListPartitionReassignmentsRequest query) {
        return new ListPartitionReassignmentsResponse(0, ErrorCode.NONE, null, List.of());
    }
}
