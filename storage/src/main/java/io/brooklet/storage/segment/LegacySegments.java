package io.brooklet.storage.segment;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.legacy.LegacyMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Converts segment files of message formats V0 and V1 to V2 during recovery, so that an open log holds only V2. */
public final class LegacySegments {
    private static final Logger LOG = LoggerFactory.getLogger(LegacySegments.class);

    private LegacySegments() {}

    /**
     * If the file starts with a sound V0 or V1 message, replaces it with one that has the same records at the same offsets.
     * Batches among the messages are copied. So is everything from the first damage on, for recovery to judge. A crash
     * leaves either the old file or the new. The file must not be open, and its indexes must be rebuilt afterwards.
     */
    public static void upgrade(Disk disk, Path logFile) throws IOException {
        long sizeBytes = disk.sizeBytes(logFile);
        Path temporary = logFile.resolveSibling(logFile.getFileName() + WholeFiles.TEMPORARY_SUFFIX);
        long validBytes;
        try (DiskFile source = disk.open(logFile)) {
            ByteBuffer start = ByteBuffer.allocate(LegacyMessage.MIN_BYTES);
            source.read(start, 0);
            if (!LegacyMessage.startsAt(start.flip())) {
                return;
            }
            try (DiskFile target = disk.create(temporary);
                    var writer = new LegacyBatchWriter(target, logFile)) {
                validBytes = convert(new AnyFormatScanner(source, logFile, sizeBytes), writer);
                if (validBytes > 0) {
                    copy(source, validBytes, sizeBytes, writer);
                    writer.flush();
                    target.sync();
                }
            } catch (IOException e) {
                disk.delete(temporary);
                throw e;
            }
        }
        if (validBytes == 0) { // The zeros that a loss of power leaves look like V0 too.
            disk.delete(temporary);
            return;
        }
        disk.rename(temporary, logFile);
        disk.syncFolder(requireNonNull(logFile.getParent()));
        LOG.info("Rewrote {} from an older message format as V2.", logFile);
    }

    /** Returns the position of the first entry that cannot be read, or of the end. */
    private static long convert(AnyFormatScanner scanner, LegacyBatchWriter writer) throws IOException {
        try {
            while (scanner.next() && scanner.isChecksumValid()) {
                if (scanner.isLegacy()) {
                    writer.convert(new LegacyMessage(scanner.entry()));
                } else {
                    writer.copy(scanner.entry());
                }
            }
        } catch (DamageException | MalformedException damage) {
            LOG.debug("An upgrade stopped at position {}: {}", scanner.position(), damage.getMessage());
        }
        return scanner.position();
    }

    private static void copy(DiskFile source, long start, long end, LegacyBatchWriter writer) throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(BatchScanner.BULK_BYTES);
        for (long position = start; position < end; position += piece.capacity()) {
            source.read(piece.clear(), position);
            writer.copy(piece.flip());
        }
    }
}
