package io.brooklet.storage.verify;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.InterruptedFileCleanup;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one log in full, and collects its corruption and lost offset ranges. It changes nothing. */
public final class LogCheck {
    final Path folder;
    final NavigableMap<Long, SegmentCheck> segmentChecks = new TreeMap<>();

    @Nullable
    Checkpoint checkpoint;

    boolean hasDamagedCheckpoint;
    boolean hasDamagedCatalog;

    /** In the order of their offsets. */
    final List<LostRange> lostRanges = new ArrayList<>();

    final Disk disk;
    private final OpenFiles files;
    private final Map<Long, SegmentSummary> synced = new TreeMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private @Nullable String notCheckedBecause;

    private LogCheck(OpenFiles files, Path folder) {
        this.files = files;
        this.folder = folder;
        disk = files.disk();
    }

    public static LogCheck of(OpenFiles files, Path folder) throws IOException {
        var check = new LogCheck(files, folder);
        check.run();
        check.lostRanges.sort(Comparator.comparingLong(LostRange::firstOffset));
        return check;
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    /** Why the log could not be checked, or null if it was. */
    public @Nullable String notCheckedBecause() {
        return notCheckedBecause;
    }

    public long recordCount() {
        return segmentChecks.values().stream().mapToLong(scan -> scan.records).sum();
    }

    public Path folder() {
        return folder;
    }

    public boolean hasLostBatches() {
        return !lostRanges.isEmpty();
    }

    /** Whether it has every batch that was ever written to it: none was lost, deleted or compacted away. */
    public boolean isWhole() {
        long endOffset = segmentChecks.isEmpty() ? 0 : segmentChecks.lastEntry().getValue().nextOffset;
        return !hasLostBatches() && recordCount() == endOffset;
    }

    /** Reads the log again, and passes each good batch to the visitor, which must not keep it. */
    public void forEachBatch(Consumer<RecordBatch> visitor) throws IOException {
        for (long baseOffset : segmentChecks.keySet()) {
            scanSegment(
                    summaryOf(baseOffset),
                    segmentChecks.higherKey(baseOffset),
                    scanner -> visitor.accept(scanner.batch()));
        }
    }

    private SegmentSummary summaryOf(long baseOffset) {
        return synced.getOrDefault(baseOffset, SegmentSummary.empty(baseOffset));
    }

    private void addLost(LostRange range) {
        if (range.endOffset() > range.firstOffset() || range.end() > range.start()) {
            lostRanges.add(range);
        }
    }

    private void run() throws IOException {
        try {
            checkpoint = Checkpoint.read(disk, folder);
        } catch (DamageException e) {
            hasDamagedCheckpoint = true;
            problems.add(new Problem(folder.resolve(Checkpoint.FILE_NAME), e.problem()));
        }
        long uploadedOffset = uploadedOffset();
        List<String> names = disk.list(folder);
        if (checkpoint != null && InterruptedFileCleanup.hasUnfinishedSwap(names, checkpoint)) {
            notCheckedBecause = "a crash interrupted its compaction, which the next start finishes";
            return;
        }
        NavigableSet<Long> baseOffsets = SegmentFile.LOG.offsetsAmong(names);

        if (checkpoint != null) {
            checkpoint.segments().forEach(summary -> synced.put(summary.baseOffset(), summary));
            compareSegments(baseOffsets, checkpoint, Math.max(checkpoint.startOffset(), uploadedOffset));
        }
        for (long baseOffset : baseOffsets) {
            if (!synced.containsKey(baseOffset) && isOfAnOlderFormat(baseOffset)) {
                notCheckedBecause = "it has segments of an older message format, which the next start converts";
                problems.clear();
                return;
            }
            check(summaryOf(baseOffset), baseOffsets.higher(baseOffset));
        }
    }

    private long uploadedOffset() throws IOException {
        try {
            RemoteCatalog catalog = RemoteCatalog.read(disk, folder);
            return catalog == null ? 0 : catalog.endOffset();
        } catch (DamageException e) {
            hasDamagedCatalog = true;
            problems.add(new Problem(folder.resolve(RemoteCatalog.FILE_NAME), e.problem()));
            return 0;
        }
    }

    /** A segment that lies wholly below the needed offset may be gone. */
    private void compareSegments(NavigableSet<Long> present, Checkpoint stored, long neededOffset) {
        for (SegmentSummary summary : synced.values()) {
            long base = summary.baseOffset();
            if (!present.contains(base)
                    && (present.isEmpty() || present.first() < base || summary.nextOffset() > neededOffset)) {
                problems.add(new Problem(
                        SegmentFile.LOG.in(folder, base),
                        "the file is missing; it held " + LostRange.describe(base, summary.nextOffset())));
                addLost(new LostRange(base, 0, 0, base, summary.nextOffset()));
            }
        }
        for (long base : present.headSet(stored.recoveryPoint())) {
            if (!synced.containsKey(base)) {
                problems.add(
                        new Problem(SegmentFile.LOG.in(folder, base), "the checkpoint does not list this segment"));
            }
        }
    }

    private SegmentCheck scanSegment(
            SegmentSummary summary, @Nullable Long nextBaseOffset, SegmentCheck.Visitor visitor) throws IOException {
        Path path = SegmentFile.LOG.in(folder, summary.baseOffset());
        int sizeBytes = (int) Math.min(Integer.MAX_VALUE, disk.sizeBytes(path));
        SharedFile file = files.refer(path);
        var scan = new SegmentCheck(file, sizeBytes, summary, requireNonNullElse(nextBaseOffset, Long.MAX_VALUE));
        try {
            scan.run(visitor);
        } finally {
            files.close(List.of(file));
        }
        return scan;
    }

    private void check(SegmentSummary summary, @Nullable Long nextBaseOffset) throws IOException {
        long baseOffset = summary.baseOffset();
        Path path = SegmentFile.LOG.in(folder, baseOffset);
        var indexes = new IndexCheck(disk, folder, summary);
        SegmentCheck scan =
                scanSegment(summary, nextBaseOffset, scanner -> indexes.visit(scanner.header(), scanner.position()));
        segmentChecks.put(baseOffset, scan);

        int sizeBytes = scan.sizeBytes;
        boolean allSynced = summary.sizeBytes() >= sizeBytes;
        long knownEnd = (allSynced || nextBaseOffset == null) ? summary.nextOffset() : nextBaseOffset;
        for (SegmentCheck.Hole hole : scan.holes) {
            long endOffset = hole.endOffset() >= 0 ? hole.endOffset() : knownEnd;
            problems.add(new Problem(
                    path,
                    "%d bytes at position %d are damaged (%s); they held %s"
                            .formatted(
                                    hole.end() - hole.start(),
                                    hole.start(),
                                    hole.problem(),
                                    LostRange.describe(hole.firstOffset(), endOffset))));
            boolean endIsUnknown = hole.endOffset() < 0 && !allSynced && nextBaseOffset == null;
            addLost(new LostRange(
                    baseOffset,
                    hole.start(),
                    hole.end(),
                    hole.firstOffset(),
                    endIsUnknown ? Long.MAX_VALUE : endOffset));
        }
        boolean endsInAHole = scan.holes.stream().anyMatch(hole -> hole.endOffset() < 0);
        if (!endsInAHole && sizeBytes < summary.sizeBytes()) {
            problems.add(new Problem(
                    path,
                    "the file is cut short at position " + sizeBytes + "; the rest held "
                            + LostRange.describe(scan.nextOffset, summary.nextOffset())));
            addLost(new LostRange(baseOffset, sizeBytes, sizeBytes, scan.nextOffset, summary.nextOffset()));
        } else if (scan.holes.isEmpty()) {
            indexes.report(problems);
        }
    }

    private boolean isOfAnOlderFormat(long baseOffset) throws IOException {
        Path path = SegmentFile.LOG.in(folder, baseOffset);
        ByteBuffer start = ByteBuffer.allocate(RecordBatch.MAGIC_POSITION + 1);
        try (DiskFile file = disk.open(path)) {
            file.read(start, 0);
        }
        long claimedBytes = RecordBatch.claimedSizeAt(start, 0);
        int magic = Byte.toUnsignedInt(start.get(RecordBatch.MAGIC_POSITION));
        return magic < RecordBatch.MAGIC && claimedBytes > start.capacity() && claimedBytes <= disk.sizeBytes(path);
    }
}
