package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.remote.ChecksummedFrame;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A log's recovery checkpoint: its synced segments, log start offset, cleaner progress and producer state. The file
 * holds a version, these fields, and a CRC-32C of all before it.
 *
 * @param segments never empty; the last one ends at the recovery point
 * @param producers as they were at the recovery point
 */
public record Checkpoint(
        Uuid topicId,
        long startOffset,
        CleanerProgress cleaning,
        List<SegmentSummary> segments,
        List<ProducerState> producers) {
    public static final String FILE_NAME = "brooklet.checkpoint";

    private static final short VERSION = 1;

    public long recoveryPoint() {
        return segments.get(segments.size() - 1).nextOffset();
    }

    /** Whether writing this one after the other would add nothing. */
    boolean describesSameAs(Checkpoint other) {
        return topicId.equals(other.topicId)
                && startOffset == other.startOffset
                && cleaning.equals(other.cleaning)
                && producers.size() == other.producers.size()
                && segments.equals(other.segments);
    }

    /** Reads a folder's checkpoint, or returns null if it has none. */
    public static @Nullable Checkpoint read(Disk disk, Path folder) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        if (!disk.exists(file)) {
            return null;
        }
        ByteBuffer bytes = WholeFiles.read(disk, file);
        int bodyBytes = bytes.limit() - Integer.BYTES;
        if (bodyBytes < Short.BYTES
                || bytes.getInt(bodyBytes) != ChecksummedFrame.checksum(bytes.slice(0, bodyBytes))) {
            throw new DamageException(file, 0, "it does not match its checksum");
        }
        var in = new WireReader(bytes);
        short version = in.int16();
        if (version != VERSION) {
            throw new IOException(file + " has version " + version + ", which needs a newer Brooklet");
        }
        try {
            Checkpoint checkpoint = readFields(in);
            if (in.remaining() != Integer.BYTES) {
                throw new MalformedException("its fields do not end at its checksum");
            }
            if (!checkpoint.isPossible()) {
                throw new MalformedException("no log could have its offsets and sizes");
            }
            return checkpoint;
        } catch (MalformedException e) {
            throw new DamageException(file, 0, "it cannot be read: " + e.getMessage());
        }
    }

    public void write(Disk disk, Path folder) throws IOException {
        var out = new WireWriter();
        out.int16(VERSION);
        writeFields(out);
        out.int32(ChecksummedFrame.checksum(out.written()));
        WholeFiles.replace(disk, folder.resolve(FILE_NAME), out.written());
    }

    public static Checkpoint readFields(WireReader in) {
        return new Checkpoint(
                in.uuid(),
                in.int64(),
                CleanerProgress.read(in),
                ChecksummedFrame.readList(in, SegmentSummary::read),
                ChecksummedFrame.readList(in, ProducerState::read));
    }

    public void writeFields(WireWriter out) {
        out.uuid(topicId);
        out.int64(startOffset);
        cleaning.write(out);
        ChecksummedFrame.writeList(out, segments, SegmentSummary::write);
        ChecksummedFrame.writeList(out, producers, ProducerState::write);
    }

    private boolean isPossible() {
        long nextOffset = 0;
        for (SegmentSummary segment : segments) {
            if (!segment.isPossible() || segment.baseOffset() < nextOffset) {
                return false;
            }
            nextOffset = segment.nextOffset();
        }
        return !segments.isEmpty() && startOffset >= 0 && startOffset <= nextOffset;
    }
}
