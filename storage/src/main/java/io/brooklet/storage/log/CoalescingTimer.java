package io.brooklet.storage.log;

import io.brooklet.time.Scheduler;
import org.jspecify.annotations.Nullable;

/** A timer whose task runs once, however often it is scheduled before it fires. */
final class CoalescingTimer {
    private final Scheduler scheduler;
    private final Runnable task;
    private Scheduler.@Nullable Timer timer;
    private long armedDelayMs;

    CoalescingTimer(Scheduler scheduler, Runnable task) {
        this.scheduler = scheduler;
        this.task = task;
    }

    /** Makes sure that the task runs within the delay. {@code Long.MAX_VALUE} schedules nothing. */
    synchronized void scheduleWithin(long delayMs) {
        if (delayMs != Long.MAX_VALUE && (timer == null || delayMs < armedDelayMs)) {
            cancel();
            armedDelayMs = delayMs;
            timer = scheduler.schedule(delayMs, this::fire);
        }
    }

    synchronized void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void fire() {
        synchronized (this) {
            timer = null;
        }
        task.run();
    }
}
