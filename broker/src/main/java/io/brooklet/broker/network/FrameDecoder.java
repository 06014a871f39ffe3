package io.brooklet.broker.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.broker.security.AuthenticationSession;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts the byte stream into requests. Memory grows with the bytes that arrive, never with the size that is announced. */
final class FrameDecoder extends ChannelInboundHandlerAdapter {
    private static final int TLS_HANDSHAKE = 0x1603;
    private static final int SLACK_BYTES = 2 * 1024;
    private static final Set<String> HTTP_STARTS = Set.of("GET ", "POST", "HEAD", "PUT ");

    private final int maxRequestBytes;
    private final MemoryBudget memory;
    private final MemoryBudget.Account account;
    private final AuthenticationSession session;
    private ByteBuf unframed = Unpooled.EMPTY_BUFFER;
    private boolean broken;

    /** Takes the place of a request that cannot be framed. Nothing follows it. */
    record BadFrame(String problem) {}

    /** It charges the account with all that arrives. Whoever is done with a frame must give its bytes back. */
    FrameDecoder(
            int maxRequestBytes, MemoryBudget memory, MemoryBudget.Account account, AuthenticationSession session) {
        this.maxRequestBytes = maxRequestBytes;
        this.memory = memory;
        this.account = account;
        this.session = session;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        var bytes = (ByteBuf) message;
        if (broken) {
            bytes.release();
            return;
        }
        int sizeBytes = bytes.readableBytes();
        unframed = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(context.alloc(), unframed, bytes);
        account.add(sizeBytes);
        for (Object frame = nextFrame(); frame != null; frame = nextFrame()) {
            context.fireChannelRead(frame);
        }
        if (!unframed.isReadable()) {
            replaceUnframed(Unpooled.EMPTY_BUFFER);
        }
    }

    /** One byte of the next request must not keep the buffer that a large one came in. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (unframed.capacity() > 2L * unframed.readableBytes() + SLACK_BYTES) {
            replaceUnframed(context.alloc().ioBuffer(unframed.readableBytes()).writeBytes(unframed));
        }
        context.fireChannelReadComplete();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        discardInput();
        context.fireChannelInactive();
    }

    /** Lets go of the unfinished request, and of whatever comes later. */
    void discardInput() {
        int sizeBytes = unframed.readableBytes();
        broken = true;
        replaceUnframed(Unpooled.EMPTY_BUFFER);
        account.add(-sizeBytes);
    }

    private @Nullable Object nextFrame() {
        if (unframed.readableBytes() < Integer.BYTES) {
            return null;
        }
        int sizeBytes = unframed.getInt(unframed.readerIndex());
        if (sizeBytes < 0
                || sizeBytes > Math.min(maxRequestBytes, session.maxRequestBytes())
                || (long) Integer.BYTES + sizeBytes > memory.maxBytes()) {
            var bad = new BadFrame(explain(sizeBytes, unframed.toString(unframed.readerIndex(), Integer.BYTES, UTF_8)));
            discardInput();
            return bad;
        }
        return unframed.readableBytes() - Integer.BYTES < sizeBytes
                ? null
                : unframed.skipBytes(Integer.BYTES).readRetainedSlice(sizeBytes);
    }

    private void replaceUnframed(ByteBuf next) {
        unframed.release();
        unframed = next;
    }

    private String explain(int sizeBytes, String asText) {
        if (sizeBytes >>> Short.SIZE == TLS_HANDSHAKE) {
            return "it speaks TLS, and this listener does not";
        }
        if (HTTP_STARTS.contains(asText)) {
            return "it speaks HTTP, and this is the port for Kafka clients";
        }
        String announced = "it announced a request of " + sizeBytes + " bytes";
        if (sizeBytes < 0 || sizeBytes > maxRequestBytes) {
            return announced + ", and socket.request.max.bytes is " + maxRequestBytes;
        }
        return sizeBytes > session.maxRequestBytes()
                ? announced + " before authenticating, and sasl.server.max.receive.size is " + session.maxRequestBytes()
                : announced + ", and queued.max.request.bytes, which follows the heap unless it is set, is "
                        + memory.maxBytes();
    }
}
