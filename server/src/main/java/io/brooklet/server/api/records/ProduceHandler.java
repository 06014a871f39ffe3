package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Permitted;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.security.Access;
import io.brooklet.server.transaction.TransactionGate;
import io.brooklet.storage.admission.BatchValidator;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceRequest.PartitionProduceData;
import io.brooklet.wire.api.ProduceRequest.TopicProduceData;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.api.ProduceResponse.PartitionProduceResponse;
import io.brooklet.wire.api.ProduceResponse.TopicProduceResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Produce, versions 0 to 13. Each partition succeeds or fails alone. A batch that cannot be decompressed is an invalid
 * record here, where Kafka reports an unknown error. Before version 3, a message set of format V0 or V1 is stored as one batch.
 */
public record ProduceHandler(Partitions partitions, TransactionGate gate, Executor worker, Clock clock)
        implements Handler<ProduceRequest> {
    private static final int FIRST_VERSION_WITH_TOPIC_IDS = 13;

    /** How much one request may decompress on its event loop: about a millisecond's work. */
    private static final long INLINE_BUDGET_BYTES = 1 << 20;

    /** How much the verdicts on one request may hold, since a few compressed bytes can make a huge batch or list of faults. */
    private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private static final CompletableFuture<?> NOTHING_TO_ASK = completedFuture(null);

    @Override
    public CompletableFuture<ProduceResponse> handle(Request request, ProduceRequest produce) {
        String transactionalId = produce.transactionalId();
        ErrorCode verdict = transactionalId == null
                ? ErrorCode.NONE
                : request.access().toTransactionalId(Operation.WRITE, transactionalId);
        Permitted writable = request.permitted(partitions, Operation.WRITE);
        var writes = new ArrayList<PartitionWrite>();
        for (TopicProduceData topic : produce.topicData()) {
            Result<HostedTopic> hosted = Access.unless(
                    verdict,
                    request.version() >= FIRST_VERSION_WITH_TOPIC_IDS
                            ? writable.find(topic.topicId())
                            : writable.find(topic.name()));
            for (PartitionProduceData data : topic.partitionData()) {
                writes.add(new PartitionWrite(
                        request.version(),
                        data,
                        target(hosted, data.index(), produce.acks()),
                        request.caller().unstoredBatches().find(topic, data)));
            }
        }
        CompletableFuture<?> ready = validate(writes, INLINE_BUDGET_BYTES / Math.max(1, writes.size()))
                ? permit(request, transactionalId, writes)
                : CompletableFuture.runAsync(() -> validate(writes, BatchValidator.UNLIMITED), worker)
                        .thenCompose(validated -> permit(request, transactionalId, writes));
        CompletableFuture<List<PartitionProduceResponse>> results;
        if (ready.isDone()) {
            results = ready.thenCompose(permitted -> Futures.all(writes, PartitionWrite::append));
            request.allowNextProduce();
        } else {
            results = ready.thenComposeAsync(
                    permitted -> Futures.all(writes, PartitionWrite::append),
                    request.caller().eventLoop());
        }
        return results.thenApply(all -> {
            if (produce.acks() == 0) {
                request.insteadOfReplying(unacknowledged(all));
            }
            return group(produce, all);
        });
    }

    private static Result<Partition> target(Result<HostedTopic> topic, int index, short acks) {
        return topic.flatMap(hosted -> hosted.leader(index, Partition.ANY_EPOCH))
                .flatMap(partition -> {
                    if (acks < -1 || acks > 1) {
                        return Result.failed(
                                ErrorCode.INVALID_REQUIRED_ACKS, "acks must be -1, 0 or 1, not " + acks + ".");
                    }
                    if (Topic.isInternal(partition.id().topic())) {
                        return Result.failed(
                                ErrorCode.INVALID_TOPIC_EXCEPTION, "Only the broker can write to an internal topic.");
                    }
                    return Result.ok(partition);
                });
    }

    /** Returns whether every batch could be judged within the budget. */
    private boolean validate(List<PartitionWrite> writes, long budgetBytes) {
        long nowMs = clock.wallMs();
        long heldBytes = 0;
        for (PartitionWrite write : writes) {
            if (heldBytes > MAX_HELD_BYTES) {
                write.refuseUnread();
            } else if (!write.validate(nowMs, budgetBytes)) {
                return false;
            }
            heldBytes += write.heldBytes();
        }
        return true;
    }

    /** Asks the coordinator once about all of a producer's transactional batches. */
    private CompletableFuture<?> permit(
            Request request, @Nullable String transactionalId, List<PartitionWrite> writes) {
        var byProducer = new HashMap<ProducerEpoch, List<PartitionWrite>>();
        for (PartitionWrite write : writes) {
            ProducerEpoch producer = write.transactionalProducer();
            if (producer != null && transactionalId == null) {
                write.permit(Result.failed(
                        ErrorCode.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
                        "A transactional batch needs a transactional id in its request."));
            } else if (producer != null) {
                byProducer.computeIfAbsent(producer, first -> new ArrayList<>()).add(write);
            }
        }
        if (transactionalId == null) {
            return NOTHING_TO_ASK;
        }
        boolean addsPartitions = request.version() >= PartitionWrite.FIRST_VERSION_THAT_ADDS_PARTITIONS;
        return Futures.all(
                byProducer.entrySet(),
                share -> gate.permit(
                                transactionalId,
                                share.getKey(),
                                share.getValue().stream()
                                        .map(PartitionWrite::partition)
                                        .toList(),
                                addsPartitions)
                        .thenAccept(permits -> {
                            for (int i = 0; i < permits.size(); i++) {
                                share.getValue().get(i).permit(permits.get(i));
                            }
                        }));
    }

    /** A producer that gets no replies can learn of a failure only by losing its connection. */
    private static Response unacknowledged(List<PartitionProduceResponse> results) {
        for (PartitionProduceResponse result : results) {
            if (result.errorCode() != ErrorCode.NONE) {
                return new Response.Disconnect("its Produce with acks=0 failed with " + result.errorCode());
            }
        }
        return new Response.Silence();
    }

    private static ProduceResponse group(ProduceRequest produce, List<PartitionProduceResponse> results) {
        var topics = new ArrayList<TopicProduceResponse>();
        int next = 0;
        for (TopicProduceData topic : produce.topicData()) {
            int first = next;
            next += topic.partitionData().size();
            topics.add(new TopicProduceResponse(topic.name(), topic.topicId(), results.subList(first, next)));
        }
        return ProduceResponse.DEFAULT.withResponses(topics);
    }
}
