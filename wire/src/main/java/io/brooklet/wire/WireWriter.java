package io.brooklet.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the protocol's primitive types to a growing buffer, as {@link WireReader} reads them.
 *
 * <p>{@link Records} are not copied in. The writer notes where each belongs, and {@link #splices()} lists them.
 */
public final class WireWriter {
    private static final int INITIAL_BYTES = 128;
    private static final int MAX_VARLONG_BYTES = 10;

    private final List<Splice> splices = new ArrayList<>(0);
    private final int maxBytes;
    private boolean overflowed;
    private ByteBuffer buffer = ByteBuffer.allocate(INITIAL_BYTES);
    private Set<ErrorCode> errors = Set.of();
    private int throttleTimePosition = -1;

    /** Records that belong before the byte at {@code position} of {@link #written()}. */
    public record Splice(int position, Records records) {
        /** Releases the file, if the records are in one and will not be sent. */
        public void discard() {
            if (records instanceof Records.InFile file) {
                file.release();
            }
        }
    }

    public WireWriter() {
        this(Integer.MAX_VALUE);
    }

    /** Past the limit it discards the bytes, but still notes splices and errors, so that every file can be released. */
    public WireWriter(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    public boolean hasOverflowed() {
        return overflowed;
    }

    /** A view of what was written, without the splices. */
    public ByteBuffer written() {
        return buffer.slice(0, buffer.position());
    }

    public int writtenBytes() {
        return buffer.position();
    }

    /** The size including the splices. */
    public int sizeBytes() {
        int sizeBytes = writtenBytes();
        for (Splice splice : splices) {
            sizeBytes += splice.records.sizeBytes();
        }
        return sizeBytes;
    }

    public List<Splice> splices() {
        return splices;
    }

    /** The error codes that were written, other than {@code NONE}. */
    public Set<ErrorCode> errors() {
        return errors;
    }

    public void clear() {
        buffer.clear();
        overflowed = false;
        errors = Set.of();
        splices.clear();
        throttleTimePosition = -1;
    }

    public void bool(boolean value) {
        int8(value ? 1 : 0);
    }

    public void int8(int value) {
        room(Byte.BYTES).put((byte) value);
    }

    public void int16(int value) {
        room(Short.BYTES).putShort((short) value);
    }

    public void uint16(int value) {
        int16(value);
    }

    public void int32(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void uint32(long value) {
        int32((int) value);
    }

    public void int64(long value) {
        room(Long.BYTES).putLong(value);
    }

    public void float64(double value) {
        int64(Double.doubleToRawLongBits(value));
    }

    public void uuid(Uuid value) {
        int64(value.high());
        int64(value.low());
    }

    public void errorCode(ErrorCode value) {
        int16(value.code());
        if (value != ErrorCode.NONE) {
            errors = errors.isEmpty() ? EnumSet.of(value) : errors;
            errors.add(value);
        }
    }

    public void throttleTime(int valueMs) {
        throttleTimePosition = buffer.position();
        int32(valueMs);
    }

    /** Replaces the throttle time that was written, if one was. It depends on the size of the whole response. */
    public void amendThrottleTime(int valueMs) {
        if (throttleTimePosition >= 0) {
            buffer.putInt(throttleTimePosition, valueMs);
        }
    }

    public void unsignedVarint(int value) {
        Varints.writeUnsigned(Integer.toUnsignedLong(value), room(MAX_VARLONG_BYTES));
    }

    /** A zigzag varint, as records use. */
    public void varlong(long value) {
        Varints.writeUnsigned(Varints.zigzag(value), room(MAX_VARLONG_BYTES));
    }

    /** Writes the buffer's remaining bytes, with no length before them and without moving its position. */
    public void raw(ByteBuffer bytes) {
        raw(bytes, bytes.position(), bytes.remaining());
    }

    public void raw(ByteBuffer bytes, int position, int length) {
        int start = room(length).position();
        buffer.put(start, bytes, position, length).position(start + length);
    }

    /** A compact string that cannot be null, as Brooklet's own formats use. */
    public void string(String value) {
        string(value, true, false);
    }

    public void string(@Nullable String value, boolean compact, boolean nullable) {
        byte[] utf8 = value == null ? null : value.getBytes(UTF_8);
        int length = utf8 == null ? nullLength(nullable) : utf8.length;
        if (length > Short.MAX_VALUE) {
            throw new IllegalArgumentException("A string of " + length + " bytes is longer than the protocol allows");
        }
        if (compact) {
            unsignedVarint(length + 1);
        } else {
            int16(length);
        }
        if (utf8 != null) {
            room(length).put(utf8);
        }
    }

    public void bytes(@Nullable Bytes value, boolean compact, boolean nullable) {
        length(value == null ? nullLength(nullable) : value.size(), compact);
        if (value != null) {
            raw(value.asBuffer());
        }
    }

    public void records(@Nullable Records value, boolean compact, boolean nullable) {
        length(value == null ? nullLength(nullable) : value.sizeBytes(), compact);
        if (value != null && value.sizeBytes() > 0) {
            splices.add(new Splice(buffer.position(), value));
        }
    }

    public void arrayLength(@Nullable List<?> elements, boolean compact, boolean nullable) {
        length(elements == null ? nullLength(nullable) : elements.size(), compact);
    }

    /** Writes the marker that precedes a nullable struct, and returns whether the struct itself must follow. */
    public boolean structPresence(@Nullable Object struct, boolean nullable) {
        int marker = struct == null ? nullLength(nullable) : 1;
        if (nullable) {
            int8(marker);
        }
        return struct != null;
    }

    public void taggedField(int tag, WireWriter body) {
        unsignedVarint(tag);
        unsignedVarint(body.writtenBytes());
        raw(body.written());
    }

    private void length(int length, boolean compact) {
        if (compact) {
            unsignedVarint(length + 1);
        } else {
            int32(length);
        }
    }

    private static int nullLength(boolean nullable) {
        if (!nullable) {
            throw new IllegalArgumentException("A field is null in a version that does not allow it");
        }
        return -1;
    }

    private ByteBuffer room(int sizeBytes) {
        if (buffer.remaining() < sizeBytes) {
            grow(sizeBytes);
        }
        return buffer;
    }

    private void grow(int sizeBytes) {
        if (Math.addExact(buffer.position(), sizeBytes) > maxBytes) {
            overflowed = true;
            buffer.clear();
        }
        if (buffer.remaining() < sizeBytes) {
            int capacity = Math.max(buffer.position() + sizeBytes, Math.min(maxBytes, buffer.capacity() * 2));
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
    }
}
