package io.brooklet.broker.network;

import io.brooklet.wire.Records;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.FileRegion;
import io.netty.util.AbstractReferenceCounted;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/**
 * A Netty file region that sends record batches from a segment with zero copy. Netty's own region would close the file
 * afterwards.
 */
final class RecordsRegion extends AbstractReferenceCounted implements FileRegion {
    private final Records.InFile records;
    private long transferred;

    RecordsRegion(Records.InFile records) {
        this.records = records;
    }

    @Override
    public long transferTo(WritableByteChannel target, long position) throws IOException {
        long sent = records.transferTo(target, position);
        transferred += sent;
        return sent;
    }

    /** Copies the next bytes instead of sending them. */
    ByteBuf nextPiece(ByteBufAllocator allocator, int maxBytes) throws IOException {
        int sizeBytes = (int) Math.min(maxBytes, count() - transferred);
        ByteBuf piece = allocator.heapBuffer(sizeBytes);
        try {
            records.copyTo(piece.nioBuffer(0, sizeBytes), (int) transferred);
        } catch (IOException | RuntimeException e) {
            piece.release();
            throw e;
        }
        transferred += sizeBytes;
        return piece.writerIndex(sizeBytes);
    }

    @Override
    public long position() {
        return 0;
    }

    @Override
    public long count() {
        return records.sizeBytes();
    }

    @Override
    public long transferred() {
        return transferred;
    }

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public long transfered() {
        return transferred;
    }

    @Override
    protected void deallocate() {
        records.release();
    }

    @Override
    public FileRegion retain() {
        return retain(1);
    }

    @Override
    public FileRegion retain(int increment) {
        super.retain(increment);
        return this;
    }

    @Override
    public FileRegion touch() {
        return this;
    }

    @Override
    public FileRegion touch(Object hint) {
        return this;
    }
}
