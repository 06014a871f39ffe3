package io.brooklet.server.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.server.security.Session;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Set;

/** Cuts the byte stream into requests. Memory grows with the bytes that arrive, never with the size that is announced. */
final class FrameDecoder extends ByteToMessageDecoder {
    private static final int TLS_HANDSHAKE = 0x1603;
    private static final Set<String> HTTP_STARTS = Set.of("GET ", "POST", "HEAD", "PUT ");

    private final int maxRequestBytes;
    private final RequestMemory memory;
    private final RequestMemory.Account account;
    private final Session session;
    private long unframedBytes;
    private boolean broken;

    /** Takes the place of a request that cannot be framed. Nothing follows it. */
    record BadFrame(String problem) {}

    /** It charges the account with all that arrives. Whoever is done with a frame must give its bytes back. */
    FrameDecoder(int maxRequestBytes, RequestMemory memory, RequestMemory.Account account, Session session) {
        this.maxRequestBytes = maxRequestBytes;
        this.memory = memory;
        this.account = account;
        this.session = session;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
        charge(((ByteBuf) bytes).readableBytes());
        super.channelRead(context, bytes);
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext context) {
        charge(-unframedBytes);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (broken) {
            charge(-in.readableBytes());
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= Integer.BYTES) {
            int sizeBytes = in.getInt(in.readerIndex());
            if (sizeBytes < 0
                    || sizeBytes > Math.min(Math.min(maxRequestBytes, memory.maxBytes()), session.maxRequestBytes())) {
                broken = true;
                out.add(new BadFrame(explain(
                        sizeBytes, in.readCharSequence(Integer.BYTES, UTF_8).toString())));
            } else if (in.readableBytes() - Integer.BYTES >= sizeBytes) {
                unframedBytes -= Integer.BYTES + sizeBytes;
                out.add(in.skipBytes(Integer.BYTES).readRetainedSlice(sizeBytes));
            }
        }
    }

    private void charge(long bytes) {
        unframedBytes += bytes;
        account.add(bytes);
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
