package io.brooklet.broker.api.transaction;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.transaction.AddPartitionsToTxn;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.api.AddOffsetsToTxnRequest;
import io.brooklet.wire.api.AddOffsetsToTxnResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** AddOffsetsToTxn, versions 0 to 4. It adds the group's partition of {@code __consumer_offsets}. */
public record AddOffsetsToTxnHandler(GroupCoordinator groups, TransactionCoordinator transactions)
        implements ApiHandler<AddOffsetsToTxnRequest> {
    @Override
    public ErrorCode authorize(Request request, AddOffsetsToTxnRequest add) {
        return ClientAuthorization.first(
                request.access().toTransactionalId(AclOperation.WRITE, add.transactionalId()),
                request.access().toGroup(AclOperation.READ, add.groupId()));
    }

    @Override
    public CompletableFuture<AddOffsetsToTxnResponse> handle(Request request, AddOffsetsToTxnRequest add) {
        var addition = new AddPartitionsToTxn(
                add.transactionalId(),
                new ProducerEpoch(add.producerId(), add.producerEpoch()),
                List.of(groups.partitionOf(add.groupId())),
                AddPartitionsToTxn.Kind.ADD);
        return transactions
                .addPartitions(addition)
                .thenApply(errors -> AddOffsetsToTxnResponse.DEFAULT.withErrorCode(
                        FencingErrors.inTransaction(errors.get(0), request)));
    }

    @Override
    public AddOffsetsToTxnResponse errorResponse(AddOffsetsToTxnRequest add, ErrorCode error) {
        return AddOffsetsToTxnResponse.DEFAULT.withErrorCode(error);
    }
}
