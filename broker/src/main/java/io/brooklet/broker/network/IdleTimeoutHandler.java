package io.brooklet.broker.network;

import io.brooklet.time.Scheduler;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Closes a connection that has sent no whole request for too long, unless the broker is what it is waiting for. */
final class IdleTimeoutHandler extends ChannelInboundHandlerAdapter {

    private final long maxIdleMs;
    private final Connection connection;

    private Scheduler.@Nullable Timer timer;

    /** A negative limit is none. */
    IdleTimeoutHandler(long maxIdleMs, Connection connection) {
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
    public void channelInactive(ChannelHandlerContext context) {
        if (timer != null) {
            timer.cancel();
        }
        context.fireChannelInactive();
    }

    private void checkAfter(long delayMs, Channel channel) {
        timer = new EventLoopScheduler(channel.eventLoop()).schedule(Math.max(1, delayMs), () -> {
            long idleMs = TimeUnit.NANOSECONDS.toMillis(connection.idleNanos(System.nanoTime()));
            if (idleMs < maxIdleMs) {
                checkAfter(maxIdleMs - idleMs, channel);
            } else {
                connection.closeAsIdle();
            }
        });
    }
}
