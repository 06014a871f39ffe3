package io.brooklet.broker.network;

import java.util.concurrent.TimeUnit;

/**
 * Limits how often one connection's long polls are ended early. A client that always has a second Fetch behind its first
 * would otherwise spin.
 */
final class LongPollLimiter {
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Enough for a consumer that looks up its metadata and offsets, and then closes. */
    private static final int BURST = 5;

    private long lastTurnNanos;

    LongPollLimiter(long nowNanos) {
        lastTurnNanos = nowNanos - BURST * INTERVAL_NANOS;
    }

    /** Takes the next turn, and returns how long it is until then. */
    long nextDelayMs(long nowNanos) {
        long unusedNanos = Math.min(nowNanos - lastTurnNanos, BURST * INTERVAL_NANOS);
        long delayNanos = Math.min(INTERVAL_NANOS - unusedNanos, INTERVAL_NANOS);
        lastTurnNanos = nowNanos + delayNanos;
        return TimeUnit.NANOSECONDS.toMillis(Math.max(0, delayNanos));
    }
}
