package io.brooklet.wire.batch;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.compression.Compression;
import io.brooklet.wire.stored.EndTxnMarker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The control record that ends a producer's transaction in one partition. It is alone in its batch. */
public record TransactionMarker(long producerId, short producerEpoch, boolean commit, int coordinatorEpoch) {
    private static final short KEY_VERSION = 0;
    private static final short ABORT = 0;
    private static final short COMMIT = 1;

    /** The marker in a batch, or null if it holds data, another kind of control record, or, after compaction, nothing. */
    public static @Nullable TransactionMarker of(RecordBatch batch) {
        if (!batch.isControl() || batch.recordCount() == 0) {
            return null;
        }
        LogRecord record = batch.records().get(0);
        var key = new WireReader(requireNonNullElse(record.key(), Bytes.EMPTY).asBuffer());
        key.int16();
        short type = key.int16();
        if (type != ABORT && type != COMMIT) {
            return null;
        }
        var value =
                new WireReader(requireNonNullElse(record.value(), Bytes.EMPTY).asBuffer());
        value.int16();
        int coordinatorEpoch =
                EndTxnMarker.read(value, EndTxnMarker.NEWEST_VERSION).coordinatorEpoch();
        return new TransactionMarker(batch.producerId(), batch.producerEpoch(), type == COMMIT, coordinatorEpoch);
    }

    public RecordBatch toBatch(long timestampMs) {
        var key = new WireWriter();
        key.int16(KEY_VERSION);
        key.int16(commit ? COMMIT : ABORT);
        var value = new WireWriter();
        value.int16(EndTxnMarker.NEWEST_VERSION);
        new EndTxnMarker(coordinatorEpoch).write(value, EndTxnMarker.NEWEST_VERSION);
        try (var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel())) {
            builder.producer(producerId, producerEpoch, -1).transactional().control();
            builder.add(new LogRecord(
                    0, timestampMs, Bytes.copyOf(key.written()), Bytes.copyOf(value.written()), List.of()));
            return builder.build();
        }
    }
}
