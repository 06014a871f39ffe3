package io.brooklet.broker.api.replica;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListPartitionReassignmentsRequest;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse;
import java.util.List;

/** ListPartitionReassignments, version 0. See {@link AlterPartitionReassignmentsHandler} for why there are none. */
public record ListPartitionReassignmentsHandler() implements ApiHandler.Immediate<ListPartitionReassignmentsRequest> {
    @Override
    public ErrorCode authorize(Request request, ListPartitionReassignmentsRequest query) {
        return request.access().toCluster(AclOperation.DESCRIBE);
    }

    @Override
    public ListPartitionReassignmentsResponse answer(Request request, ListPartitionReassignmentsRequest query) {
        return new ListPartitionReassignmentsResponse(0, ErrorCode.NONE, null, List.of());
    }

    @Override
    public ListPartitionReassignmentsResponse errorResponse(ListPartitionReassignmentsRequest query, ErrorCode error) {
        return ListPartitionReassignmentsResponse.DEFAULT.withErrorCode(error);
    }
}
