package io.brooklet.bench.trial;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Paces sends at a fixed rate. A late caller does not shift it, so a stall counts against every delayed send. */
public final class SendSchedule {
    private final long intervalNanos;
    private long dueNanos = System.nanoTime();

    public SendSchedule(int perSecond) {
        intervalNanos = TimeUnit.SECONDS.toNanos(1) / perSecond;
    }

    /** Waits for the next turn, and returns when that was due, by {@link System#nanoTime}. */
    public long awaitTurn() {
        dueNanos += intervalNanos;
        for (long earlyNanos = dueNanos - System.nanoTime();
                earlyNanos > 0;
                earlyNanos = dueNanos - System.nanoTime()) {
            LockSupport.parkNanos(earlyNanos);
        }
        return dueNanos;
    }
}
