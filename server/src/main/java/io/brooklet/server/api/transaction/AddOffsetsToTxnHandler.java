package io.brooklet.server.api.transaction;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.transaction.Enrolment;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.api.AddOffsetsToTxnRequest;
import io.brooklet.wire.api.AddOffsetsToTxnResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** AddOffsetsToTxn, versions 0 to 4. It adds the group's partition of {@code __consumer_offsets}. */
public record AddOffsetsToTxnHandler(GroupCoordinator groups, TransactionCoordinator transactions)
        implements Handler<AddOffsetsToTxnRequest> {
    @Override
    public ErrorCode authorize(Request request, AddOffsetsToTxnRequest add) {
        return Access.first(
                request.access().toTransactionalId(Operation.WRITE, add.transactionalId()),
                request.access().toGroup(Operation.READ, add.groupId()));
    }

    @Override
    public CompletableFuture<AddOffsetsToTxnResponse> handle(Request request, AddOffsetsToTxnRequest add) {
        var enrolment = new Enrolment(
                add.transactionalId(),
                new ProducerEpoch(add.producerId(), add.producerEpoch()),
                List.of(groups.partitionOf(add.groupId())),
                Enrolment.Kind.ADD);
        return transactions
                .enrol(enrolment)
                .thenApply(errors ->
                        AddOffsetsToTxnResponse.DEFAULT.withErrorCode(Fencing.inTransaction(errors.get(0), request)));
    }
}
