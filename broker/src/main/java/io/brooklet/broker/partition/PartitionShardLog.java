package io.brooklet.broker.partition;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A coordinator's log, kept in a partition like any other. Each entry is one batch. */
public final class PartitionShardLog implements ShardLog {
    private final Supplier<Result<Partition>> partition;
    private final Clock clock;

    /** The leader epoch of the last replay. State that was loaded in one epoch must not be appended in another. */
    private volatile int epoch;

    /** A follower's partition is replaced when it copies another replica's, so it is looked up each time. */
    public PartitionShardLog(Supplier<Result<Partition>> partition, Clock clock) {
        this.partition = partition;
        this.clock = clock;
        epoch = partition.get().fold(Partition::epochIfLeader, failure -> Partition.ANY_EPOCH);
    }

    public PartitionShardLog(Partition partition, Clock clock) {
        this(() -> Result.ok(partition), clock);
    }

    @Override
    public CompletableFuture<ErrorCode> append(LogEntry entry) {
        return partition
                .get()
                .fold(
                        open -> open.appendUnchecked(batchOf(entry), epoch).thenApply(Result::errorCode),
                        failure -> completedFuture(failure.code()));
    }

    @Override
    public CompletableFuture<ErrorCode> confirmLeader() {
        return partition.get().fold(open -> open.confirmLeader(epoch), failure -> completedFuture(failure.code()));
    }

    @Override
    public boolean takesWrites() {
        return partition.get().fold(open -> open.log().takesWrites(), failure -> true);
    }

    @Override
    public void replay(Consumer<LogEntry> target) throws IOException {
        Result<Partition> found = partition.get();
        if (!(found instanceof Result.Ok<Partition> open)) {
            throw new IOException(found.errorMessage());
        }
        epoch = open.value().epochIfLeader();
        try {
            open.value().log().forEachBatch(batch -> target.accept(entryOf(batch)));
        } catch (DamageException e) {
            open.value().log().reportDamage(e);
            throw e;
        }
    }

    private RecordBatch batchOf(LogEntry entry) {
        if (entry instanceof LogEntry.End end) {
            return end.marker().toBatch(clock.wallMs());
        }
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        if (entry instanceof LogEntry.Pending pending) {
            builder.producer(pending.producer().id(), pending.producer().epoch(), 0)
                    .transactional();
        }
        long nowMs = clock.wallMs();
        long offset = 0;
        for (StoredRecord record : entry.records()) {
            builder.add(new LogRecord(offset++, nowMs, record.key(), record.value(), List.of()));
        }
        return builder.build();
    }

    public static LogEntry entryOf(RecordBatch batch) {
        if (batch.isControl()) {
            TransactionMarker marker = TransactionMarker.of(batch);
            return marker != null ? new LogEntry.End(marker) : new LogEntry.Plain(List.of());
        }
        List<StoredRecord> records = batch.records().stream()
                .map(record -> new StoredRecord(requireNonNullElse(record.key(), Bytes.EMPTY), record.value()))
                .toList();
        return batch.isTransactional()
                ? new LogEntry.Pending(new ProducerEpoch(batch.producerId(), batch.producerEpoch()), records)
                : new LogEntry.Plain(records);
    }
}
