package io.brooklet.broker.share;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.RemoteReadRetry;
import io.brooklet.coordinator.sharepartition.ShareLogs.DeadLetters;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.storage.validation.BatchValidator;
import io.brooklet.storage.validation.ValidationResult;
import io.brooklet.time.Futures;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies records of a source partition into a dead-letter partition, one batch for each. It is used once, by one
 * thread.
 */
final class DeadLetterBatches {
    private static final int READ_BYTES = 1 << 20;

    private final String groupId;
    private final Partition source;
    private final Partition target;
    private final DeadLetterWriter.Appender appender;
    private final boolean copies;
    private final long nowMs;
    private final List<CompletableFuture<Result<AppendInfo>>> appends = new ArrayList<>();
    private final Queue<DeadLetters> ranges = new ArrayDeque<>();

    /** How far the first of the ranges has been written, so that a wait for the remote tier repeats nothing. */
    private long next;

    DeadLetterBatches(
            String groupId,
            Partition source,
            Partition target,
            DeadLetterWriter.Appender appender,
            boolean copies,
            long nowMs) {
        this.appender = appender;
        this.groupId = groupId;
        this.source = source;
        this.target = target;
        this.copies = copies;
        this.nowMs = nowMs;
    }

    /** Completes with the first failure, or with null. */
    CompletableFuture<@Nullable Failure> append(List<DeadLetters> letters, Executor worker) {
        ranges.addAll(letters);
        return RemoteReadRetry.later(this::appendTheRest, worker)
                .thenCompose(DeadLetterBatches::firstFailure)
                .exceptionallyCompose(fault -> fault.getCause() instanceof IOException cause
                        ? completedFuture(source.diskFailed(cause))
                        : CompletableFuture.failedFuture(fault));
    }

    private List<CompletableFuture<Result<AppendInfo>>> appendTheRest() throws IOException {
        for (; !ranges.isEmpty(); ranges.remove()) {
            append(ranges.element());
            next = 0;
        }
        return appends;
    }

    private static CompletableFuture<@Nullable Failure> firstFailure(
            List<CompletableFuture<Result<AppendInfo>>> appends) {
        return Futures.all(appends, append -> append)
                .thenApply(results -> results.stream()
                        .flatMap(result -> result.fold(appended -> Stream.<Failure>empty(), Stream::of))
                        .findFirst()
                        .orElse(null));
    }

    /**
     * A record that retention has deleted still gets a dead-letter record. An offset that holds a marker or nothing
     * gets none.
     */
    private void append(DeadLetters range) throws IOException {
        Partition.Offsets offsets = source.offsets();
        next = Math.max(next, range.firstOffset());
        for (; next <= range.lastOffset() && next < offsets.start(); next++) {
            append(range, next, null, null);
        }
        while (next <= range.lastOffset()) {
            try (SegmentSlice slice = source.log()
                    .read(next, offsets.highWatermark(), READ_BYTES, true)
                    .batches()) {
                if (slice == null) {
                    return;
                }
                next = appendFrom(slice, range, next);
            }
        }
    }

    /** Returns the offset after the last batch that it read. */
    private long appendFrom(SegmentSlice slice, DeadLetters range, long from) throws IOException {
        long reached = from;
        BatchScanner scanner = slice.scan(BatchScanner.LOOKUP_BYTES);
        while (reached <= range.lastOffset() && scanner.next()) {
            RecordBatch batch = scanner.batch();
            try (var cursor = RecordCursor.reading(batch)) {
                while (!batch.isControl() && cursor.next() && cursor.offset() <= range.lastOffset()) {
                    if (cursor.offset() >= from) {
                        LogRecord record = cursor.copyRecord();
                        append(range, record.offset(), copies ? record.key() : null, copies ? record.value() : null);
                    }
                }
            }
            reached = batch.nextOffset();
        }
        return reached;
    }

    /** A copy that is too large for the topic is left out, since the headers still say where to find the record. */
    private void append(DeadLetters range, long offset, @Nullable Bytes key, @Nullable Bytes value) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(
                0,
                nowMs,
                key,
                value,
                List.of(
                        header("topic", source.id().topic()),
                        header("partition", source.id().partition()),
                        header("offset", offset),
                        header("group", groupId),
                        header("delivery.count", range.deliveryCount()),
                        header(
                                "message",
                                range.rejected()
                                        ? "Offset rejected by client."
                                        : "Offset delivery count exceeded the threshold."))));
        ValidationResult validation = new BatchValidator(target.log().config(), nowMs, BatchValidator.UNLIMITED)
                .validate(builder.build().bytes());
        if (validation instanceof ValidationResult.Accepted accepted) {
            appends.add(appender.append(target, accepted.batch()));
        } else if (key != null || value != null) {
            append(range, offset, null, null);
        } else {
            appends.add(completedFuture(Result.failed(((ValidationResult.Refused) validation).failure())));
        }
    }

    private static LogRecord.Header header(String name, Object value) {
        return new LogRecord.Header("__dlq.errors." + name, Bytes.utf8(value.toString()));
    }
}
