package io.brooklet.storage.verify;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.Leftovers;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What reading all of one log found. It changes nothing. */
public final class LogCheck {
    final Path folder;
    final NavigableMap<Long, SegmentSurvey> surveys = new TreeMap<>();

    @Nullable
    Checkpoint checkpoint;

    boolean hasDamagedCatalog;

    private final OpenFiles files;
    private final Disk disk;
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
        return check;
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    /** Why the log could not be judged, or null if it was. */
    public @Nullable String notCheckedBecause() {
        return notCheckedBecause;
    }

    public long recordCount() {
        return surveys.values().stream().mapToLong(survey -> survey.records).sum();
    }

    private void run() throws IOException {
        try {
            checkpoint = Checkpoint.read(disk, folder);
        } catch (DamageException e) {
            problems.add(new Problem(
                    folder.resolve(Checkpoint.FILE_NAME),
                    e.problem() + ", so records that DeleteRecords hid may show again after a repair"));
        }
        long uploadedOffset = uploadedOffset();
        List<String> names = disk.list(folder);
        if (checkpoint != null && Leftovers.hasUnfinishedSwap(names, checkpoint)) {
            notCheckedBecause = "a crash interrupted its compaction, which the next start finishes";
            return;
        }
        NavigableSet<Long> baseOffsets = SegmentFile.LOG.offsetsAmong(names);
        var synced = new TreeMap<Long, SegmentSummary>();
        if (checkpoint != null) {
            checkpoint.segments().forEach(summary -> synced.put(summary.baseOffset(), summary));
            compareSegments(baseOffsets, synced, checkpoint, Math.max(checkpoint.startOffset(), uploadedOffset));
        }
        for (long baseOffset : baseOffsets) {
            if (!synced.containsKey(baseOffset) && isOfAnOlderFormat(baseOffset)) {
                notCheckedBecause = "it has segments of an older message format, which the next start converts";
                problems.clear();
                return;
            }
            survey(synced.getOrDefault(baseOffset, SegmentSummary.empty(baseOffset)), baseOffsets.higher(baseOffset));
        }
    }

    private long uploadedOffset() throws IOException {
        try {
            RemoteCatalog catalog = RemoteCatalog.read(disk, folder);
            return catalog == null ? 0 : catalog.endOffset();
        } catch (DamageException e) {
            hasDamagedCatalog = true;
            problems.add(
                    new Problem(
                            folder.resolve(RemoteCatalog.FILE_NAME),
                            e.problem()
                                    + "; take the one that brooklet rebuild makes, since a repair leaves the log without its remote segments"));
            return 0;
        }
    }

    /** A segment that lies wholly below the needed offset may be gone. */
    private void compareSegments(
            NavigableSet<Long> present,
            NavigableMap<Long, SegmentSummary> synced,
            Checkpoint stored,
            long neededOffset) {
        for (SegmentSummary summary : synced.values()) {
            long base = summary.baseOffset();
            if (!present.contains(base)
                    && (present.isEmpty() || present.first() < base || summary.nextOffset() > neededOffset)) {
                problems.add(new Problem(
                        SegmentFile.LOG.in(folder, base),
                        "the file is missing; it held " + offsets(base, summary.nextOffset())));
            }
        }
        for (long base : present.headSet(stored.recoveryPoint())) {
            if (!synced.containsKey(base)) {
                problems.add(
                        new Problem(SegmentFile.LOG.in(folder, base), "the checkpoint does not list this segment"));
            }
        }
    }

    private void survey(SegmentSummary synced, @Nullable Long nextBaseOffset) throws IOException {
        Path path = SegmentFile.LOG.in(folder, synced.baseOffset());
        int sizeBytes = (int) Math.min(Integer.MAX_VALUE, disk.sizeBytes(path));
        SharedFile file = files.refer(path);
        var survey = new SegmentSurvey(file, sizeBytes, synced, requireNonNullElse(nextBaseOffset, Long.MAX_VALUE));
        var indexes = new IndexCheck(disk, folder, synced);
        try {
            survey.run(indexes::visit);
        } finally {
            files.close(List.of(file));
        }
        surveys.put(synced.baseOffset(), survey);
        long knownEnd =
                (synced.sizeBytes() >= sizeBytes || nextBaseOffset == null) ? synced.nextOffset() : nextBaseOffset;
        for (SegmentSurvey.Hole hole : survey.holes) {
            String held = offsets(hole.firstOffset(), hole.endOffset() >= 0 ? hole.endOffset() : knownEnd);
            problems.add(new Problem(
                    path,
                    "%d bytes at position %d are damaged (%s); they held %s"
                            .formatted(hole.end() - hole.start(), hole.start(), hole.problem(), held)));
        }
        if (survey.holes.isEmpty() && sizeBytes < synced.sizeBytes()) {
            problems.add(new Problem(
                    path,
                    "the file is cut short at position " + sizeBytes + "; the rest held "
                            + offsets(survey.nextOffset, synced.nextOffset())));
        } else if (survey.holes.isEmpty()) {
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

    private static String offsets(long first, long end) {
        if (end <= first) {
            return "offsets from " + first + " on, if any";
        }
        return end == first + 1 ? "offset " + first : "offsets " + first + " to " + (end - 1);
    }
}
