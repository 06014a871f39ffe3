package io.brooklet.testkit;

import io.brooklet.harness.chaos.Chaos;
import io.brooklet.harness.control.TestControls;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A consumer application on a thread of its own, which chaos kills once and starts again. See {@link Brooklet#runConsumer}. */
public final class RunningConsumer implements AutoCloseable {
    private static final Duration MAX_RUN = Duration.ofDays(1);
    private static final long MAX_STOP_MS = 30_000;

    private final TestControls broker;
    private final Chaos chaos;
    private final String group;
    private final Task task;
    private final @Nullable Thread killer;
    private final AtomicInteger kills = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile Attempt attempt;

    /** The application. It makes its own consumer, and keeps nothing between runs that a process would lose. */
    public interface Task {
        /** Runs until it is done, or until its thread is interrupted. What it throws after an interrupt is ignored. */
        void run() throws Exception;
    }

    /** One run of the task. */
    private final class Attempt {
        private final Thread thread = new Thread(this::run, "brooklet-consumer-" + group);
        private volatile boolean isStopping;

        Attempt start() {
            thread.setDaemon(true);
            thread.start();
            return this;
        }

        /** Returns whether it has ended. */
        boolean stop() throws InterruptedException {
            isStopping = true;
            thread.interrupt();
            thread.join(MAX_STOP_MS);
            if (thread.isAlive()) {
                failure.compareAndSet(
                        null,
                        new IllegalStateException(
                                "It went on for " + MAX_STOP_MS / 1000 + " s after its thread was interrupted."));
            }
            return !thread.isAlive();
        }

        private void run() {
            try {
                task.run();
            } catch (Exception | Error e) {
                if (!isStopping) {
                    failure.compareAndSet(null, e);
                }
            }
        }
    }

    RunningConsumer(TestControls broker, String group, Task task) {
        this.broker = broker;
        chaos = broker.chaos();
        this.group = group;
        this.task = task;
        boolean isArmed = chaos.armKillPoint(group);
        attempt = new Attempt().start();
        killer = isArmed ? new Thread(this::killAndRestart, "brooklet-killer-" + group) : null;
        if (killer != null) {
            killer.setDaemon(true);
            killer.start();
        }
    }

    /** How often it has been killed: 0, or 1 once chaos has done so. */
    public int kills() {
        return kills.get();
    }

    /**
     * Interrupts the task, waits for it to end, and removes it from its group.
     *
     * @throws AssertionError if it had failed by itself, with that failure as the cause
     */
    @Override
    public void close() {
        Exceptions.await(() -> {
            if (killer != null) {
                chaos.disarmKillPoint(group);
                killer.join();
            }
            attempt.stop();
            if (broker.isRunning()) {
                broker.expireAllMembers(group); // A consumer that closes on an interrupted thread does not leave.
            }
        });
        Throwable cause = failure.getAndSet(null);
        if (cause != null) {
            throw new AssertionError("The consumer of group " + Printable.of(group) + " failed: " + cause, cause);
        }
    }

    private void killAndRestart() {
        try {
            if (chaos.awaitKillPoint(group, MAX_RUN) && attempt.stop()) {
                kills.incrementAndGet();
                attempt = new Attempt().start();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
