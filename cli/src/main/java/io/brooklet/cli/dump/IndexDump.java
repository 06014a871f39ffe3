package io.brooklet.cli.dump;

import io.brooklet.cli.text.Fields;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.OffsetIndex;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.TimeIndex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Prints an offset, time or transaction index, and checks its order and that it matches its segment, if present. */
record IndexDump(Disk disk, Path file, DumpOptions options, DumpOutput output) {

    void offsets() throws IOException {
        long baseOffset = baseOffset(SegmentFile.OFFSET_INDEX);
        dump(baseOffset, OffsetIndex.ENTRY_BYTES, (bytes, previousBytes, segment) -> {
            var entry = OffsetIndex.Entry.decode(baseOffset, bytes);
            print(
                    "offsetIndexEntry",
                    new Fields().with("offset", entry.lastOffset()).with("position", entry.position()));
            var previous = previousBytes == null
                    ? new OffsetIndex.Entry(baseOffset - 1, -1)
                    : OffsetIndex.Entry.decode(baseOffset, previousBytes);
            if (entry.lastOffset() <= previous.lastOffset() || entry.position() <= previous.position()) {
                return "the entry for offset " + entry.lastOffset() + " is out of order";
            }
            return segment == null ? null : segment.mismatchWith(entry);
        });
    }

    void times() throws IOException {
        long baseOffset = baseOffset(SegmentFile.TIME_INDEX);
        dump(baseOffset, TimeIndex.ENTRY_BYTES, (bytes, previousBytes, segment) -> {
            var entry = TimeIndex.Entry.decode(baseOffset, bytes);
            print(
                    "timeIndexEntry",
                    new Fields().with("timestamp", entry.timestampMs()).with("offset", entry.lastOffset()));
            var previous = previousBytes == null
                    ? new TimeIndex.Entry(Long.MIN_VALUE, baseOffset)
                    : TimeIndex.Entry.decode(baseOffset, previousBytes);
            if (entry.timestampMs() <= previous.timestampMs() || entry.lastOffset() < previous.lastOffset()) {
                return "the entry for timestamp " + entry.timestampMs() + " is out of order";
            }
            return segment == null ? null : segment.mismatchWith(entry);
        });
    }

    void aborts() throws IOException {
        ByteBuffer index = WholeFiles.read(disk, file);
        long previousMarker = baseOffset(SegmentFile.TRANSACTION_INDEX) - 1;
        while (index.remaining() >= AbortedTransaction.ENTRY_BYTES) {
            int position = index.position();
            AbortedTransaction entry = AbortedTransaction.decode(index);
            print("abortedTransaction", Fields.of(entry));
            if (entry.lastOffset() <= Math.max(previousMarker, entry.firstOffset())) {
                output.damage(file, position, "the entry for offset " + entry.lastOffset() + " is out of order");
            }
            previousMarker = entry.lastOffset();
        }
        checkEnd(index, index.position());
    }

    /** Reads the index before the segment's size, so that a running broker cannot make it point past the end. */
    private void dump(long baseOffset, int entryBytes, Visitor visitor) throws IOException {
        ByteBuffer index = WholeFiles.read(disk, file);
        int wholeBytes = index.limit() - index.limit() % entryBytes;
        Path log = file.resolveSibling(SegmentFile.LOG.name(baseOffset));
        try (DiskFile open = options.indexSanityCheck || !disk.exists(log) ? null : disk.open(log)) {
            IndexedSegment segment = open == null ? null : new IndexedSegment(open, log, disk.sizeBytes(log));
            ByteBuffer previous = null;
            int usedBytes = withoutPadding(index, wholeBytes);
            for (int position = 0; position < usedBytes; position += entryBytes) {
                ByteBuffer entry = index.slice(position, entryBytes);
                String problem = visitor.visit(entry, previous, segment);
                if (problem == null) {
                    previous = entry;
                } else {
                    output.damage(file, position, problem);
                    segment = null; // A wild entry has taken the scan past those that follow.
                }
            }
        }
        checkEnd(index, wholeBytes);
    }

    private void checkEnd(ByteBuffer index, int wholeBytes) throws IOException {
        if (wholeBytes < index.limit() && disk.sizeBytes(file) == index.limit()) {
            output.damage(file, wholeBytes, "it ends in the middle of an entry");
        }
    }

    /** Kafka fills an active segment's indexes with zeros. */
    private static int withoutPadding(ByteBuffer index, int sizeBytes) {
        int end = sizeBytes;
        while (end > 0 && index.get(end - 1) == 0) {
            end--;
        }
        return end;
    }

    private long baseOffset(SegmentFile kind) {
        return kind.offsetOf(String.valueOf(file.getFileName())).orElseThrow();
    }

    private void print(String type, Fields entry) {
        if (!options.verifyIndexOnly && !options.indexSanityCheck) {
            output.item(type, entry);
        }
    }

    private interface Visitor {
        /** Prints an entry, and returns what is wrong with it, if anything. */
        @Nullable
        String visit(ByteBuffer entry, @Nullable ByteBuffer previous, @Nullable IndexedSegment segment)
                throws IOException;
    }
}
