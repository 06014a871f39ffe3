package io.brooklet.time;

import org.jspecify.annotations.Nullable;

/** A clock and scheduler that move only when told to, and run their tasks on the caller's thread. */
public final class ManualTime implements Clock, Scheduler {
    private final TimerQueue timers = new TimerQueue();
    private long nowMs;
    private long sequence;

    public ManualTime(long startMs) {
        nowMs = startMs;
    }

    @Override
    public synchronized long wallMs() {
        return nowMs;
    }

    @Override
    public void execute(Runnable task) {
        schedule(0, task);
    }

    @Override
    public synchronized Timer schedule(long delayMs, Runnable task) {
        var entry = new TimerQueue.Entry(TimerQueue.deadline(nowMs, delayMs), sequence++, task);
        timers.add(entry);
        return () -> remove(entry);
    }

    /** Runs everything that is due now, including what those tasks submit. */
    public void runDue() {
        advance(0);
    }

    /** Moves time forward, stopping at each deadline on the way to run its task. */
    public void advance(long durationMs) {
        long targetMs = wallMs() + durationMs;
        for (Runnable task = next(targetMs); task != null; task = next(targetMs)) {
            task.run();
        }
    }

    private synchronized @Nullable Runnable next(long targetMs) {
        nowMs = Math.max(nowMs, Math.min(targetMs, timers.nextDeadlineMs()));
        return timers.pollDue(nowMs);
    }

    private synchronized void remove(TimerQueue.Entry entry) {
        timers.remove(entry);
    }
}
