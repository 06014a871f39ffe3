package io.brooklet.server.api.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.transaction.Enrolment;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.AddPartitionsToTxnRequest;
import io.brooklet.wire.api.AddPartitionsToTxnRequest.AddPartitionsToTxnTransaction;
import io.brooklet.wire.api.AddPartitionsToTxnResponse;
import io.brooklet.wire.api.AddPartitionsToTxnResponse.AddPartitionsToTxnPartitionResult;
import io.brooklet.wire.api.AddPartitionsToTxnResponse.AddPartitionsToTxnTopicResult;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** AddPartitionsToTxn, versions 0 to 5. Producers stop at version 3. The later ones are for brokers, and can also verify. */
public record AddPartitionsToTxnHandler(TopicCatalog topics, TransactionCoordinator transactions)
        implements Handler<AddPartitionsToTxnRequest> {
    private static final int FIRST_VERSION_FOR_BROKERS = 4;

    @Override
    public ErrorCode authorize(Request request, AddPartitionsToTxnRequest add) {
        return request.version() >= FIRST_VERSION_FOR_BROKERS
                ? request.access().toCluster(Operation.CLUSTER_ACTION)
                : request.access().toTransactionalId(Operation.WRITE, add.v3AndBelowTransactionalId());
    }

    @Override
    public CompletableFuture<AddPartitionsToTxnResponse> handle(Request request, AddPartitionsToTxnRequest add) {
        if (request.version() >= FIRST_VERSION_FOR_BROKERS) {
            return Futures.all(
                            add.transactions(),
                            each -> enrol(
                                            request,
                                            each,
                                            each.verifyOnly() ? Enrolment.Kind.VERIFY : Enrolment.Kind.ADD_ON_WRITE)
                                    .thenApply(results -> new AddPartitionsToTxnResponse.AddPartitionsToTxnResult(
                                            each.transactionalId(), results)))
                    .thenApply(AddPartitionsToTxnResponse.DEFAULT::withResultsByTransaction);
        }
        var only = new AddPartitionsToTxnTransaction(
                add.v3AndBelowTransactionalId(),
                add.v3AndBelowProducerId(),
                add.v3AndBelowProducerEpoch(),
                false,
                add.v3AndBelowTopics());
        return enrol(request, only, Enrolment.Kind.ADD)
                .thenApply(AddPartitionsToTxnResponse.DEFAULT::withResultsByTopicV3AndBelow);
    }

    /** All partitions are added or none. */
    private CompletableFuture<List<AddPartitionsToTxnTopicResult>> enrol(
            Request request, AddPartitionsToTxnTransaction wanted, Enrolment.Kind kind) {
        List<TopicPartition> partitions = wanted.topics().stream()
                .flatMap(topic -> topic.partitions().stream().map(index -> new TopicPartition(topic.name(), index)))
                .toList();
        List<ErrorCode> faults = partitions.stream()
                .map(partition -> check(request.access(), partition, kind))
                .toList();
        if (faults.stream().anyMatch(fault -> fault != ErrorCode.OPERATION_NOT_ATTEMPTED)) {
            return completedFuture(results(request, wanted, faults));
        }
        var producer = new ProducerEpoch(wanted.producerId(), wanted.producerEpoch());
        return transactions
                .enrol(new Enrolment(wanted.transactionalId(), producer, partitions, kind))
                .thenApply(errors -> results(request, wanted, errors));
    }

    /** What the partition is told if the request stops here. */
    private ErrorCode check(Access access, TopicPartition partition, Enrolment.Kind kind) {
        if (kind == Enrolment.Kind.ADD
                && (Topic.isInternal(partition.topic()) || !access.mayOnTopic(Operation.WRITE, partition.topic()))) {
            return ErrorCode.TOPIC_AUTHORIZATION_FAILED;
        }
        Topic topic = topics.topic(partition.topic());
        return topic != null && topic.hasPartition(partition.partition())
                ? ErrorCode.OPERATION_NOT_ATTEMPTED
                : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    }

    private static List<AddPartitionsToTxnTopicResult> results(
            Request request, AddPartitionsToTxnTransaction wanted, List<ErrorCode> errors) {
        Iterator<ErrorCode> next = errors.iterator();
        var topics = new ArrayList<AddPartitionsToTxnTopicResult>();
        for (AddPartitionsToTxnRequest.AddPartitionsToTxnTopic topic : wanted.topics()) {
            var partitions = new ArrayList<AddPartitionsToTxnPartitionResult>();
            for (int index : topic.partitions()) {
                partitions.add(
                        new AddPartitionsToTxnPartitionResult(index, Fencing.inTransaction(next.next(), request)));
            }
            topics.add(new AddPartitionsToTxnTopicResult(topic.name(), partitions));
        }
        return topics;
    }
}
