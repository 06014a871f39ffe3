package io.brooklet.time;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A scheduler on a thread of its own, which starts with the first task and sleeps until the next is due.
 *
 * <p>The queue has no bound of its own. Callers supply it: a connection has a bounded number of requests under way.
 */
public final class SchedulerThread implements Scheduler, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SchedulerThread.class);
    private static final int QUEUE_CHUNK_TASKS = 256;

    private final Queue<Runnable> tasks = new MpscUnboundedAtomicArrayQueue<>(QUEUE_CHUNK_TASKS);
    private final TimerQueue timers = new TimerQueue();
    private final AtomicLong timerSequence = new AtomicLong();
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final long originNanos = System.nanoTime();
    private final String name;
    private volatile @Nullable Thread thread;
    private volatile boolean closing;

    public SchedulerThread(String name) {
        this.name = name;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (started.compareAndSet(false, true)) {
            SharedThreadPool.start(name, this::run);
        }
        LockSupport.unpark(thread);
    }

    @Override
    public Timer schedule(long delayMs, Runnable task) {
        var entry = new TimerQueue.Entry(TimerQueue.deadline(nowMs(), delayMs), timerSequence.getAndIncrement(), task);
        var cancelled = new AtomicBoolean();
        onThread(() -> {
            if (!cancelled.get()) {
                timers.add(entry);
            }
        });
        return () -> {
            cancelled.set(true);
            onThread(() -> timers.remove(entry));
        };
    }

    /** Runs the tasks already queued, drops the timers, and waits for the thread. Later tasks never run. */
    @Override
    public void close() {
        closing = true;
        if (started.compareAndSet(false, true)) {
            stopped.complete(null);
        }
        LockSupport.unpark(thread);
        stopped.join();
    }

    private void onThread(Runnable action) {
        if (Thread.currentThread().equals(thread)) {
            action.run();
        } else {
            execute(action);
        }
    }

    /** A task added before {@code thread} is set wakes nobody, but the first poll of the queue finds it. */
    private void run() {
        thread = Thread.currentThread();
        try {
            while (!closing || !tasks.isEmpty()) {
                boolean ranTask = runIfPresent(tasks.poll());
                boolean ranTimer = !closing && runIfPresent(timers.pollDue(nowMs()));
                if (!ranTask && !ranTimer && !closing) {
                    LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(timers.nextDeadlineMs() - nowMs()));
                }
            }
        } finally {
            thread = null;
            stopped.complete(null);
        }
    }

    private boolean runIfPresent(@Nullable Runnable task) {
        if (task == null) {
            return false;
        }
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            LOG.error("A task on {} failed. This is a bug in Brooklet: please report it.", name, e);
        }
        return true;
    }

    private long nowMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - originNanos);
    }
}
