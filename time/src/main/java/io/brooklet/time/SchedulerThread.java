package io.brooklet.time;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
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
    private final AtomicLong timerSequence = new AtomicLong();
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final long originNanos = System.nanoTime();
    private final String name;

    /** Held by whichever thread runs a task. It guards the timers, the follow-ups, the wake-up time and polls of the queue. */
    private final ReentrantLock running = new ReentrantLock();

    private final TimerQueue timers = new TimerQueue();

    /** The tasks that a brief task has submitted while on its caller's thread. They run there too. */
    private final Queue<Runnable> followUps = new ArrayDeque<>();

    /** It stays when its timer is cancelled, so that timers which come and go do not keep waking the thread. */
    private long wakeUpMs = TimerQueue.NEVER;

    private volatile @Nullable Thread thread;
    private volatile boolean closing;

    public SchedulerThread(String name) {
        this.name = name;
    }

    @Override
    public void execute(Runnable task) {
        if (isOnCallersThread() && tasks.isEmpty()) {
            followUps.add(task);
        } else {
            tasks.add(task);
            wake();
        }
    }

    @Override
    public void executeBrief(Runnable task) {
        if (!lockIfIdle()) {
            execute(task);
            return;
        }
        try {
            for (Runnable next = task; next != null; next = followUps.poll()) {
                runIfPresent(next);
            }
        } finally {
            running.unlock();
        }
    }

    @Override
    public Timer schedule(long delayMs, Runnable task) {
        var entry = new TimerQueue.Entry(TimerQueue.deadline(nowMs(), delayMs), timerSequence.getAndIncrement(), task);
        var cancelled = new AtomicBoolean();
        withLock(() -> {
            if (!cancelled.get()) {
                addTimer(entry);
            }
        });
        return () -> {
            cancelled.set(true);
            withLock(() -> timers.remove(entry));
        };
    }

    /** Runs the tasks already queued, drops the timers, and waits for the thread. Later tasks never run. */
    @Override
    @SuppressWarnings("LockNotBeforeTry") // Nothing is done under the lock.
    public void close() {
        closing = true;
        if (started.compareAndSet(false, true)) {
            stopped.complete(null);
        }
        LockSupport.unpark(thread);
        stopped.join();
        running.lock(); // A brief task may still be on its caller's thread.
        running.unlock();
    }

    private boolean isOnCallersThread() {
        return running.isHeldByCurrentThread() && !Thread.currentThread().equals(thread);
    }

    private boolean lockIfIdle() {
        if (running.isHeldByCurrentThread() || !running.tryLock()) {
            return false;
        }
        if (closing || !tasks.isEmpty()) {
            running.unlock();
            return false;
        }
        return true;
    }

    private void withLock(Runnable action) {
        if (running.isHeldByCurrentThread()) {
            action.run();
        } else {
            execute(action);
        }
    }

    private void addTimer(TimerQueue.Entry entry) {
        timers.add(entry);
        if (entry.deadlineMs() < wakeUpMs) {
            wakeUpMs = entry.deadlineMs();
            wake();
        }
    }

    private void wake() {
        if (!started.get() && started.compareAndSet(false, true)) {
            SharedThreadPool.start(name, this::run);
        }
        LockSupport.unpark(thread);
    }

    /** A task added before {@code thread} is set wakes nobody, but the first poll of the queue finds it. */
    private void run() {
        thread = Thread.currentThread();
        try {
            while (!closing || !tasks.isEmpty()) {
                long idleMs = runNext();
                // Waiting for the lock may have used up a wake-up, but what that was for has been seen since.
                if (idleMs > 0 && !closing) {
                    LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(idleMs));
                }
            }
        } finally {
            thread = null;
            stopped.complete(null);
        }
    }

    /** Runs a task and a timer, if there are any. Returns how long the thread may sleep. */
    private long runNext() {
        running.lock();
        try {
            boolean ranTask = runIfPresent(tasks.poll());
            long nowMs = nowMs();
            boolean ranTimer = !closing && runIfPresent(timers.pollDue(nowMs));
            if (wakeUpMs <= nowMs) {
                wakeUpMs = timers.nextDeadlineMs();
            }
            return ranTask || ranTimer ? 0 : wakeUpMs - nowMs;
        } finally {
            running.unlock();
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
