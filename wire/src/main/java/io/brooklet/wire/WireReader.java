package io.brooklet.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the protocol's primitive types, moving the buffer's position.
 *
 * <p>For a sized type, {@code compact} says that its length is a varint of one more than the size, and {@code nullable}
 * that null is allowed.
 */
public final class WireReader {
    /** About what an element takes in memory. A string or a run of bytes counts as one for each time it has this size. */
    public static final int ELEMENT_BYTES = 128;

    private static final int NULL_LENGTH = -1;

    private final ByteBuffer buffer;

    /** The reader of the whole message, which counts the elements in it. */
    private final WireReader root;

    private final int maxElements;
    private long elements;

    public WireReader(ByteBuffer buffer) {
        this(buffer, Integer.MAX_VALUE);
    }

    /** An element can take a hundred times more memory than it has bytes, so a client's message has a limit on them all. */
    public WireReader(ByteBuffer buffer, int maxElements) {
        this.buffer = buffer;
        this.maxElements = maxElements;
        root = this;
    }

    private WireReader(ByteBuffer buffer, WireReader root) {
        this.buffer = buffer;
        this.root = root;
        maxElements = root.maxElements;
    }

    public int remaining() {
        return buffer.remaining();
    }

    public long elementsRead() {
        return root.elements;
    }

    public boolean bool() {
        return int8() != 0;
    }

    public byte int8() {
        return need(Byte.BYTES).get();
    }

    public short int16() {
        return need(Short.BYTES).getShort();
    }

    public int uint16() {
        return Short.toUnsignedInt(int16());
    }

    public int int32() {
        return need(Integer.BYTES).getInt();
    }

    public long uint32() {
        return Integer.toUnsignedLong(int32());
    }

    public long int64() {
        return need(Long.BYTES).getLong();
    }

    public double float64() {
        return Double.longBitsToDouble(int64());
    }

    public Uuid uuid() {
        return new Uuid(int64(), int64());
    }

    public ErrorCode errorCode() {
        return ErrorCode.of(int16());
    }

    public int throttleTime() {
        return int32();
    }

    public int unsignedVarint() {
        return Varints.readUnsignedInt(buffer);
    }

    /** A compact string that cannot be null, as Brooklet's own formats use. */
    public String string() {
        return requireNonNull(string(true, false));
    }

    public @Nullable String string(boolean compact, boolean nullable) {
        int length = checkLength(compact ? unsignedVarint() - 1 : int16(), nullable);
        if (length == NULL_LENGTH) {
            return null;
        }
        count(length / ELEMENT_BYTES);
        var utf8 = new byte[length];
        buffer.get(utf8);
        var text = new String(utf8, UTF_8);
        // A byte that is not UTF-8 becomes three, and whatever is read must be fit to write again.
        if (length > Short.MAX_VALUE / 3 && text.getBytes(UTF_8).length > Short.MAX_VALUE) {
            throw new MalformedException("a string of " + length + " bytes is longer than the protocol allows");
        }
        return text;
    }

    public @Nullable Bytes bytes(boolean compact, boolean nullable) {
        int length = length(compact, nullable);
        count(length / ELEMENT_BYTES);
        return length == NULL_LENGTH ? null : Bytes.copyOf(take(length));
    }

    public @Nullable Records records(boolean compact, boolean nullable) {
        int length = length(compact, nullable);
        return length == NULL_LENGTH ? null : new Records.InMemory(take(length));
    }

    /** The number of elements, or -1 for null. Each takes at least a byte, which bounds the number. */
    public int arrayLength(boolean compact, boolean nullable) {
        int length = length(compact, nullable);
        count(Math.max(0, length));
        return length;
    }

    /** Whether a struct follows. Only a nullable one is preceded by a marker. */
    public boolean structPresence(boolean nullable) {
        return !nullable || int8() >= 0;
    }

    public int taggedFieldCount() {
        return checkLength(unsignedVarint(), false);
    }

    public WireReader taggedFieldBody() {
        return new WireReader(take(checkLength(unsignedVarint(), false)), root);
    }

    public void skipTaggedFields() {
        for (int left = taggedFieldCount(); left > 0; left--) {
            unsignedVarint();
            taggedFieldBody();
        }
    }

    private void count(int more) {
        root.elements += more;
        if (root.elements > maxElements) {
            throw new MalformedException("it has more than " + maxElements + " elements in all, counting "
                    + ELEMENT_BYTES + " bytes of text as one");
        }
    }

    private int length(boolean compact, boolean nullable) {
        return checkLength(compact ? unsignedVarint() - 1 : int32(), nullable);
    }

    private int checkLength(int length, boolean nullable) {
        if (length < 0) {
            if (!nullable) {
                throw new MalformedException("a field that cannot be null has the length " + length);
            }
            return NULL_LENGTH;
        }
        need(length);
        return length;
    }

    private ByteBuffer take(int length) {
        ByteBuffer slice = buffer.slice(buffer.position(), length);
        buffer.position(buffer.position() + length);
        return slice;
    }

    private ByteBuffer need(int sizeBytes) {
        if (buffer.remaining() < sizeBytes) {
            throw new MalformedException(
                    "a field needs " + sizeBytes + " bytes, but only " + buffer.remaining() + " are left");
        }
        return buffer;
    }
}
