package io.brooklet.storage.segment;

import io.brooklet.storage.disk.DiskFile;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.legacy.LegacyMessage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Walks a segment file that may hold any format. An entry is a V2 batch or an older message. It serves upgrades and tools:
 * an open log holds only batches, and uses a {@link BatchScanner}.
 */
public final class AnyFormatScanner {
    private final DiskFile file;
    private final Path path;
    private final long end;
    private ByteBuffer buffer = ByteBuffer.allocate(BatchScanner.BULK_BYTES).limit(0);
    private long bufferStart;
    private long position;
    private int sizeBytes;
    private boolean legacy;
    private boolean cutShort;

    public AnyFormatScanner(DiskFile file, Path path, long end) {
        this.file = file;
        this.path = path;
        this.end = end;
    }

    /** Moves to the next entry, and returns false at the end. After a {@link DamageException} it can go no further. */
    public boolean next() throws IOException {
        position += sizeBytes;
        sizeBytes = 0;
        long left = end - position;
        if (left == 0) {
            return false;
        }
        if (left < LegacyMessage.MIN_BYTES) {
            cutShort = true;
            throw damage("the last " + left + " bytes are too few for a batch");
        }
        ByteBuffer start = load(position, LegacyMessage.MIN_BYTES);
        long claimedBytes = RecordBatch.claimedSizeAt(start, 0);
        legacy = LegacyMessage.startsAt(start);
        if (!(legacy || start.get(RecordBatch.MAGIC_POSITION) == RecordBatch.MAGIC)
                || claimedBytes < minBytes()
                || claimedBytes > Integer.MAX_VALUE) {
            throw damage("no batch starts here");
        }
        if (claimedBytes > left) {
            cutShort = true;
            throw damage("a batch of " + claimedBytes + " bytes is cut short after " + left);
        }
        sizeBytes = (int) claimedBytes;
        return true;
    }

    /** Where the current entry or the damage starts, or the end after the last entry. */
    public long position() {
        return position;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    /** Whether the current entry is of format V0 or V1. */
    public boolean isLegacy() {
        return legacy;
    }

    /** Whether the scan stopped at an entry that runs past the end, as one does while it is being written. */
    public boolean isCutShort() {
        return cutShort;
    }

    /** The current entry's fixed fields, valid until the scanner is used again. */
    public ByteBuffer header() throws IOException {
        return load(position, minBytes());
    }

    /** The whole current entry, valid until the scanner is used again. Check its checksum first. */
    public ByteBuffer entry() throws IOException {
        return load(position, sizeBytes);
    }

    /** Reads piece by piece, because a damaged length can claim most of the file. */
    public boolean isChecksumValid() throws IOException {
        long expected = legacy ? new LegacyMessage(header()).checksum() : new RecordBatch(header()).checksum();
        Checksum crc = legacy ? new CRC32() : new CRC32C();
        long next = position + (legacy ? LegacyMessage.CHECKSUMMED_FROM : RecordBatch.CHECKSUMMED_FROM);
        while (next < position + sizeBytes) {
            int pieceBytes = (int) Math.min(position + sizeBytes - next, buffer.capacity());
            crc.update(load(next, pieceBytes));
            next += pieceBytes;
        }
        return crc.getValue() == expected;
    }

    public DamageException damage(String problem) {
        return new DamageException(path, position, problem);
    }

    private int minBytes() {
        return legacy ? LegacyMessage.MIN_BYTES : RecordBatch.HEADER_BYTES;
    }

    private ByteBuffer load(long start, int length) throws IOException {
        if (start < bufferStart || start + length > bufferStart + buffer.limit()) {
            if (length > buffer.capacity()) {
                buffer = ByteBuffer.allocate(length);
            }
            bufferStart = start;
            file.read(buffer.clear().limit((int) Math.min(buffer.capacity(), end - start)), start);
            if (buffer.flip().limit() < length) {
                throw new EOFException(path + " became shorter while it was being read");
            }
        }
        return buffer.slice((int) (start - bufferStart), length);
    }
}
