package io.brooklet.storage.segment;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.disk.DiskFile;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import io.brooklet.wire.legacy.LegacyMessage;
import io.brooklet.wire.legacy.MessageCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes V0 and V1 messages as V2 batches. A compressed wrapper becomes one batch, and plain neighbours share one. */
final class LegacyBatchWriter implements AutoCloseable {
    private static final int SHARED_BATCH_BYTES = 16 * 1024;

    private final DiskFile target;
    private final Path original;
    private final WireWriter unwritten = new WireWriter();
    private long writtenBytes;
    private long lastOffset = -1;
    private @Nullable Run run;

    LegacyBatchWriter(DiskFile target, Path original) {
        this.target = target;
        this.original = original;
    }

    /** Takes all of the message, or none of it and throws {@link MalformedException}. */
    void convert(LegacyMessage message) throws IOException {
        try (var cursor = MessageCursor.asStored(message)) {
            LogRecord first = requireNonNull(cursor.next());
            requireAfter(lastOffset, first);
            if (message.compression() == Compression.NONE) {
                if (run == null || !run.takes(message)) {
                    endRun();
                    run = new Run(message);
                }
                run.builder.add(first);
                run.sizeBytes += message.sizeBytes();
            } else {
                copy(unwrap(message, first, cursor).bytes());
            }
            lastOffset = message.offset();
        }
    }

    /** Writes bytes as they are. */
    void copy(ByteBuffer bytes) throws IOException {
        endRun();
        append(bytes);
    }

    void flush() throws IOException {
        endRun();
        drain();
    }

    @Override
    public void close() {
        if (run != null) {
            run.builder.close();
        }
    }

    private static RecordBatch unwrap(LegacyMessage wrapper, LogRecord first, MessageCursor rest) {
        try (var builder =
                new BatchBuilder(first.offset(), wrapper.compression().atDefaultLevel())) {
            long previous = first.offset() - 1;
            for (LogRecord record = first; record != null; record = rest.next()) {
                requireAfter(previous, record);
                if (record.offset() - first.offset() > Integer.MAX_VALUE) {
                    throw new MalformedException("a wrapper spans more offsets than a segment can");
                }
                builder.add(record);
                previous = record.offset();
            }
            return stamped(builder.build(), wrapper.timestampType());
        }
    }

    private static void requireAfter(long previous, LogRecord record) {
        if (record.offset() <= previous) {
            throw new MalformedException("offset " + record.offset() + " follows offset " + previous);
        }
    }

    private static RecordBatch stamped(RecordBatch batch, TimestampType type) {
        batch.stamp(type, batch.maxTimestampMs());
        return batch;
    }

    private void endRun() throws IOException {
        Run ended = run;
        run = null;
        if (ended != null) {
            append(stamped(ended.builder.build(), ended.type).bytes());
        }
    }

    private void append(ByteBuffer bytes) throws IOException {
        unwritten.raw(bytes);
        if (unwritten.writtenBytes() >= BatchScanner.BULK_BYTES) {
            drain();
        }
    }

    private void drain() throws IOException {
        if (writtenBytes + unwritten.writtenBytes() > Integer.MAX_VALUE) {
            throw new IOException(original + " has an older message format, and would exceed 2 GB as V2");
        }
        target.write(unwritten.written(), writtenBytes);
        writtenBytes += unwritten.writtenBytes();
        unwritten.clear();
    }

    /** Plain messages on their way into one batch. */
    private static final class Run {
        final BatchBuilder builder;
        final TimestampType type;
        final long baseOffset;
        final long firstTimestampMs;
        long sizeBytes;

        Run(LegacyMessage first) {
            baseOffset = first.offset();
            type = first.timestampType();
            firstTimestampMs = first.timestampMs();
            builder = new BatchBuilder(baseOffset, Compression.NONE.atDefaultLevel());
        }

        /** A batch has only one append time. */
        boolean takes(LegacyMessage message) {
            return sizeBytes + message.sizeBytes() <= SHARED_BATCH_BYTES
                    && message.offset() - baseOffset <= Integer.MAX_VALUE
                    && message.timestampType() == type
                    && (type == TimestampType.CREATE_TIME || message.timestampMs() == firstTimestampMs);
        }
    }
}
