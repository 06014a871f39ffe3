package io.brooklet.bench.trial;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A fixed timetable. A late caller does not move it, so a stall counts against every turn that it delays. */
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
