package io.brooklet.wire.legacy;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the records of a V0 or V1 message: itself, or those that it wraps. It holds one at a time. Any method
 * may throw {@link MalformedException}.
 */
public final class MessageCursor implements AutoCloseable {
    private final LegacyMessage outer;
    private final @Nullable InputStream wrapped;
    private final long baseOffset;
    private final int maxMessageBytes;
    private boolean started;

    private MessageCursor(LegacyMessage outer, long baseOffset, int maxMessageBytes) {
        this.outer = outer;
        this.baseOffset = baseOffset;
        this.maxMessageBytes = maxMessageBytes;
        wrapped = outer.compression() == Compression.NONE ? null : unwrap(outer);
    }

    /** For a producer's message, whose offsets mean nothing. No wrapped message may expand beyond the given size. */
    public static MessageCursor asSent(LegacyMessage message, int maxMessageBytes) {
        return new MessageCursor(message, 0, maxMessageBytes);
    }

    /** For a message from a log. A V1 wrapper is read twice, since its offsets count back from its last message. */
    public static MessageCursor asStored(LegacyMessage message) {
        long baseOffset = 0;
        if (message.magic() == LegacyMessage.V1 && message.compression() != Compression.NONE) {
            try (var cursor = asSent(message, Integer.MAX_VALUE)) {
                for (LegacyMessage inner = cursor.nextMessage(); inner != null; inner = cursor.nextMessage()) {
                    baseOffset = message.offset() - inner.offset();
                }
            }
        }
        return new MessageCursor(message, baseOffset, Integer.MAX_VALUE);
    }

    /** The next record, with the timestamp that a consumer sees, or null after the last. */
    public @Nullable LogRecord next() {
        LegacyMessage message = nextMessage();
        if (message == null) {
            return null;
        }
        LegacyMessage timed = outer.timestampType() == TimestampType.LOG_APPEND_TIME ? outer : message;
        return message.toRecord(baseOffset + message.offset(), timed.timestampMs());
    }

    private @Nullable LegacyMessage nextMessage() {
        boolean first = !started;
        started = true;
        if (wrapped == null) {
            return first ? outer : null;
        }
        byte[] prefix = read(wrapped, RecordBatch.PREFIX_BYTES);
        if (prefix.length == 0 && !first) {
            return null;
        }
        if (prefix.length < RecordBatch.PREFIX_BYTES) {
            throw new MalformedException("a wrapper is empty, or ends in the middle of a message");
        }
        long sizeBytes = RecordBatch.claimedSizeAt(ByteBuffer.wrap(prefix), 0);
        if (sizeBytes < LegacyMessage.MIN_BYTES || sizeBytes > maxMessageBytes) {
            throw new MalformedException("a wrapped message claims " + sizeBytes + " bytes, and must have from "
                    + LegacyMessage.MIN_BYTES + " to " + maxMessageBytes);
        }
        byte[] rest = read(wrapped, (int) sizeBytes - prefix.length);
        LegacyMessage inner = LegacyMessage.take(ByteBuffer.allocate(prefix.length + rest.length)
                .put(prefix)
                .put(rest)
                .flip());
        if (inner.magic() != outer.magic() || inner.compression() != Compression.NONE) {
            throw new MalformedException("a wrapped message must be uncompressed, and of its wrapper's format");
        }
        return inner;
    }

    private static InputStream unwrap(LegacyMessage wrapper) {
        Compression codec = wrapper.compression();
        ByteBuffer value = wrapper.value();
        if (value == null || codec == Compression.ZSTD) {
            throw new MalformedException("a wrapper must have a value, compressed with gzip, snappy or lz4");
        }
        try {
            boolean oldLz4 = codec == Compression.LZ4 && wrapper.magic() == LegacyMessage.V0;
            return new BufferedInputStream(codec.decompress(oldLz4 ? OldLz4Header.corrected(value) : value));
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
    }

    /** Takes memory only as bytes really arrive, whatever a length claims. */
    private static byte[] read(InputStream from, int sizeBytes) {
        try {
            return from.readNBytes(sizeBytes);
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
    }

    @Override
    public void close() {
        try {
            if (wrapped != null) {
                wrapped.close();
            }
        } catch (IOException e) {
            throw undecodable(e);
        }
    }

    private static MalformedException undecodable(Exception cause) {
        return new MalformedException("a wrapper cannot be decompressed: " + cause.getMessage(), cause);
    }
}
