package io.brooklet.storage.segment;

import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.time.Clock;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A log segment: a file of record batches, named by its base offset, with its offset, time and transaction indexes. */
public final class Segment {
    private final long baseOffset;
    private final SharedFile file;
    private final OffsetIndex offsetIndex;
    private final TimeIndex timeIndex;
    private final TransactionIndex aborts;
    private final UnverifiedRange unverified;
    private final SegmentReferences readers = new SegmentReferences();
    private long nextOffset;
    private int sizeBytes;
    private long firstTimestampMs;
    private long firstAppendMs;
    private long maxTimestampMs;
    private long offsetOfMaxTimestamp;
    private long lastAppendMs;
    private int indexedPosition;
    private long indexedTimestampMs;
    private boolean mayHaveStrayTail;

    /** The newest batch, which caught-up consumers read. Unknown until this run has appended or recovered one. */
    private long newestBaseOffset = Long.MAX_VALUE;

    private int newestPosition;

    /** Refers to files that hold what the summary says. It does not touch the disk. */
    public Segment(OpenFiles files, Path folder, SegmentSummary summary) {
        this(files, folder, summary, "");
    }

    private Segment(OpenFiles files, Path folder, SegmentSummary summary, String suffix) {
        baseOffset = summary.baseOffset();
        file = files.refer(SegmentFile.LOG.in(folder, baseOffset, suffix));
        unverified = new UnverifiedRange(file, summary);
        SharedFile offsets = files.refer(SegmentFile.OFFSET_INDEX.in(folder, baseOffset, suffix));
        SharedFile times = files.refer(SegmentFile.TIME_INDEX.in(folder, baseOffset, suffix));
        offsetIndex = new OffsetIndex(
                baseOffset, new IndexFile(offsets, OffsetIndex.ENTRY_BYTES, summary.offsetIndexEntries()));
        timeIndex = new TimeIndex(baseOffset, new IndexFile(times, TimeIndex.ENTRY_BYTES, summary.timeIndexEntries()));
        aborts = new TransactionIndex(
                files.disk(),
                files.refer(SegmentFile.TRANSACTION_INDEX.in(folder, baseOffset, suffix)),
                summary.aborts());
        nextOffset = summary.nextOffset();
        sizeBytes = summary.sizeBytes();
        firstTimestampMs = summary.firstTimestampMs();
        firstAppendMs = summary.firstAppendMs();
        maxTimestampMs = summary.maxTimestampMs();
        offsetOfMaxTimestamp = summary.offsetOfMaxTimestamp();
        lastAppendMs = summary.lastAppendMs();
        indexedPosition = summary.indexedPosition();
        indexedTimestampMs = summary.indexedTimestampMs();
    }

    /** Creates an empty segment, whose files' names end in the suffix. */
    public static Segment create(OpenFiles files, Path folder, long baseOffset, String suffix) throws IOException {
        for (SegmentFile kind : SegmentFile.OF_A_SEGMENT) {
            if (kind != SegmentFile.TRANSACTION_INDEX) {
                files.disk().create(kind.in(folder, baseOffset, suffix)).close();
            }
        }
        return new Segment(files, folder, SegmentSummary.empty(baseOffset), suffix);
    }

    /** Opens an existing log file with empty indexes. Its batches must then be passed to {@link #admit}. */
    public static Segment unindexed(OpenFiles files, Path folder, long baseOffset) throws IOException {
        files.disk().create(SegmentFile.OFFSET_INDEX.in(folder, baseOffset)).close();
        files.disk().create(SegmentFile.TIME_INDEX.in(folder, baseOffset)).close();
        files.disk().delete(SegmentFile.TRANSACTION_INDEX.in(folder, baseOffset));
        return new Segment(files, folder, SegmentSummary.empty(baseOffset));
    }

    /** Rebuilds and syncs the indexes up to a position. {@code abortedBy} gives the transaction that a batch aborts. */
    public void reindex(
            int end,
            int indexIntervalBytes,
            long appendedMs,
            Function<RecordBatch, @Nullable AbortedTransaction> abortedBy)
            throws IOException {
        var scanner = BatchScanner.forChecksums(file, sizeBytes, end);
        while (scanner.next()) {
            scanner.verifyChecksum();
            requireNext(scanner);
            admit(scanner.header(), indexIntervalBytes, appendedMs);
            indexAbort(abortedBy.apply(scanner.headerOrMarker()));
        }
        indexMaxTimestamp();
        writeIndexes();
        syncIndexes();
    }

    /** Throws {@link DamageException} unless the scanner's batch has offsets that can come next here, after a gap or not. */
    public void requireNext(BatchScanner scanner) throws IOException {
        RecordBatch header = scanner.header();
        if (header.baseOffset() < nextOffset
                || header.nextOffset() <= header.baseOffset()
                || header.lastOffset() < header.baseOffset()
                || header.lastOffset() - baseOffset > Integer.MAX_VALUE) {
            throw scanner.damage("a batch has offsets " + header.baseOffset() + " to " + header.lastOffset() + " where "
                    + nextOffset + " is next");
        }
    }

    public SegmentSummary summary() {
        return new SegmentSummary(
                baseOffset,
                nextOffset,
                sizeBytes,
                firstTimestampMs,
                firstAppendMs,
                maxTimestampMs,
                offsetOfMaxTimestamp,
                lastAppendMs,
                offsetIndex.entries().entries(),
                timeIndex.entries().entries(),
                indexedPosition,
                indexedTimestampMs,
                aborts.summary());
    }

    public long baseOffset() {
        return baseOffset;
    }

    public long nextOffset() {
        return nextOffset;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    public long firstAgeMs(Clock clock) {
        return clock.ageMs(firstTimestampMs, firstAppendMs);
    }

    public long maxTimestampMs() {
        return maxTimestampMs;
    }

    /** The file of batches. */
    public SharedFile file() {
        return file;
    }

    /** In the order of {@link SegmentFile#OF_A_SEGMENT}. */
    public List<SharedFile> allFiles() {
        return List.of(
                offsetIndex.entries().file(),
                timeIndex.entries().file(),
                aborts.entries().file(),
                file);
    }

    public OffsetIndex offsetIndex() {
        return offsetIndex;
    }

    public TimeIndex timeIndex() {
        return timeIndex;
    }

    public TransactionIndex aborts() {
        return aborts;
    }

    public SegmentReferences readers() {
        return readers;
    }

    /** Whether either index has reached the size limit. The time index keeps room for its closing entry. */
    public boolean isIndexFull(int maxIndexBytes) {
        return offsetIndex.entries().entries() >= maxIndexBytes / OffsetIndex.ENTRY_BYTES
                || timeIndex.entries().entries() >= maxIndexBytes / TimeIndex.ENTRY_BYTES - 1;
    }

    /** Writes a batch at the end. If that fails, the segment is as it was. */
    public void append(RecordBatch batch, int indexIntervalBytes, long nowMs) throws IOException {
        cutStrayTail();
        mayHaveStrayTail = true;
        file.write(batch.bytes(), sizeBytes);
        mayHaveStrayTail = false;
        admit(batch, indexIntervalBytes, nowMs);
    }

    /** Updates the offsets, timestamps and indexes for the next batch, which is already in the file. */
    public void admit(RecordBatch header, int indexIntervalBytes, long nowMs) {
        if (sizeBytes == 0) {
            firstTimestampMs = header.maxTimestampMs() >= 0 ? header.maxTimestampMs() : nowMs;
            firstAppendMs = nowMs;
        }
        if (header.maxTimestampMs() > maxTimestampMs) {
            maxTimestampMs = header.maxTimestampMs();
            offsetOfMaxTimestamp = header.lastOffset();
        }
        if (sizeBytes - indexedPosition > indexIntervalBytes) {
            offsetIndex.add(header.lastOffset(), sizeBytes);
            indexedPosition = sizeBytes;
            indexMaxTimestamp();
        }
        newestBaseOffset = header.baseOffset();
        newestPosition = sizeBytes;
        sizeBytes += header.sizeBytes();
        nextOffset = header.nextOffset();
        lastAppendMs = nowMs;
    }

    /** Adds the aborted transaction, if there is one, to the transaction index. */
    public void indexAbort(@Nullable AbortedTransaction aborted) {
        if (aborted != null) {
            aborts.add(aborted);
        }
    }

    /** Truncates whatever a failed write left after the last batch. */
    public void cutStrayTail() throws IOException {
        if (mayHaveStrayTail) {
            file.truncate(sizeBytes);
            mayHaveStrayTail = false;
        }
    }

    /** Kafka takes a closed segment's largest timestamp from the last entry of its time index. */
    public void indexMaxTimestamp() {
        if (maxTimestampMs > indexedTimestampMs) {
            timeIndex.add(maxTimestampMs, offsetOfMaxTimestamp);
            indexedTimestampMs = maxTimestampMs;
        }
    }

    public boolean hasUnwrittenIndexEntries() {
        return offsetIndex.entries().hasUnwritten()
                || timeIndex.entries().hasUnwritten()
                || aborts.entries().hasUnwritten();
    }

    public void writeIndexes() throws IOException {
        offsetIndex.entries().write();
        timeIndex.entries().write();
        aborts.write();
    }

    /** Safe without the log's lock. */
    public void syncIndexes() throws IOException {
        offsetIndex.entries().sync();
        timeIndex.entries().sync();
        aborts.entries().sync();
    }

    public SegmentSlice slice(int start, int end) {
        return new SegmentSlice(file, readers, start, end);
    }

    /** A slice that is safe to send without reading it. Throws {@link DamageException} if it is corrupt. */
    public SegmentSlice verifiedSlice(int start, int end) throws IOException {
        unverified.verify(start, end);
        return slice(start, end);
    }

    /** Lookups in the batches that it holds now. */
    public SegmentSearch search() {
        return new SegmentSearch(file, sizeBytes, nextOffset, newestBaseOffset, newestPosition, offsetIndex, timeIndex);
    }
}
