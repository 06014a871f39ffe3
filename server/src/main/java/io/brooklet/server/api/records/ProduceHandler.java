package io.brooklet.server.api.records;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.storage.admission.BatchValidator;
import io.brooklet.storage.admission.MessageSetValidator;
import io.brooklet.storage.admission.Verdict;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Records;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceRequest.PartitionProduceData;
import io.brooklet.wire.api.ProduceRequest.TopicProduceData;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.api.ProduceResponse.BatchIndexAndErrorMessage;
import io.brooklet.wire.api.ProduceResponse.PartitionProduceResponse;
import io.brooklet.wire.api.ProduceResponse.TopicProduceResponse;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import io.brooklet.wire.legacy.LegacyMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Produce, versions 0 to 13. Each partition succeeds or fails alone. A batch that cannot be decompressed is an invalid
 * record here, where Kafka reports an unknown error. Before version 3, a message set of format V0 or V1 is stored as one batch.
 */
public record ProduceHandler(Partitions partitions, Executor worker, Clock clock) implements Handler<ProduceRequest> {
    private static final int FIRST_VERSION_WITH_ONLY_BATCHES = 3;
    private static final int FIRST_VERSION_WITH_ZSTD = 7;
    private static final int FIRST_VERSION_WITH_TOPIC_IDS = 13;

    /** How much one request may decompress on its event loop: about a millisecond's work. */
    private static final long INLINE_BUDGET_BYTES = 1 << 20;

    @Override
    public CompletableFuture<ProduceResponse> handle(Request request, ProduceRequest produce) {
        var writes = new ArrayList<Write>();
        for (TopicProduceData topic : produce.topicData()) {
            Result<HostedTopic> hosted = request.version() >= FIRST_VERSION_WITH_TOPIC_IDS
                    ? partitions.find(topic.topicId())
                    : partitions.find(topic.name());
            for (PartitionProduceData data : topic.partitionData()) {
                writes.add(new Write(request.version(), data, target(hosted, data.index(), produce.acks())));
            }
        }
        CompletableFuture<List<PartitionProduceResponse>> results;
        if (validate(writes, INLINE_BUDGET_BYTES / Math.max(1, writes.size()))) {
            results = Futures.all(writes, Write::append);
            request.allowNextProduce();
        } else {
            results = CompletableFuture.runAsync(() -> validate(writes, BatchValidator.UNLIMITED), worker)
                    .thenCompose(validated -> Futures.all(writes, Write::append));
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
    private boolean validate(List<Write> writes, long budgetBytes) {
        long nowMs = clock.wallMs();
        for (Write write : writes) {
            if (!write.validate(nowMs, budgetBytes)) {
                return false;
            }
        }
        return true;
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

    /** One partition's share of the request. */
    private static final class Write {
        private final int version;
        private final PartitionProduceData data;
        private final Result<Partition> target;
        private Verdict verdict = new Verdict.TooCostly();

        Write(int version, PartitionProduceData data, Result<Partition> target) {
            this.version = version;
            this.data = data;
            this.target = target;
        }

        boolean validate(long nowMs, long budgetBytes) {
            if (verdict instanceof Verdict.TooCostly) {
                verdict = target.fold(
                        partition -> judge(new BatchValidator(partition.log().config(), nowMs, budgetBytes)),
                        failure -> new Verdict.Refused(failure, List.of()));
            }
            return !(verdict instanceof Verdict.TooCostly);
        }

        private Verdict judge(BatchValidator validator) {
            ByteBuffer bytes = ((Records.InMemory) requireNonNullElse(data.records(), Records.EMPTY)).buffer();
            if (version < FIRST_VERSION_WITH_ONLY_BATCHES && LegacyMessage.startsAt(bytes)) {
                return new MessageSetValidator(validator).validate(bytes);
            }
            Verdict judged = validator.validate(bytes);
            if (judged instanceof Verdict.Accepted) {
                var sent = new RecordBatch(bytes);
                if (version < FIRST_VERSION_WITH_ZSTD && sent.compression() == Compression.ZSTD) {
                    return new Verdict.Refused(
                            ErrorCode.UNSUPPORTED_COMPRESSION_TYPE, "zstd needs version 7 of Produce.");
                }
                if (sent.isTransactional()) {
                    return new Verdict.Refused(ErrorCode.INVALID_TXN_STATE, "Brooklet does not support transactions.");
                }
            }
            return judged;
        }

        CompletableFuture<PartitionProduceResponse> append() {
            if (verdict instanceof Verdict.Accepted accepted && target instanceof Result.Ok<Partition> open) {
                boolean appendTime = accepted.batch().timestampType() == TimestampType.LOG_APPEND_TIME;
                return open.value()
                        .append(accepted.batch())
                        .thenApply(result -> result.fold(
                                appended -> response()
                                        .withBaseOffset(appended.baseOffset())
                                        .withLogAppendTimeMs(appendTime ? appended.maxTimestampMs() : -1),
                                this::refusal));
            }
            var refused = (Verdict.Refused) verdict;
            return completedFuture(refusal(refused.failure())
                    .withRecordErrors(refused.faults().stream()
                            .map(fault -> new BatchIndexAndErrorMessage(
                                    fault.index(), fault.failure().message()))
                            .toList()));
        }

        /** The oldest producers do not know the storage error, and would give up on it. They retry for a missing leader. */
        private PartitionProduceResponse refusal(Failure failure) {
            boolean unknown =
                    version < FIRST_VERSION_WITH_ONLY_BATCHES && failure.code() == ErrorCode.KAFKA_STORAGE_ERROR;
            return response()
                    .withBaseOffset(-1)
                    .withErrorCode(unknown ? ErrorCode.NOT_LEADER_OR_FOLLOWER : failure.code())
                    .withErrorMessage(failure.message());
        }

        private PartitionProduceResponse response() {
            long startOffset = target instanceof Result.Ok<Partition> open
                    ? open.value().log().startOffset()
                    : -1;
            return PartitionProduceResponse.DEFAULT.withIndex(data.index()).withLogStartOffset(startOffset);
        }
    }
}
