package io.brooklet.wire.legacy;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;

/**
 * Turns consecutive batches into one message set for an old consumer, keeping their offsets and codecs.
 *
 * <p>Messages take more room than records, so the first batch may go past the limit: otherwise the consumer could never
 * get beyond it. Memory stays bounded, because a first batch that grows too large is ended at a record, and the consumer's
 * next fetch goes on from there.
 */
public final class DownConverter {
    /** The most that one compressed record may expand to in a conversion, up or down, which must hold it whole. */
    public static final int MAX_EXPANDED_BYTES =
            (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

    private static final int FIRST_BATCH_BYTES = 1 << 20;

    private final byte magic;
    private final int limitBytes;
    private final WireWriter messages = new WireWriter();
    private long nextOffset;
    private ErrorCode error = ErrorCode.NONE;

    /** Records below {@code fromOffset} are left out. */
    public DownConverter(byte magic, long fromOffset, int limitBytes) {
        this.magic = magic;
        this.limitBytes = limitBytes;
        nextOffset = fromOffset;
    }

    /** Converts as much of the batch as belongs in the set, and returns whether another may follow. */
    public boolean add(RecordBatch batch) {
        if (batch.isControl() || batch.recordCount() == 0) {
            nextOffset = batch.nextOffset();
            return true;
        }
        if (batch.compression() == Compression.ZSTD) {
            error = ErrorCode.UNSUPPORTED_COMPRESSION_TYPE;
            return false;
        }
        boolean first = isEmpty();
        int roomBytes = first ? Math.max(limitBytes, FIRST_BATCH_BYTES) : limitBytes - messages.writtenBytes();
        try (var writer = new MessageSetWriter(magic, batch.compression(), batch.timestampType())) {
            boolean whole = copy(batch, writer, roomBytes);
            byte[] converted = writer.finish();
            if (!first && converted.length > roomBytes) {
                return false;
            }
            messages.raw(ByteBuffer.wrap(converted));
            if (whole) {
                nextOffset = batch.nextOffset();
            }
            return whole && (isEmpty() || messages.writtenBytes() < limitBytes);
        }
    }

    public boolean isEmpty() {
        return messages.writtenBytes() == 0;
    }

    public ByteBuffer messageSet() {
        return messages.written();
    }

    /** The offset after the last batch that was taken whole, whether or not it held anything to send. */
    public long nextOffset() {
        return nextOffset;
    }

    /** Why the set is empty although there are records, or else no error. */
    public ErrorCode error() {
        return isEmpty() ? error : ErrorCode.NONE;
    }

    /** Returns whether it reached the batch's end. */
    private boolean copy(RecordBatch batch, MessageSetWriter writer, int roomBytes) {
        try (var cursor = RecordCursor.reading(batch)) {
            while (writer.minSizeBytes() <= roomBytes) {
                if (batch.compression() != Compression.NONE && cursor.peekSizeBytes() > MAX_EXPANDED_BYTES) {
                    error = ErrorCode.MESSAGE_TOO_LARGE;
                    return false;
                }
                if (!cursor.next()) {
                    return true;
                }
                if (cursor.offset() >= nextOffset) {
                    writer.add(cursor.copyRecord());
                }
            }
            return false;
        }
    }
}
