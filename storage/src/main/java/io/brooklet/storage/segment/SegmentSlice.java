package io.brooklet.storage.segment;

import io.brooklet.wire.Records;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Whole batches in a segment's file. The file is kept for the slice until it is released. */
public final class SegmentSlice implements Records.InFile, AutoCloseable {
    private final Segment segment;
    private final int start;
    private final int end;

    SegmentSlice(Segment segment, int start, int end) {
        this.segment = segment;
        this.start = start;
        this.end = end;
        segment.readers().enter();
    }

    @Override
    public int sizeBytes() {
        return end - start;
    }

    @Override
    public long transferTo(WritableByteChannel target, long skipBytes) throws IOException {
        return segment.file().transferTo(start + skipBytes, sizeBytes() - skipBytes, target);
    }

    @Override
    public void copyTo(ByteBuffer target, int skipBytes) throws IOException {
        segment.file().readFully(target.slice(), start + skipBytes);
        target.position(target.limit());
    }

    public BatchScanner scan(int readAheadBytes) {
        return new BatchScanner(segment.file(), start, end, readAheadBytes);
    }

    @Override
    public void release() {
        segment.readers().leave();
    }

    @Override
    public void close() {
        release();
    }
}
