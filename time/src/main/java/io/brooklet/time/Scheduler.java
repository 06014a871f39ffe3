package io.brooklet.time;

import java.util.concurrent.Executor;

/** Runs tasks one at a time: immediate ones in the order given, delayed ones in the order due. Safe for any thread. */
public interface Scheduler extends Executor {

    /**
     * Like {@link #execute}, but may run the task on the caller's thread if no other is running or queued. That saves waking
     * two threads, which takes longer than a brief task. The caller must hold no lock that a task could want.
     */
    default void executeBrief(Runnable task) {
        execute(task);
    }

    /** Runs the task once, after the delay. A delay too long to ever pass is allowed. */
    Timer schedule(long delayMs, Runnable task);

    /** Runs the task after the first delay, and again an interval after each start, for as long as the scheduler lives. */
    default void repeat(long firstDelayMs, long intervalMs, Runnable task) {
        schedule(firstDelayMs, () -> {
            repeat(intervalMs, intervalMs, task);
            task.run();
        });
    }

    /** A task that has not run yet. */
    interface Timer {
        /** Called from one of the scheduler's own tasks, this guarantees that the timer's task will not run. */
        void cancel();
    }
}
