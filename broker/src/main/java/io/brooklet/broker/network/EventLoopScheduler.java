package io.brooklet.broker.network;

import io.brooklet.time.Scheduler;
import io.netty.channel.EventLoop;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adapts a Netty event loop to {@link Scheduler}, so that handlers need not know Netty. */
public record EventLoopScheduler(EventLoop loop) implements Scheduler {
    private static final Logger LOG = LoggerFactory.getLogger(EventLoopScheduler.class);

    @Override
    public void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException stopped) {
            LOG.debug("Dropped work for a connection, because the broker is stopping.");
        }
    }

    @Override
    public Timer schedule(long delayMs, Runnable task) {
        Future<?> timer = loop.schedule(task, delayMs, TimeUnit.MILLISECONDS);
        return () -> timer.cancel(false);
    }
}
