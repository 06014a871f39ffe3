package io.brooklet.server.network;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    private boolean broken;

    /** Takes the place of a request that cannot be framed. Nothing follows it. */
    record BadFrame(String problem) {}

    FrameDecoder(int maxRequestBytes) {
        this.maxRequestBytes = maxRequestBytes;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (broken) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= Integer.BYTES) {
            int sizeBytes = in.getInt(in.readerIndex());
            if (sizeBytes < 0 || sizeBytes > maxRequestBytes) {
                broken = true;
                out.add(new BadFrame(explain(
                        sizeBytes, in.readCharSequence(Integer.BYTES, UTF_8).toString())));
            } else if (in.readableBytes() - Integer.BYTES >= sizeBytes) {
                out.add(in.skipBytes(Integer.BYTES).readRetainedSlice(sizeBytes));
            }
        }
    }

    private String explain(int sizeBytes, String asText) {
        if (sizeBytes >>> Short.SIZE == TLS_HANDSHAKE) {
            return "it speaks TLS, and this listener is PLAINTEXT";
        }
        if (HTTP_STARTS.contains(asText)) {
            return "it speaks HTTP, and this is the port for Kafka clients";
        }
        return "it announced a request of " + sizeBytes + " bytes, and socket.request.max.bytes is " + maxRequestBytes;
    }
}
