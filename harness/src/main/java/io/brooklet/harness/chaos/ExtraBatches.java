package io.brooklet.harness.chaos;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.partition.VerificationGuard;
import io.brooklet.broker.request.AuthorizedTopics;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Records;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Writes what another producer's aborted transaction would leave beside the first batch of a Produce request. It does so only where consumers
 * must expect it: aborted records in a partition that transactions write to, and offsets with no record there or in a compacted one.
 */
record ExtraBatches(AuthorizedTopics writable, ProduceRequest produce) {
    private static final int MAX_COPIED_RECORDS = 5;
    private static final int MAX_COPIED_BYTES = 64 * 1024;

    static ExtraBatches of(Request request, Message produce, Partitions partitions) {
        return new ExtraBatches(request.permitted(partitions, AclOperation.WRITE), (ProduceRequest) produce);
    }

    boolean canAbort() {
        return produce.transactionalId() != null && partition() != null;
    }

    boolean canLeaveGap() {
        Partition partition = partition();
        return partition != null
                && (produce.transactionalId() != null
                        || partition.log().config().compaction() != null);
    }

    /** Call it before the request is handled, since a compacted log never ends in a gap. The result says where the gap is. */
    Optional<String> leaveGap() {
        Partition partition = partition();
        return partition == null ? Optional.empty() : described(partition, abort(partition, newProducer()));
    }

    /** Call it once the request has been handled, so that the batch is known to be valid. The result says where the copy is. */
    Optional<String> abortCopy(Message response) {
        Partition partition = partition();
        boolean isStored = response instanceof ProduceResponse all
                && all.responses().stream()
                        .flatMap(topic -> topic.partitionResponses().stream())
                        .allMatch(each -> each.errorCode() == ErrorCode.NONE);
        if (partition == null
                || !isStored
                || !(produce.topicData().get(0).partitionData().get(0).records() instanceof Records.InMemory sent)
                || sent.buffer().get(sent.buffer().position() + RecordBatch.MAGIC_POSITION) != RecordBatch.MAGIC) {
            return Optional.empty();
        }
        ProducerEpoch producer = newProducer();
        RecordBatch copy = copyOf(new RecordBatch(sent.buffer()), producer);
        if (copy == null) {
            return Optional.empty();
        }
        CompletableFuture<Result<AppendInfo>> appended = partition.append(
                copy, new VerificationGuard(producer, ProducerState.Marker.NONE.offset(), false), false);
        return described(partition, appended.thenCombine(abort(partition, producer), (records, marker) -> records));
    }

    private @Nullable Partition partition() {
        if (produce.topicData().isEmpty()
                || produce.topicData().get(0).partitionData().isEmpty()) {
            return null;
        }
        ProduceRequest.TopicProduceData topic = produce.topicData().get(0);
        Result<HostedTopic> found =
                topic.name().isEmpty() ? writable.find(topic.topicId()) : writable.find(topic.name());
        return found instanceof Result.Ok<HostedTopic> hosted
                        && !Topic.isInternal(hosted.value().topic().name())
                        && hosted.value().leader(topic.partitionData().get(0).index(), Partition.ANY_EPOCH)
                                instanceof Result.Ok<Partition> led
                ? led.value()
                : null;
    }

    /** Far above the ids that the broker gives out, and new even after a restart. */
    private static ProducerEpoch newProducer() {
        return new ProducerEpoch(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2, Long.MAX_VALUE), (short) 0);
    }

    private static CompletableFuture<Result<AppendInfo>> abort(Partition partition, ProducerEpoch producer) {
        return partition.appendMarker(
                new TransactionMarker(producer.id(), producer.epoch(), /* commit= */ false, 0),
                /* raisesEpoch= */ false);
    }

    /** Null if even the first record is too large. */
    private static @Nullable RecordBatch copyOf(RecordBatch batch, ProducerEpoch producer) {
        try (var cursor = RecordCursor.reading(batch);
                var copy = new BatchBuilder(0, Compression.NONE.atDefaultLevel())) {
            copy.producer(producer.id(), producer.epoch(), 0).transactional();
            int count = 0;
            while (count < MAX_COPIED_RECORDS
                    && cursor.bytesRead() + cursor.peekSizeBytes() <= MAX_COPIED_BYTES
                    && cursor.next()) {
                copy.add(count++, cursor);
            }
            return count == 0 ? null : copy.build();
        }
    }

    /** An append that waits for a sync has no offset yet. */
    private static Optional<String> described(Partition partition, CompletableFuture<Result<AppendInfo>> append) {
        if (!append.isDone()) {
            return Optional.of(partition.id().toString());
        }
        return append.join()
                .fold(
                        info -> Optional.of("offset " + info.baseOffset() + " of " + partition.id()),
                        failure -> Optional.empty());
    }
}
