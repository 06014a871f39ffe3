package io.brooklet.time;

import java.util.concurrent.Executor;

/** Runs tasks one at a time: immediate ones in the order given, delayed ones in the order due. Safe for any thread. */
public interface Scheduler extends Executor {

    /** Runs the task once, after the delay. A delay too long to ever pass is allowed. */
    Timer schedule(long delayMs, Runnable task);

    /** A task that has not run yet. */
    interface Timer {
        /** Called from one of the scheduler's own tasks, this guarantees that the timer's task will not run. */
        void cancel();
    }
}
