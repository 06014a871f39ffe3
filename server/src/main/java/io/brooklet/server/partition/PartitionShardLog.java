package io.brooklet.server.partition;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A coordinator's log, kept in a partition like any other. Each append is one batch. */
public record PartitionShardLog(Result<Partition> partition, Clock clock) implements ShardLog {

    @Override
    public CompletableFuture<ErrorCode> append(List<StoredRecord> records) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        long nowMs = clock.wallMs();
        long offset = 0;
        for (StoredRecord record : records) {
            builder.add(new LogRecord(offset++, nowMs, record.key(), record.value(), List.of()));
        }
        return partition.fold(
                open -> open.append(builder.build()).thenApply(Result::errorCode),
                failure -> completedFuture(failure.code()));
    }

    @Override
    public void replay(Consumer<StoredRecord> target) throws IOException {
        if (!(partition instanceof Result.Ok<Partition> open)) {
            throw new IOException(partition.errorMessage());
        }
        try {
            open.value().log().forEachBatch(batch -> {
                for (LogRecord record : batch.records()) {
                    target.accept(new StoredRecord(requireNonNullElse(record.key(), Bytes.EMPTY), record.value()));
                }
            });
        } catch (DamageException e) {
            open.value().log().reportDamage(e);
            throw e;
        }
    }
}
