package io.brooklet.broker.network;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns file regions into buffers, which TLS needs. It reads a piece at a time, and only while the client keeps up. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails comes back as a channel event.
final class RegionCopier extends ChannelDuplexHandler {
    private static final Logger LOG = LoggerFactory.getLogger(RegionCopier.class);
    private static final int PIECE_BYTES = 64 * 1024;

    private final Deque<Write> waiting = new ArrayDeque<>();
    private final MemoryBudget.Account replies;
    private boolean draining;

    private record Write(Object message, ChannelPromise promise) {}

    RegionCopier(MemoryBudget.Account replies) {
        this.replies = replies;
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        waiting.add(new Write(message, promise));
        drain(context);
    }

    /**
     * The handlers behind this one are told that the channel is writable only if it still is after the queued writes.
     */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            context.executor().execute(() -> {
                drain(context);
                context.flush();
                context.fireChannelWritabilityChanged();
            });
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        drain(context);
        context.fireChannelInactive();
    }

    private void drain(ChannelHandlerContext context) {
        if (draining) {
            return;
        }
        draining = true;
        try {
            while (!waiting.isEmpty()
                    && (context.channel().isWritable() || !context.channel().isActive())) {
                writeOldest(context);
            }
        } catch (IOException e) {
            LOG.warn(
                    "Closed the connection from {}, because its reply could not be read from the disk ({}).",
                    context.channel().remoteAddress(),
                    e.toString());
            context.close();
        } finally {
            draining = false;
        }
    }

    private void writeOldest(ChannelHandlerContext context) throws IOException {
        Write oldest = waiting.element();
        if (!context.channel().isActive()) {
            ReferenceCountUtil.release(waiting.remove().message);
            oldest.promise.tryFailure(new ClosedChannelException());
        } else if (oldest.message instanceof RecordsRegion region) {
            ByteBuf piece = region.nextPiece(context.alloc(), PIECE_BYTES);
            boolean last = region.transferred() == region.count();
            if (last) {
                waiting.remove();
                region.release();
            }
            int sizeBytes = piece.readableBytes();
            replies.add(sizeBytes);
            context.write(piece, last ? oldest.promise.unvoid() : context.newPromise())
                    .addListener(sent -> replies.add(-sizeBytes));
        } else {
            context.write(waiting.remove().message, oldest.promise);
        }
    }
}
