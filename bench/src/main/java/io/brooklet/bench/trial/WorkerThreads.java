package io.brooklet.bench.trial;

import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/** Load-generating threads that each repeat one step until they are stopped. If one fails, the run fails. */
public final class WorkerThreads implements AutoCloseable {
    /** Owned by one thread. */
    @FunctionalInterface
    public interface Step {
        /** Does a little work, and returns how many things it has done. */
        long take() throws Exception;
    }

    private static final Duration PHASE = Duration.ofSeconds(4);

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final List<Thread> threads = new ArrayList<>();
    private final LongAdder done = new LongAdder();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private volatile boolean stopping;

    public WorkerThreads(List<Step> steps) {
        for (Step step : steps) {
            Thread thread = new Thread(() -> repeat(step));
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((dead, cause) -> failure.complete(cause));
            threads.add(thread);
        }
        threads.forEach(Thread::start);
    }

    /** Things done a second in one phase, after a warm-up under the same load. */
    double steadyRate(Trial trial) throws IOException, InterruptedException {
        work(trial.warmUp(PHASE));
        // Or the broker that warmed up longest would be timed while the system writes its data out.
        ToolRun.of(List.of("sync")).outputOrThrow();
        long before = done();
        long startNanos = System.nanoTime();
        work(trial.scaled(PHASE));
        return (done() - before) / ((System.nanoTime() - startNanos) / 1e9);
    }

    /** Lets the threads work for this long. */
    public void work(Duration time) throws InterruptedException {
        try {
            throw failed(failure.get(time.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException allWell) {
            return;
        } catch (ExecutionException e) {
            throw failed(e);
        }
    }

    public long done() {
        return done.sum();
    }

    /** Waits for the steps that are under way, and returns how many things were done in all. */
    public long finish() {
        close();
        if (threads.stream().anyMatch(Thread::isAlive)) {
            throw new IllegalStateException("A client of the load does not stop.");
        }
        if (failure.isDone()) {
            throw failed(failure.join());
        }
        return done();
    }

    @Override
    public void close() {
        stopping = true;
        long deadlineNanos = System.nanoTime() + TIMEOUT.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Step step) {
        try {
            while (!stopping) {
                done.add(step.take());
            }
        } catch (Exception e) {
            failure.complete(e);
        }
    }

    private static IllegalStateException failed(Throwable cause) {
        return new IllegalStateException("A client of the load failed.", cause);
    }
}
