package io.brooklet.time;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A rate limiter in bytes per second, shared by the threads that call it. Closing it releases them. */
public final class Throttle implements AutoCloseable {
    private static final double NANOS_PER_SECOND = 1e9;

    /** A shorter wait is deferred, and idle time earns no more credit than this. */
    private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final double nanosPerByte;
    private final CountDownLatch closed = new CountDownLatch(1);
    private long paidUntilNanos = System.nanoTime();

    public Throttle(double bytesPerSecond) {
        nanosPerByte = NANOS_PER_SECOND / Math.max(1, bytesPerSecond);
    }

    /** Waits until the bytes fit the rate. Returns false if the work should stop instead. */
    public boolean spend(int bytes) {
        long costNanos = (long) (bytes * nanosPerByte);
        long waitNanos = costNanos == 0 ? 0 : reserve(costNanos);
        try {
            return waitNanos > SLACK_NANOS ? !closed.await(waitNanos, TimeUnit.NANOSECONDS) : closed.getCount() > 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized long reserve(long costNanos) {
        long nowNanos = System.nanoTime();
        long owedNanos = Math.max(paidUntilNanos - nowNanos, -SLACK_NANOS) + costNanos;
        paidUntilNanos = nowNanos + owedNanos;
        return owedNanos;
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
