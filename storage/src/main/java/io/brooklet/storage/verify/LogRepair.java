package io.brooklet.storage.verify;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.CleanerProgress;
import io.brooklet.storage.producer.ProducerStates;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.Segment;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.time.Clock;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Repairs a corrupt log so that it opens, with every valid batch at its old offset. It can be rerun after a crash. */
public final class LogRepair {
    private static final String SET_ASIDE_SUFFIX = ".damaged";

    /** The topic's own setting is not known here, and any interval gives a correct index. */
    private static final int DEFAULT_INDEX_INTERVAL_BYTES = 4096;

    private final OpenFiles files;
    private final Disk disk;
    private final Path folder;
    private final List<Path> setAside = new ArrayList<>();

    private LogRepair(OpenFiles files, Path folder) {
        this.files = files;
        this.folder = folder;
        disk = files.disk();
    }

    /** Returns the files that now hold the damaged bytes. */
    public static List<Path> repair(OpenFiles files, RepairPlan plan, Clock clock) throws IOException {
        LogCheck check = plan.check;
        var repair = new LogRepair(files, check.folder);
        // The indexes are the evidence for the markers, so every marker is stored before any index is rebuilt.
        var baseOffsets = new TreeSet<>(check.segmentChecks.keySet());
        for (long baseOffset :
                check.lostRanges.stream().map(LostRange::segment).distinct().toList()) {
            if (repair.rewrite(baseOffset, plan)) {
                baseOffsets.add(baseOffset);
            }
        }
        files.disk().syncFolder(check.folder);
        var segments = new ArrayList<SegmentSummary>();
        var producers = new ProducerStates();
        for (long baseOffset : baseOffsets) {
            segments.add(repair.reindex(baseOffset, producers, clock.wallMs()));
        }
        if (check.hasDamagedCatalog) {
            repair.moveAside(check.folder.resolve(RemoteCatalog.FILE_NAME));
        }
        Checkpoint old = check.checkpoint;
        // Consumers may have seen offsets that are now lost, so those are never given out again.
        long endOffset = old == null ? 0 : old.recoveryPoint();
        long reachableEnd = segments.isEmpty() ? -1 : segments.get(0).baseOffset();
        for (SegmentSummary segment : segments) {
            endOffset = Math.max(endOffset, segment.nextOffset());
            reachableEnd = segment.sizeBytes() > 0 ? segment.nextOffset() : reachableEnd;
        }
        if (reachableEnd < endOffset) {
            SegmentSummary shell = repair.endAt(endOffset, clock.wallMs());
            segments.removeIf(empty -> empty.baseOffset() == shell.baseOffset());
            segments.add(shell);
            segments.sort(Comparator.comparingLong(SegmentSummary::baseOffset));
        }
        producers.restore(old == null ? List.of() : old.producers());
        files.disk().syncFolder(check.folder);
        new Checkpoint(
                        old == null ? Uuid.ZERO : old.topicId(),
                        old == null ? 0 : old.startOffset(),
                        CleanerProgress.NOT_BEGUN,
                        segments,
                        producers.copy())
                .write(files.disk(), check.folder);
        return repair.setAside;
    }

    /** A segment of one empty batch at the last lost offset, so that a consumer can still reach the end. */
    private SegmentSummary endAt(long endOffset, long nowMs) throws IOException {
        Segment segment = Segment.create(files, folder, Math.max(0, endOffset - 1), "");
        try {
            if (endOffset > 0) {
                segment.append(
                        new BatchBuilder(endOffset - 1, Compression.NONE.atDefaultLevel()).build(),
                        DEFAULT_INDEX_INTERVAL_BYTES,
                        nowMs);
            }
            segment.file().sync();
            return segment.summary();
        } finally {
            files.close(segment.allFiles());
        }
    }

    /** Cuts the damaged bytes out of a segment and puts the plan's markers there. Returns whether it had anything to do. */
    private boolean rewrite(long baseOffset, RepairPlan plan) throws IOException {
        List<LostRange> ranges = plan.check.lostRanges.stream()
                .filter(range -> range.segment() == baseOffset)
                .toList();
        if (ranges.stream()
                .allMatch(range ->
                        range.start() == range.end() && plan.markersIn(range).isEmpty())) {
            return false;
        }
        Path path = SegmentFile.LOG.in(folder, baseOffset);
        SharedFile source = files.refer(path);
        Path repaired = path.resolveSibling(path.getFileName() + WholeFiles.TEMPORARY_SUFFIX);
        try (DiskFile target = disk.create(repaired)) {
            long copiedTo = 0;
            long writtenBytes = 0;
            for (LostRange range : ranges) {
                WholeFiles.copy(source, copiedTo, range.start(), target, writtenBytes);
                writtenBytes += range.start() - copiedTo;
                copiedTo = range.end();
                if (range.end() > range.start()) {
                    keep(source, range);
                }
                for (RecordBatch marker : plan.markersIn(range)) {
                    target.write(marker.bytes(), writtenBytes);
                    writtenBytes += marker.sizeBytes();
                }
            }
            WholeFiles.copy(source, copiedTo, disk.exists(path) ? disk.sizeBytes(path) : 0, target, writtenBytes);
            target.sync();
        } finally {
            files.close(List.of(source));
        }
        disk.syncFolder(folder);
        disk.rename(repaired, path);
        return true;
    }

    private void moveAside(Path file) throws IOException {
        Path aside = WholeFiles.unusedName(disk, file, SET_ASIDE_SUFFIX);
        disk.rename(file, aside);
        setAside.add(aside);
    }

    private void keep(SharedFile source, LostRange hole) throws IOException {
        Path aside = WholeFiles.unusedName(disk, source.path(), SET_ASIDE_SUFFIX);
        try (DiskFile copy = disk.create(aside)) {
            WholeFiles.copy(source, hole.start(), hole.end(), copy, 0);
            copy.sync();
        }
        setAside.add(aside);
    }

    private SegmentSummary reindex(long baseOffset, ProducerStates producers, long nowMs) throws IOException {
        Segment segment = Segment.unindexed(files, folder, baseOffset);
        try {
            int sizeBytes = Math.toIntExact(disk.sizeBytes(segment.file().path()));
            segment.reindex(sizeBytes, DEFAULT_INDEX_INTERVAL_BYTES, nowMs, header -> producers.admit(header, nowMs));
            segment.file().sync();
            return segment.summary();
        } finally {
            files.close(segment.allFiles());
        }
    }
}
