package io.brooklet.server.network;

import io.brooklet.time.Scheduler;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes a connection that has sent no whole request for too long, unless the broker is what it is waiting for. */
final class IdleWatch extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(IdleWatch.class);

    private final long maxIdleMs;
    private final Connection connection;
    private long lastRequestNanos = System.nanoTime();
    private Scheduler.@Nullable Timer timer;

    /** A negative limit is none. */
    IdleWatch(long maxIdleMs, Connection connection) {
        this.maxIdleMs = maxIdleMs;
        this.connection = connection;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (maxIdleMs >= 0) {
            checkAfter(maxIdleMs, context.channel());
        }
        context.fireChannelActive();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        lastRequestNanos = System.nanoTime();
        context.fireChannelRead(frame);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (timer != null) {
            timer.cancel();
        }
        context.fireChannelInactive();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing more can be done about a close that fails.
    private void checkAfter(long delayMs, Channel channel) {
        timer = new EventLoopScheduler(channel.eventLoop()).schedule(Math.max(1, delayMs), () -> {
            long nowNanos = System.nanoTime();
            long idleMs = TimeUnit.NANOSECONDS.toMillis(
                    Math.min(nowNanos - lastRequestNanos, connection.restingNanos(nowNanos)));
            if (idleMs < maxIdleMs) {
                checkAfter(maxIdleMs - idleMs, channel);
            } else {
                LOG.debug(
                        "Closed the connection from {}, which was idle for connections.max.idle.ms.",
                        channel.remoteAddress());
                channel.close();
            }
        });
    }
}
