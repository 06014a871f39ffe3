package io.brooklet.wire.batch;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.Varints;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes one batch, compressing as it goes. Records are added in offset order. */
public final class BatchBuilder implements AutoCloseable {
    private static final int DRAIN_BYTES = 32 * 1024;

    private final ByteBuffer header = ByteBuffer.allocate(RecordBatch.HEADER_BYTES);
    private final WireWriter pending = new WireWriter();
    private final Sink sink = new Sink();
    private final Compression.Level compression;
    private final long baseOffset;
    private @Nullable OutputStream compressor;
    private int flags;
    private int lastOffsetDelta;
    private long baseTimestampMs = RecordBatch.NO_TIMESTAMP;
    private long maxTimestampMs = RecordBatch.NO_TIMESTAMP;
    private int recordCount;

    /** Starts a batch that has no producer. */
    public BatchBuilder(long baseOffset, Compression.Level compression) {
        this.baseOffset = baseOffset;
        this.compression = compression;
        header.putInt(RecordBatch.LEADER_EPOCH, -1);
        producer(RecordBatch.NO_PRODUCER_ID, (short) -1, -1);
        sink.writeBytes(new byte[RecordBatch.HEADER_BYTES]);
    }

    /** Starts a batch to replace another. It keeps the offset range, producer and flags, whichever records it gets. */
    public static BatchBuilder replacing(RecordBatch original, Compression.Level compression) {
        var builder = new BatchBuilder(original.baseOffset(), compression)
                .producer(original.producerId(), original.producerEpoch(), original.baseSequence());
        builder.header.putInt(RecordBatch.LEADER_EPOCH, original.leaderEpoch());
        builder.flags = original.attributes() & ~(RecordBatch.COMPRESSION_BITS | RecordBatch.DELETE_HORIZON_BIT);
        builder.lastOffsetDelta = original.lastOffsetDelta();
        return builder;
    }

    public BatchBuilder producer(long id, short epoch, int baseSequence) {
        header.putLong(RecordBatch.PRODUCER_ID, id)
                .putShort(RecordBatch.PRODUCER_EPOCH, epoch)
                .putInt(RecordBatch.BASE_SEQUENCE, baseSequence);
        return this;
    }

    public BatchBuilder transactional() {
        flags |= RecordBatch.TRANSACTIONAL_BIT;
        return this;
    }

    BatchBuilder control() {
        flags |= RecordBatch.CONTROL_BIT;
        return this;
    }

    /** Says when the batch's tombstones may go. It takes the base timestamp's place, so set it before adding records. */
    public BatchBuilder deleteHorizon(long horizonMs) {
        flags |= RecordBatch.DELETE_HORIZON_BIT;
        baseTimestampMs = horizonMs;
        return this;
    }

    public void add(LogRecord record) {
        var contents = new WireWriter();
        writeField(record.key(), contents);
        writeField(record.value(), contents);
        contents.varlong(record.headers().size());
        for (LogRecord.Header recordHeader : record.headers()) {
            writeField(Bytes.utf8(recordHeader.key()), contents);
            writeField(recordHeader.value(), contents);
        }
        add(record.offset(), record.timestampMs(), contents.written());
    }

    /** Adds a reading cursor's current record, at the given offset. */
    public void add(long offset, RecordCursor cursor) {
        add(offset, cursor.timestampMs(), cursor.contents());
    }

    /** A size that the finished batch will not be below. */
    public int minSizeBytes() {
        return sink.size();
    }

    public RecordBatch build() {
        drain();
        close();
        int codec = recordCount == 0 ? 0 : compression.codec().id();
        header.putLong(RecordBatch.BASE_OFFSET, baseOffset)
                .putInt(RecordBatch.LENGTH, sink.size() - RecordBatch.PREFIX_BYTES)
                .put(RecordBatch.MAGIC_POSITION, RecordBatch.MAGIC)
                .putShort(RecordBatch.ATTRIBUTES, (short) (flags | codec))
                .putInt(RecordBatch.LAST_OFFSET_DELTA, lastOffsetDelta)
                .putLong(RecordBatch.BASE_TIMESTAMP, baseTimestampMs)
                .putLong(RecordBatch.MAX_TIMESTAMP, maxTimestampMs)
                .putInt(RecordBatch.RECORD_COUNT, recordCount);
        var batch = new RecordBatch(sink.contents().put(0, header, 0, RecordBatch.HEADER_BYTES));
        batch.seal();
        return batch;
    }

    /** Frees the compressor. Building does so too. */
    @Override
    public void close() {
        try {
            if (compressor != null) {
                compressor.close();
                compressor = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(long offset, long timestampMs, ByteBuffer contents) {
        if (recordCount++ == 0 && (flags & RecordBatch.DELETE_HORIZON_BIT) == 0) {
            baseTimestampMs = timestampMs;
        }
        int offsetDelta = Math.toIntExact(offset - baseOffset);
        long timestampDeltaMs = timestampMs - baseTimestampMs;
        lastOffsetDelta = Math.max(lastOffsetDelta, offsetDelta);
        maxTimestampMs = Math.max(maxTimestampMs, timestampMs);
        pending.varlong(1L + Varints.sizeOf(timestampDeltaMs) + Varints.sizeOf(offsetDelta) + contents.remaining());
        pending.int8(0);
        pending.varlong(timestampDeltaMs);
        pending.varlong(offsetDelta);
        pending.raw(contents);
        if (pending.writtenBytes() >= DRAIN_BYTES) {
            drain();
        }
    }

    private void drain() {
        if (pending.writtenBytes() == 0) {
            return;
        }
        try {
            if (compressor == null) {
                compressor = compression.compress(sink);
            }
            ByteBuffer bytes = pending.written();
            compressor.write(bytes.array(), bytes.arrayOffset(), bytes.remaining());
            pending.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeField(@Nullable Bytes field, WireWriter out) {
        out.varlong(field == null ? -1 : field.size());
        if (field != null) {
            out.raw(field.asBuffer());
        }
    }

    private static final class Sink extends ByteArrayOutputStream {
        ByteBuffer contents() {
            return ByteBuffer.wrap(buf, 0, count);
        }
    }
}
