package io.brooklet.cluster.raft;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedOutputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;
import org.apache.ratis.thirdparty.com.google.protobuf.WireFormat;
import org.apache.ratis.util.SizeInBytes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Recovers the Raft log's segment files before Ratis opens them: truncates a torn write, or drops a stale log. */
record RaftFiles(RaftStorage storage, Disk disk) {
    private static final Logger LOG = LoggerFactory.getLogger(RaftFiles.class);
    static final String OPEN_PREFIX = "log_inprogress_";

    /** {@code checkpoint} has the index -1 if there is none. */
    void prepare(TermIndex checkpoint) throws IOException {
        List<LogSegmentPath> segments = LogSegmentPath.getLogSegmentPaths(storage);
        if (!segments.isEmpty() && nameOf(segments.get(segments.size() - 1)).startsWith(OPEN_PREFIX)) {
            cutTornTail(segments.get(segments.size() - 1), checkpoint);
        }
        dropLogUnlessItContinues(checkpoint);
    }

    /**
     * Ratis preallocates its file with zeros, and treats a write torn by a crash as corruption. Such a write was never
     * acknowledged, so it is truncated. A bad entry that is complete, or at or below the checkpoint, may have been. Ratis
     * itself would drop, with no error, all that follows a length which points beyond the file's end.
     */
    private void cutTornTail(LogSegmentPath segment, TermIndex checkpoint) throws IOException {
        var soundBytes = new AtomicInteger(SegmentedRaftLogFormat.getHeaderLength());
        long firstIndex = Long.parseLong(nameOf(segment).substring(OPEN_PREFIX.length()));
        var lastIndex = new AtomicLong(firstIndex - 1);
        Exception failure = null;
        try {
            read(segment, entry -> {
                soundBytes.addAndGet(Math.toIntExact(framed(entry.getSerializedSize())));
                lastIndex.set(entry.getIndex());
            });
        } catch (IOException | IllegalStateException e) {
            failure = e;
        }
        byte[] tail = writtenAfter(segment.getPath(), soundBytes.get());
        if (failure == null && tail.length == 0) {
            return;
        }
        if (lastIndex.get() < checkpoint.getIndex() || !isCutShort(tail)) {
            throw new IOException(nameOf(segment) + " is damaged at byte " + soundBytes, failure);
        }
        LOG.warn("Cutting {} at byte {}, after its last whole entry.", segment.getPath(), soundBytes);
        if (lastIndex.get() < firstIndex) {
            disk.delete(segment.getPath());
            return;
        }
        try (DiskFile file = disk.open(segment.getPath())) {
            file.truncate(soundBytes.get());
            file.sync();
        }
    }

    /** The bytes from the position on, without the zeros at the end. */
    private static byte[] writtenAfter(Path file, int position) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int end = bytes.length;
        while (end > position && bytes[end - 1] == 0) {
            end--;
        }
        return end > position ? Arrays.copyOfRange(bytes, position, end) : new byte[0];
    }

    /**
     * Whether the bytes are only the beginning of an entry, which is a length, a body and a checksum. The body is a term, an
     * index and one field with a length of its own. The two lengths disagree if either is damaged.
     */
    private static boolean isCutShort(byte[] written) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(written);
        try {
            int bodyBytes = in.readUInt32();
            int bodyStart = in.getTotalBytesRead();
            int tag = in.readRawByte();
            for (int number : List.of(LogEntryProto.TERM_FIELD_NUMBER, LogEntryProto.INDEX_FIELD_NUMBER)) {
                if (WireFormat.getTagFieldNumber(tag) == number) {
                    in.readRawVarint64();
                    tag = in.readRawByte();
                }
            }
            return WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
                    && in.readUInt32() == bodyBytes - (in.getTotalBytesRead() - bodyStart)
                    && written.length < framed(bodyBytes);
        } catch (InvalidProtocolBufferException endedOrMalformed) {
            return in.isAtEnd();
        }
    }

    private static long framed(int bodyBytes) {
        return (long) CodedOutputStream.computeUInt32SizeNoTag(bodyBytes) + bodyBytes + Integer.BYTES;
    }

    /**
     * After a snapshot is installed, the Raft log ends before the checkpoint or has a deposed leader's entry there, and
     * Raft requires dropping it. The newest files go first, so that a crash leaves a log that is dropped again.
     */
    private void dropLogUnlessItContinues(TermIndex checkpoint) throws IOException {
        var newestFirst =
                new ArrayList<>(checkpoint.getIndex() < 0 ? List.of() : LogSegmentPath.getLogSegmentPaths(storage));
        Collections.reverse(newestFirst);
        var atOrBelow = new AtomicReference<TermIndex>();
        for (int i = 0; i < newestFirst.size() && atOrBelow.get() == null; i++) {
            read(newestFirst.get(i), entry -> {
                if (entry.getIndex() <= checkpoint.getIndex()) {
                    atOrBelow.set(TermIndex.valueOf(entry));
                }
            });
        }
        if (atOrBelow.get() != null && !checkpoint.equals(atOrBelow.get())) {
            for (LogSegmentPath stale : newestFirst) {
                disk.delete(stale.getPath());
            }
            disk.syncFolder(storage.getStorageDir().getCurrentDir().toPath());
        }
    }

    private static String nameOf(LogSegmentPath segment) {
        return segment.getPath().toFile().getName();
    }

    private static void read(LogSegmentPath segment, Consumer<LogEntryProto> visitor) throws IOException {
        LogSegment.readSegmentFile(
                segment.getPath().toFile(),
                segment.getStartEnd(),
                SizeInBytes.valueOf(RatisSettings.MAX_APPEND_BYTES),
                RaftServerConfigKeys.Log.CorruptionPolicy.EXCEPTION,
                null,
                visitor);
    }
}
