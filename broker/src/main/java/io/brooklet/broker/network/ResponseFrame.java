package io.brooklet.broker.network;

import io.brooklet.wire.Records;
import io.brooklet.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultMessageSizeEstimator;
import io.netty.channel.FileRegion;
import io.netty.channel.MessageSizeEstimator;
import io.netty.util.ReferenceCounted;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Turns an encoded response into the buffers and file regions that are written to the socket. */
final class ResponseFrame {
    /** Netty counts a file region as empty. Counting its bytes makes a slow reader of files unwritable too. */
    static final MessageSizeEstimator SIZES = () -> {
        MessageSizeEstimator.Handle others = DefaultMessageSizeEstimator.DEFAULT.newHandle();
        return message -> message instanceof FileRegion region ? (int) region.count() : others.size(message);
    };

    /** Below this size a copy is cheaper than the two more system calls that a region takes. */
    private static final int MAX_COPIED_SLICE_BYTES = 8 * 1024;

    private static final int MAX_COPIED_BYTES = 1024 * 1024;

    private ResponseFrame() {}

    /** Takes over the response's file slices. They are released with the parts, or at once if this fails. */
    static List<ReferenceCounted> partsOf(WireWriter reply, ByteBufAllocator allocator) throws IOException {
        var parts = new ArrayList<ReferenceCounted>();
        Deque<WireWriter.Splice> splices = new ArrayDeque<>(reply.splices());
        int sizeBytes = reply.sizeBytes();
        try {
            ByteBuffer encoded = reply.written();
            ByteBuf buffer = startPart(
                            parts, allocator, Math.min(sizeBytes, reply.writtenBytes() + MAX_COPIED_SLICE_BYTES))
                    .writeInt(sizeBytes);
            long copiedBytes = 0;
            for (; !splices.isEmpty(); splices.remove()) {
                Records records = splices.element().records();
                buffer.writeBytes(encoded.limit(splices.element().position()));
                if (records instanceof Records.InFile file
                        && (file.sizeBytes() > MAX_COPIED_SLICE_BYTES || copiedBytes > MAX_COPIED_BYTES)) {
                    buffer = allocator.ioBuffer();
                    parts.add(new RecordsRegion(file));
                    parts.add(buffer);
                } else {
                    copiedBytes += records.sizeBytes();
                    copy(records, buffer);
                }
            }
            buffer.writeBytes(encoded.limit(encoded.capacity()));
            return parts;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            parts.forEach(ReferenceCounted::release);
            splices.forEach(WireWriter.Splice::discard);
            throw e;
        }
    }

    private static ByteBuf startPart(List<ReferenceCounted> parts, ByteBufAllocator allocator, int sizeBytes) {
        ByteBuf buffer = allocator.ioBuffer(Integer.BYTES + sizeBytes);
        parts.add(buffer);
        return buffer;
    }

    private static void copy(Records records, ByteBuf target) throws IOException {
        if (records instanceof Records.InFile file) {
            target.ensureWritable(file.sizeBytes());
            file.copyTo(target.nioBuffer(target.writerIndex(), file.sizeBytes()), 0);
            target.writerIndex(target.writerIndex() + file.sizeBytes());
            file.release();
        } else {
            target.writeBytes(((Records.InMemory) records).buffer().duplicate());
        }
    }
}
