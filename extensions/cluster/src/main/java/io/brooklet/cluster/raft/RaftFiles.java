package io.brooklet.cluster.raft;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogFormat;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedOutputStream;
import org.apache.ratis.util.SizeInBytes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What Brooklet does to Ratis's files, before Ratis opens them. */
record RaftFiles(RaftStorage storage, Disk disk) {
    private static final Logger LOG = LoggerFactory.getLogger(RaftFiles.class);

    /** {@code mark} has the index -1 if there is none. */
    void prepare(TermIndex mark) throws IOException {
        List<LogSegmentPath> segments = LogSegmentPath.getLogSegmentPaths(storage);
        if (!segments.isEmpty()
                && segments.get(segments.size() - 1).getPath().toString().contains("inprogress")) {
            cutTornTail(segments.get(segments.size() - 1), mark);
        }
        dropLogUnlessItContinues(mark);
    }

    /**
     * Ratis fills its file with zeros before it writes, and then takes a write that a crash cut short for damage. No such write
     * has been acknowledged. Damage at or below the mark was synced, so it is no torn tail.
     */
    private void cutTornTail(LogSegmentPath segment, TermIndex mark) throws IOException {
        var soundBytes = new AtomicLong(SegmentedRaftLogFormat.getHeaderLength());
        var lastIndex = new AtomicLong(Long.MAX_VALUE);
        try {
            read(segment, entry -> {
                int sizeBytes = entry.getSerializedSize();
                soundBytes.addAndGet(
                        (long) CodedOutputStream.computeUInt32SizeNoTag(sizeBytes) + sizeBytes + Integer.BYTES);
                lastIndex.set(entry.getIndex());
            });
        } catch (FileSystemException | FileNotFoundException couldNotOpen) {
            throw couldNotOpen;
        } catch (IOException | IllegalStateException torn) {
            if (lastIndex.get() < mark.getIndex()) {
                throw torn;
            }
            LOG.warn("Cutting {} at byte {}, after its last whole entry.", segment.getPath(), soundBytes);
            if (lastIndex.get() == Long.MAX_VALUE) {
                disk.delete(segment.getPath());
                return;
            }
            try (DiskFile file = disk.open(segment.getPath())) {
                file.truncate(soundBytes.get());
                file.sync();
            }
        }
    }

    /**
     * After logs have been copied from another node, the Raft log ends before the mark, or has a deposed leader's entry there.
     * Raft says to drop such a log. The newest files go first, so that a crash leaves one that is dropped again.
     */
    private void dropLogUnlessItContinues(TermIndex mark) throws IOException {
        var newestFirst = new ArrayList<>(mark.getIndex() < 0 ? List.of() : LogSegmentPath.getLogSegmentPaths(storage));
        Collections.reverse(newestFirst);
        var atOrBelow = new AtomicReference<TermIndex>();
        for (int i = 0; i < newestFirst.size() && atOrBelow.get() == null; i++) {
            read(newestFirst.get(i), entry -> {
                if (entry.getIndex() <= mark.getIndex()) {
                    atOrBelow.set(TermIndex.valueOf(entry));
                }
            });
        }
        if (atOrBelow.get() != null && !mark.equals(atOrBelow.get())) {
            for (LogSegmentPath doomed : newestFirst) {
                disk.delete(doomed.getPath());
            }
            disk.syncFolder(storage.getStorageDir().getCurrentDir().toPath());
        }
    }

    private static void read(LogSegmentPath segment, Consumer<LogEntryProto> visitor) throws IOException {
        LogSegment.readSegmentFile(
                segment.getPath().toFile(),
                segment.getStartEnd(),
                SizeInBytes.valueOf(Tuning.MAX_APPEND_BYTES),
                RaftServerConfigKeys.Log.CorruptionPolicy.EXCEPTION,
                null,
                visitor);
    }
}
