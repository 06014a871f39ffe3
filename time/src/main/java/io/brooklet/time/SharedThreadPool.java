package io.brooklet.time;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The JVM-wide pool of threads that schedulers run on. An idle thread lingers briefly, because a test's broker is
 * usually followed at once by the next, and starting threads is most of what that would cost.
 */
public final class SharedThreadPool {
    private static final long LINGER_MS = 250;
    private static final String IDLE_NAME = "brooklet-idle";

    private static final Executor POOL = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            LINGER_MS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            SharedThreadPool::newThread);

    private SharedThreadPool() {}

    /** Runs the work on a daemon thread that has nothing else to do, under the given name. */
    public static void start(String name, Runnable work) {
        POOL.execute(() -> {
            Thread.currentThread().setName(name);
            try {
                work.run();
            } finally {
                Thread.currentThread().setName(IDLE_NAME);
            }
        });
    }

    private static Thread newThread(Runnable worker) {
        var thread = new Thread(worker, IDLE_NAME);
        thread.setDaemon(true);
        return thread;
    }
}
