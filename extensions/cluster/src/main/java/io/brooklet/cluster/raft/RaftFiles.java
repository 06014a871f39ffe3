package io.brooklet.cluster.raft;

import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.util.SizeInBytes;

/** What Brooklet does to Ratis's files, before Ratis opens them. */
final class RaftFiles {
    private RaftFiles() {}

    /**
     * After logs have been copied from another node, the Raft log ends before the mark, or has a deposed leader's entry there.
     * Raft says to drop such a log. The newest files go first, so that a crash leaves one that is dropped again.
     */
    static void dropLogUnlessItContinues(RaftStorage storage, TermIndex mark, Disk disk) throws IOException {
        var newestFirst = new ArrayList<>(LogSegmentPath.getLogSegmentPaths(storage));
        Collections.reverse(newestFirst);
        for (LogSegmentPath segment : newestFirst) {
            var atOrBelow = new AtomicReference<TermIndex>();
            LogSegment.readSegmentFile(
                    segment.getPath().toFile(),
                    segment.getStartEnd(),
                    SizeInBytes.valueOf(Tuning.MAX_APPEND_BYTES),
                    RaftServerConfigKeys.Log.CorruptionPolicy.EXCEPTION,
                    null,
                    entry -> {
                        if (entry.getIndex() <= mark.getIndex()) {
                            atOrBelow.set(TermIndex.valueOf(entry));
                        }
                    });
            if (mark.equals(atOrBelow.get())) {
                return;
            }
            if (atOrBelow.get() != null) {
                for (LogSegmentPath doomed : newestFirst) {
                    disk.delete(doomed.getPath());
                }
                disk.syncFolder(storage.getStorageDir().getCurrentDir().toPath());
                return;
            }
        }
    }
}
