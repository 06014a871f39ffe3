package io.brooklet.broker.share;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.BatchPage;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.coordinator.sharepartition.ShareLogs.DeadLetters;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.validation.BatchValidator;
import io.brooklet.storage.validation.ValidationResult;
import io.brooklet.time.Futures;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.compression.Compression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies records of a source partition into a dead-letter partition, one batch for each, and one page of the source at a
 * time. It is used once.
 */
final class DeadLetterBatches {
    /** After a failure all the records are written again, so it waits out any ordinary election or outage. */
    private static final long TIMEOUT_MS = 5 * 60_000;

    private final Source source;
    private final TopicIdPartition target;
    private final LogConfig targetConfig;
    private final LeaderClient leaders;
    private final Executor worker;
    private final long nowMs;
    private final Queue<DeadLetters> ranges = new ArrayDeque<>();
    private final List<CompletableFuture<Result<AppendInfo>>> appends = new ArrayList<>();
    private final CompletableFuture<@Nullable Failure> outcome = new CompletableFuture<>();
    /** How far the first of the ranges has been written. */
    private long next;

    /** {@code copies} is whether a dead letter has the record's key and value. */
    record Source(String groupId, String topic, TopicIdPartition id, boolean copies) {}

    DeadLetterBatches(
            Source source,
            TopicIdPartition target,
            LogConfig targetConfig,
            LeaderClient leaders,
            Executor worker,
            long nowMs) {
        this.source = source;
        this.target = target;
        this.targetConfig = targetConfig;
        this.leaders = leaders;
        this.worker = worker;
        this.nowMs = nowMs;
    }

    /** Completes with the first failure, or with null. */
    CompletableFuture<@Nullable Failure> append(List<DeadLetters> letters) {
        ranges.addAll(letters);
        appendNextPage();
        return outcome;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the outcome.
    private void appendNextPage() {
        DeadLetters range = ranges.peek();
        if (range == null) {
            outcome.complete(null);
            return;
        }
        next = Math.max(next, range.firstOffset());
        leaders.read(new BatchPage.Query(source.id, next, range.lastOffset() + 1, false), TIMEOUT_MS)
                .thenComposeAsync(
                        read -> read.fold(page -> append(range, page), CompletableFuture::completedFuture), worker)
                .thenAcceptAsync(
                        failure -> {
                            if (failure == null) {
                                appendNextPage();
                            } else {
                                outcome.complete(failure);
                            }
                        },
                        worker)
                .exceptionally(bug -> {
                    outcome.completeExceptionally(bug);
                    return null;
                });
    }

    /**
     * A record that retention has deleted still gets a dead-letter record. An offset that holds a marker or nothing
     * gets none.
     */
    private CompletableFuture<@Nullable Failure> append(DeadLetters range, BatchPage page) {
        appends.clear();
        long firstOffset = next;
        for (; firstOffset <= range.lastOffset() && firstOffset < page.offsets().start(); firstOffset++) {
            append(range, firstOffset, null, null);
        }
        for (RecordBatch batch : page.batches()) {
            try (var cursor = RecordCursor.reading(batch)) {
                while (cursor.next() && cursor.offset() <= range.lastOffset()) {
                    if (cursor.offset() >= firstOffset) {
                        LogRecord record = cursor.copyRecord();
                        append(
                                range,
                                record.offset(),
                                source.copies ? record.key() : null,
                                source.copies ? record.value() : null);
                    }
                }
            }
        }
        next = page.nextOffset();
        if (next > range.lastOffset() || next >= page.offsets().highWatermark()) {
            ranges.remove();
            next = 0;
        }
        return Futures.all(appends, append -> append)
                .thenApply(results -> results.stream()
                        .flatMap(result -> result.fold(appended -> Stream.<Failure>empty(), Stream::of))
                        .findFirst()
                        .orElse(null));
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
                        header("topic", source.topic),
                        header("partition", source.id.partition()),
                        header("offset", offset),
                        header("group", source.groupId),
                        header("delivery.count", range.deliveryCount()),
                        header(
                                "message",
                                range.rejected()
                                        ? "Offset rejected by client."
                                        : "Offset delivery count exceeded the threshold."))));
        ValidationResult validation = new BatchValidator(targetConfig, nowMs, BatchValidator.UNLIMITED)
                .validate(builder.build().bytes());
        if (validation instanceof ValidationResult.Accepted accepted) {
            appends.add(leaders.append(target, accepted.batch(), TIMEOUT_MS));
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
