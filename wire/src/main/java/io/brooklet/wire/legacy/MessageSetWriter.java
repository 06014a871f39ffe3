package io.brooklet.wire.legacy;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes records as a V0 or V1 message set: plain messages, or one wrapper if compressed. Headers are dropped. */
final class MessageSetWriter implements AutoCloseable {
    private final byte magic;
    private final Compression codec;
    private final int timeBit;
    private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
    private @Nullable OutputStream out;
    private long firstOffset;
    private long lastOffset;
    private long maxTimestampMs = RecordBatch.NO_TIMESTAMP;

    MessageSetWriter(byte magic, Compression codec, TimestampType timestampType) {
        this.magic = magic;
        this.codec = codec;
        boolean appendTime = magic == LegacyMessage.V1 && timestampType == TimestampType.LOG_APPEND_TIME;
        timeBit = appendTime ? LegacyMessage.LOG_APPEND_TIME_BIT : 0;
    }

    void add(LogRecord record) {
        try {
            if (out == null) {
                out = codec.atDefaultLevel().compress(sink);
                firstOffset = record.offset();
            }
            lastOffset = record.offset();
            maxTimestampMs = Math.max(maxTimestampMs, record.timestampMs());
            boolean relative = magic == LegacyMessage.V1 && codec != Compression.NONE;
            out.write(encode(
                    relative ? lastOffset - firstOffset : lastOffset,
                    timeBit,
                    record.timestampMs(),
                    view(record.key()),
                    view(record.value())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A size that the finished set will not be below. */
    int minSizeBytes() {
        return sink.size();
    }

    /** The message set, which is empty if no record was added. */
    byte[] finish() {
        close();
        byte[] written = sink.toByteArray();
        if (codec == Compression.NONE || written.length == 0) {
            return written;
        }
        if (codec == Compression.LZ4 && magic == LegacyMessage.V0) {
            OldLz4Header.makeOld(ByteBuffer.wrap(written));
        }
        return encode(lastOffset, timeBit | codec.id(), maxTimestampMs, null, ByteBuffer.wrap(written));
    }

    /** Frees the compressor. Finishing does so too. */
    @Override
    public void close() {
        try {
            if (out != null) {
                out.close();
                out = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] encode(
            long offset, int attributes, long timestampMs, @Nullable ByteBuffer key, @Nullable ByteBuffer value) {
        var bytes = new byte[LegacyMessage.contentsPosition(magic) + sizeOf(key) + sizeOf(value)];
        ByteBuffer message = ByteBuffer.wrap(bytes)
                .putLong(offset)
                .putInt(bytes.length - RecordBatch.PREFIX_BYTES)
                .putInt(0)
                .put(magic)
                .put((byte) attributes);
        if (magic == LegacyMessage.V1) {
            message.putLong(timestampMs);
        }
        putField(key, message);
        putField(value, message);
        message.putInt(LegacyMessage.CRC, (int) LegacyMessage.checksumOf(message));
        return bytes;
    }

    private static int sizeOf(@Nullable ByteBuffer field) {
        return Integer.BYTES + (field == null ? 0 : field.remaining());
    }

    private static void putField(@Nullable ByteBuffer field, ByteBuffer message) {
        if (field == null) {
            message.putInt(-1);
        } else {
            message.putInt(field.remaining()).put(field);
        }
    }

    private static @Nullable ByteBuffer view(@Nullable Bytes field) {
        return field == null ? null : field.asBuffer();
    }
}
