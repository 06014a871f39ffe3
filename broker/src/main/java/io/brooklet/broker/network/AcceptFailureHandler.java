package io.brooklet.broker.network;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pauses a listener that cannot accept, usually for want of file descriptors, and says so in one line. */
@ChannelHandler.Sharable
final class AcceptFailureHandler extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(AcceptFailureHandler.class);
    private static final long PAUSE_MS = 1_000;

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Channel listener = context.channel();
        LOG.warn(
                "Cannot accept connections on {} ({}). Close some, or raise the limit on open files.",
                listener.localAddress(),
                cause.getMessage());
        listener.config().setAutoRead(false);
        new EventLoopScheduler(listener.eventLoop())
                .schedule(PAUSE_MS, () -> listener.config().setAutoRead(true));
    }
}
