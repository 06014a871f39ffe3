package io.brooklet.wire.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Varints;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Walks a batch's records in order and checks their layout, allocating nothing per record. Any method may throw {@link
 * MalformedException}.
 */
public final class RecordCursor implements AutoCloseable {
    private static final int NOT_READ = -1;

    private final RecordStream in;
    private final boolean holdsContents;
    private final long baseOffset;
    private final long baseTimestampMs;
    private final boolean hasAppendTime;
    private final long appendTimeMs;
    private int recordsLeft;
    private int nextSizeBytes = NOT_READ;

    private long recordEnd;
    private int offsetDelta;
    private long timestampDeltaMs;
    private int contentsPosition;
    private int keyPosition;
    private int keySize;
    private int valueSize;
    private int headers;
    private int endPosition;

    private RecordCursor(RecordBatch batch, boolean holdsContents) {
        this.holdsContents = holdsContents;
        baseOffset = batch.baseOffset();
        baseTimestampMs = batch.baseTimestampMs();
        hasAppendTime = batch.timestampType() == TimestampType.LOG_APPEND_TIME;
        appendTimeMs = batch.maxTimestampMs();
        recordsLeft = batch.recordCount();
        if (recordsLeft < 0) {
            throw new MalformedException("the batch claims " + recordsLeft + " records");
        }
        in = new RecordStream(recordsLeft == 0 ? Compression.NONE : batch.compression(), batch.payload());
    }

    /** A cursor that passes over keys, values and headers, so that it needs little memory however large they are. */
    public static RecordCursor skimming(RecordBatch batch) {
        return new RecordCursor(batch, false);
    }

    /** A cursor that keeps the current record's contents in memory. */
    public static RecordCursor reading(RecordBatch batch) {
        return new RecordCursor(batch, true);
    }

    /** The uncompressed size of the next record, before any of it is decompressed, or 0 after the last. */
    public int peekSizeBytes() {
        if (nextSizeBytes == NOT_READ) {
            nextSizeBytes = recordsLeft == 0 ? 0 : in.readVarint();
            if (nextSizeBytes < 0) {
                throw new MalformedException("a record claims " + nextSizeBytes + " bytes");
            }
        }
        return nextSizeBytes;
    }

    /** Moves to the next record, and returns false after the last. */
    public boolean next() {
        return advance(holdsContents);
    }

    /** Like {@link #next}, but never keeps the record's contents, which must then not be asked for. */
    public boolean skim() {
        return advance(false);
    }

    private boolean advance(boolean hold) {
        if (recordsLeft == 0) {
            if (!in.isAtEnd()) {
                throw new MalformedException("the batch holds more than its header counts");
            }
            return false;
        }
        int sizeBytes = peekSizeBytes();
        nextSizeBytes = NOT_READ;
        recordsLeft--;
        if (hold) {
            in.hold(sizeBytes);
        }
        recordEnd = in.bytesRead() + sizeBytes;
        in.skip(1); // A record's attributes have no meaning yet.
        timestampDeltaMs = in.readVarlong();
        offsetDelta = in.readVarint();
        skipContents();
        if (in.bytesRead() != recordEnd) {
            throw new MalformedException("a record's fields do not add up to its length of " + sizeBytes);
        }
        return true;
    }

    private void skipContents() {
        contentsPosition = in.position();
        keySize = skipField();
        keyPosition = in.position() - Math.max(0, keySize);
        valueSize = skipField();
        headers = in.readVarint();
        if (headers < 0) {
            throw new MalformedException("a record claims " + headers + " headers");
        }
        for (int i = 0; i < headers; i++) {
            if (skipField() < 0) {
                throw new MalformedException("a header has no key");
            }
            skipField();
        }
        endPosition = in.position();
    }

    /** Passes over a length and its bytes, and returns the length, which is negative for null. */
    private int skipField() {
        int length = in.readVarint();
        int sizeBytes = Math.max(0, length);
        if (sizeBytes > recordEnd - in.bytesRead()) {
            throw new MalformedException("a field of " + length + " bytes runs past the end of its record");
        }
        in.skip(sizeBytes);
        return length;
    }

    /** How many uncompressed bytes the cursor has passed. */
    public long bytesRead() {
        return in.bytesRead();
    }

    public long offset() {
        return baseOffset + offsetDelta;
    }

    /** The timestamp as a consumer sees it. */
    public long timestampMs() {
        return hasAppendTime ? appendTimeMs : baseTimestampMs + timestampDeltaMs;
    }

    public int headerCount() {
        return headers;
    }

    public boolean hasKey() {
        return keySize >= 0;
    }

    public boolean isTombstone() {
        return valueSize < 0;
    }

    /** The key's size, or 0 if there is none. */
    public int keySizeBytes() {
        return Math.max(0, keySize);
    }

    /** The value's size, or 0 if there is none. */
    public int valueSizeBytes() {
        return Math.max(0, valueSize);
    }

    /** Copies the key to the start of the array. */
    public void copyKey(byte[] target) {
        held().get(keyPosition, target, 0, keySizeBytes());
    }

    public LogRecord copyRecord() {
        ByteBuffer contents = contents();
        Bytes key = copyField(contents);
        Bytes value = copyField(contents);
        var headers = new ArrayList<LogRecord.Header>();
        for (int left = Varints.readInt(contents); left > 0; left--) {
            String name =
                    UTF_8.decode(requireNonNull(copyField(contents)).asBuffer()).toString();
            headers.add(new LogRecord.Header(name, copyField(contents)));
        }
        return new LogRecord(offset(), timestampMs(), key, value, headers);
    }

    /** The key, value and headers as they are encoded. */
    ByteBuffer contents() {
        return held().slice(contentsPosition, endPosition - contentsPosition);
    }

    private ByteBuffer held() {
        if (!holdsContents) {
            throw new IllegalStateException("A skimming cursor does not keep a record's contents");
        }
        return in.window();
    }

    private static @Nullable Bytes copyField(ByteBuffer contents) {
        int length = Varints.readInt(contents);
        if (length < 0) {
            return null;
        }
        int start = contents.position();
        contents.position(start + length);
        return Bytes.copyOf(contents.slice(start, length));
    }

    @Override
    public void close() {
        in.close();
    }
}
