package io.brooklet.cli.dump;

import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.segment.AnyFormatScanner;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.OffsetIndex;
import io.brooklet.storage.segment.TimeIndex;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.legacy.LegacyMessage;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks ascending index entries against their segment, in one pass over it. */
final class IndexedSegment {
    private final AnyFormatScanner scanner;
    private long position = -1;
    private long lastOffset = -1;
    private long maxTimestampMs = RecordBatch.NO_TIMESTAMP;

    IndexedSegment(DiskFile file, Path path, long sizeBytes) {
        scanner = new AnyFormatScanner(file, path, sizeBytes);
    }

    /** Old Kafka releases indexed a compressed message by its first offset, so only v2 batches' offsets must match. */
    @Nullable
    String mismatchWith(OffsetIndex.Entry entry) throws IOException {
        String claim = "it puts offset " + entry.lastOffset() + " at position " + entry.position() + ", but ";
        while (position < entry.position()) {
            String problem = advance();
            if (problem != null) {
                return claim + problem;
            }
        }
        if (position != entry.position()) {
            return claim + "no batch starts there";
        }
        return scanner.isLegacy() || lastOffset == entry.lastOffset()
                ? null
                : claim + "the batch there ends at offset " + lastOffset;
    }

    @Nullable
    String mismatchWith(TimeIndex.Entry entry) throws IOException {
        String claim = "it has timestamp " + entry.timestampMs() + " for offset " + entry.lastOffset() + ", but ";
        while (lastOffset < entry.lastOffset()) {
            String problem = advance();
            if (problem != null) {
                return claim + problem;
            }
        }
        return scanner.isLegacy() || maxTimestampMs == entry.timestampMs()
                ? null
                : claim + "the largest in that batch is " + maxTimestampMs;
    }

    /** Moves to the next batch, or says why it cannot. */
    private @Nullable String advance() throws IOException {
        try {
            if (!scanner.next()) {
                return "the segment ends before that";
            }
        } catch (DamageException damage) {
            return "the segment is damaged at position " + damage.position();
        }
        position = scanner.position();
        if (scanner.isLegacy()) {
            lastOffset = new LegacyMessage(scanner.header()).offset();
        } else {
            var header = new RecordBatch(scanner.header());
            lastOffset = header.lastOffset();
            maxTimestampMs = header.maxTimestampMs();
        }
        return null;
    }
}
