package io.brooklet.storage.segment;

import io.brooklet.storage.disk.ByteSource;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Walks the batches in a range of a file. It reads ahead, so small batches cost no system call each. */
public final class BatchScanner {
    /** Covers the usual gap between two index entries in one read. */
    public static final int LOOKUP_BYTES = 4096 + 2 * RecordBatch.HEADER_BYTES;

    public static final int BULK_BYTES = 256 * 1024;

    /** From this size on, a direct buffer pays off: it is slow to allocate, but saves a copy. */
    private static final int LONG_RANGE_BYTES = 8 << 20;

    private final ByteSource file;
    private final int end;
    private ByteBuffer buffer;
    private int bufferStart;
    private int position;
    private int sizeBytes;

    public BatchScanner(ByteSource file, int start, int end, int readAheadBytes) {
        this(file, start, end, ByteBuffer.allocate(Math.min(readAheadBytes, end - start)));
    }

    private BatchScanner(ByteSource file, int start, int end, ByteBuffer buffer) {
        this.file = file;
        this.end = end;
        this.buffer = buffer.limit(0);
        position = start;
    }

    /** For a walk that verifies every checksum and reads no records. */
    public static BatchScanner forChecksums(ByteSource file, int start, int end) {
        return end - start < LONG_RANGE_BYTES
                ? new BatchScanner(file, start, end, BULK_BYTES)
                : new BatchScanner(file, start, end, ByteBuffer.allocateDirect(BULK_BYTES));
    }

    /** Moves to the next batch, and returns false at the end of the range. */
    public boolean next() throws IOException {
        position += sizeBytes;
        sizeBytes = 0;
        int left = end - position;
        if (left == 0) {
            return false;
        }
        if (left < RecordBatch.HEADER_BYTES) {
            throw damage("the last " + left + " bytes are too few for a batch");
        }
        ByteBuffer header = load(position, RecordBatch.HEADER_BYTES);
        long claimedBytes = RecordBatch.claimedSizeAt(header, 0);
        if (header.get(RecordBatch.MAGIC_POSITION) != RecordBatch.MAGIC || claimedBytes < RecordBatch.HEADER_BYTES) {
            throw damage("no batch starts here");
        }
        if (claimedBytes > left) {
            throw damage("a batch of " + claimedBytes + " bytes is cut short after " + left);
        }
        sizeBytes = (int) claimedBytes;
        return true;
    }

    /** Where the current batch starts, or the end of the range after the last. */
    public int position() {
        return position;
    }

    public int endOfBatch() {
        return position + sizeBytes;
    }

    /** The current batch's header alone, valid until the scanner is used again. */
    public RecordBatch header() throws IOException {
        return new RecordBatch(load(position, RecordBatch.HEADER_BYTES));
    }

    /** The whole current batch with its checksum verified, valid until the scanner is used again. */
    public RecordBatch batch() throws IOException {
        verifyChecksum();
        return new RecordBatch(load(position, sizeBytes));
    }

    /** Like {@link #header}, but returns a control batch whole. That is enough to track producer state. */
    public RecordBatch headerOrMarker() throws IOException {
        if (!header().isControl()) {
            return header();
        }
        RecordBatch control = batch();
        try {
            TransactionMarker.of(control);
        } catch (MalformedException e) {
            throw damage("a control batch cannot be read: " + e.getMessage());
        }
        return control;
    }

    /** Reads piece by piece, because a damaged length can claim most of the file. */
    public void verifyChecksum() throws IOException {
        long expected = new RecordBatch(load(position, Math.min(sizeBytes, buffer.capacity()))).checksum();
        var crc = new CRC32C();
        int next = position + RecordBatch.CHECKSUMMED_FROM;
        while (next < endOfBatch()) {
            int pieceBytes = Math.min(endOfBatch() - next, buffer.capacity());
            crc.update(load(next, pieceBytes));
            next += pieceBytes;
        }
        if (crc.getValue() != expected) {
            throw damage("a batch does not match its checksum");
        }
    }

    public DamageException damage(String problem) {
        return new DamageException(file.path(), position, problem);
    }

    private ByteBuffer load(int start, int length) throws IOException {
        if (start < bufferStart || start + length > bufferStart + buffer.limit()) {
            if (length > buffer.capacity()) {
                buffer = ByteBuffer.allocate(length);
            }
            buffer.clear().limit(Math.min(buffer.capacity(), end - start));
            bufferStart = start;
            file.readFully(buffer, start);
        }
        return buffer.slice(start - bufferStart, length);
    }
}
