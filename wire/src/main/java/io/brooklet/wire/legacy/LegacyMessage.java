package io.brooklet.wire.legacy;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A view of one V0 or V1 message: an offset, a length, a CRC-32 of the rest, the magic byte, attributes, in V1 a
 * timestamp, and a key and a value. The accessors of the fixed fields need only the first {@link #MIN_BYTES}.
 */
public final class LegacyMessage {
    public static final byte V0 = 0;
    public static final byte V1 = 1;

    /** A V0 message with no key and no value. */
    public static final int MIN_BYTES = 26;

    public static final int CHECKSUMMED_FROM = RecordBatch.MAGIC_POSITION;

    static final int LENGTH = 8;
    static final int CRC = 12;
    static final int ATTRIBUTES = 17;
    static final int TIMESTAMP = 18;
    static final int LOG_APPEND_TIME_BIT = 0x08;

    private static final int COMPRESSION_BITS = 0x07;

    private final ByteBuffer bytes;

    /** Views the message that starts at the buffer's position. */
    public LegacyMessage(ByteBuffer buffer) {
        bytes = buffer.slice();
    }

    /** Whether the bytes at the buffer's position claim to be of format V0 or V1. */
    public static boolean startsAt(ByteBuffer buffer) {
        if (buffer.remaining() <= RecordBatch.MAGIC_POSITION) {
            return false;
        }
        byte magic = buffer.get(buffer.position() + RecordBatch.MAGIC_POSITION);
        return magic == V0 || magic == V1;
    }

    /** Moves the buffer past its next message. Throws {@link MalformedException} unless that is whole and undamaged. */
    public static LegacyMessage take(ByteBuffer messageSet) {
        if (!startsAt(messageSet)) {
            throw new MalformedException("some bytes are not a message of format 0 or 1");
        }
        long sizeBytes = RecordBatch.claimedSizeAt(messageSet, messageSet.position());
        if (sizeBytes < MIN_BYTES || sizeBytes > messageSet.remaining()) {
            throw new MalformedException(
                    "a message claims " + sizeBytes + " bytes, and " + messageSet.remaining() + " are left");
        }
        var message = new LegacyMessage(messageSet);
        if (message.checksum() != checksumOf(message.bytes.limit((int) sizeBytes))) {
            throw new MalformedException("a message does not match its checksum");
        }
        messageSet.position(messageSet.position() + (int) sizeBytes);
        return message;
    }

    /** For a wrapper in a log, the offset of the last message inside. */
    public long offset() {
        return bytes.getLong(0);
    }

    public int sizeBytes() {
        return RecordBatch.PREFIX_BYTES + bytes.getInt(LENGTH);
    }

    public long checksum() {
        return Integer.toUnsignedLong(bytes.getInt(CRC));
    }

    public byte magic() {
        return bytes.get(RecordBatch.MAGIC_POSITION);
    }

    /** Throws {@link MalformedException} for a codec that does not exist. */
    public Compression compression() {
        return Compression.of(bytes.get(ATTRIBUTES) & COMPRESSION_BITS);
    }

    public TimestampType timestampType() {
        return magic() == V1 && (bytes.get(ATTRIBUTES) & LOG_APPEND_TIME_BIT) != 0
                ? TimestampType.LOG_APPEND_TIME
                : TimestampType.CREATE_TIME;
    }

    public long timestampMs() {
        return magic() == V0 ? RecordBatch.NO_TIMESTAMP : bytes.getLong(TIMESTAMP);
    }

    LogRecord toRecord(long offset, long timestampMs) {
        Contents contents = contents();
        return new LogRecord(offset, timestampMs, copy(contents.key), copy(contents.value), List.of());
    }

    @Nullable
    ByteBuffer value() {
        return contents().value;
    }

    /** Where the key's length is. */
    static int contentsPosition(byte magic) {
        return magic == V0 ? TIMESTAMP : TIMESTAMP + Long.BYTES;
    }

    /** The checksum that a message, which fills the buffer, should have. */
    static long checksumOf(ByteBuffer message) {
        var crc = new CRC32();
        crc.update(message.slice(CHECKSUMMED_FROM, message.limit() - CHECKSUMMED_FROM));
        return crc.getValue();
    }

    private Contents contents() {
        ByteBuffer rest = bytes.slice(0, sizeBytes()).position(contentsPosition(magic()));
        var contents = new Contents(takeField(rest), takeField(rest));
        if (rest.hasRemaining()) {
            throw new MalformedException("a message's fields do not add up to its length of " + sizeBytes());
        }
        return contents;
    }

    private static @Nullable ByteBuffer takeField(ByteBuffer rest) {
        int length = rest.remaining() < Integer.BYTES ? Integer.MAX_VALUE : rest.getInt();
        if (length > rest.remaining()) {
            throw new MalformedException("a key or a value runs past the end of its message");
        }
        if (length < 0) {
            return null;
        }
        ByteBuffer field = rest.slice(rest.position(), length);
        rest.position(rest.position() + length);
        return field;
    }

    private static @Nullable Bytes copy(@Nullable ByteBuffer field) {
        return field == null ? null : Bytes.copyOf(field);
    }

    private record Contents(
            @Nullable ByteBuffer key, @Nullable ByteBuffer value) {}
}
