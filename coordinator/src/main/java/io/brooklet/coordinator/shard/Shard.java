package io.brooklet.coordinator.shard;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a coordinator's state machine over one partition of its internal topic. Thread-safe.
 *
 * <p>A request that the machine cannot answer fails with {@code NOT_COORDINATOR} (the shard was unloaded, or the log
 * has another leader), {@code COORDINATOR_NOT_AVAILABLE} (it could not be loaded), {@code KAFKA_STORAGE_ERROR}, or
 * {@code UNKNOWN_SERVER_ERROR} (a bug).
 */
public final class Shard<M extends StateMachine> {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);
    private static final CompletableFuture<ErrorCode> NOTHING_TO_COMMIT = completedFuture(ErrorCode.NONE);

    /** The minimum delay of timers after a failed append, so that a full disk does not cause a busy loop. */
    public static final long PAUSE_AFTER_FAILURE_MS = 1_000;

    /** A reload that takes less than this may be followed by another at once. */
    private static final long SLOW_RELOAD_MS = 50;

    /** After a slow reload the next waits this many times as long, so that failures cannot take over the thread. */
    private static final int RELOAD_BACKOFF_FACTOR = 4;

    private final String name;
    private final Supplier<M> newMachine;
    private final ShardLog log;
    private final Scheduler thread;
    private final Clock clock;
    private final Timers timers;
    private final Set<Reply<?>> unanswered = new LinkedHashSet<>();
    private final Deque<Commit> commits = new ArrayDeque<>();
    private final List<CompletableFuture<Void>> idleWaiters = new ArrayList<>();
    private int followUpsInFlight;
    private @Nullable M machine;
    private boolean wanted;
    private boolean backingOff;

    /** An operation that answers its request itself, now or in a later step. */
    public interface DeferredOperation<M, T> {
        void run(M machine, Step step, Reply<T> reply);
    }

    private record Commit(CompletableFuture<ErrorCode> result, Step step) {}

    public Shard(String name, Supplier<M> newMachine, ShardLog log, Scheduler thread, Clock clock) {
        this.name = name;
        this.newMachine = newMachine;
        this.log = log;
        this.thread = thread;
        this.clock = clock;
        timers = new Timers(thread, clock);
    }

    /** Replays the log and starts to serve. It fails with an {@link IOException} if the log cannot be read. */
    public CompletableFuture<Void> load() {
        var loaded = new CompletableFuture<Void>();
        thread.execute(() -> {
            try {
                wanted = true;
                if (machine == null && commits.isEmpty()) {
                    replayLog(0);
                }
                loaded.complete(null);
            } catch (IOException | RuntimeException | Error e) {
                loaded.completeExceptionally(e);
            }
        });
        return loaded;
    }

    /** Stops serving, and refuses every request that is still waiting. */
    public void unload() {
        thread.execute(() -> {
            wanted = false;
            discardMachine(ErrorCode.NOT_COORDINATOR);
        });
    }

    /** Runs the timers that are due after the clock was advanced, and completes once the shard is idle. */
    public CompletableFuture<Void> catchUp() {
        var idle = new CompletableFuture<Void>();
        thread.execute(() -> {
            timers.catchUp();
            thread.schedule(0, () -> {
                idleWaiters.add(idle);
                notifyIfIdle();
            });
        });
        return idle;
    }

    /** Runs an operation whose return value is the response. */
    public <T> CompletableFuture<T> submit(Function<ErrorCode, T> errorResponse, BiFunction<M, Step, T> operation) {
        return submitDeferred(
                errorResponse, (current, step, reply) -> step.answer(reply, operation.apply(current, step)));
    }

    /** Runs an operation that has no response, and completes with {@code NONE} or the reason why it was not committed. */
    public CompletableFuture<ErrorCode> run(BiConsumer<M, Step> operation) {
        return submit(error -> error, (current, step) -> {
            operation.accept(current, step);
            return ErrorCode.NONE;
        });
    }

    public <T> CompletableFuture<T> submitDeferred(
            Function<ErrorCode, T> errorResponse, DeferredOperation<M, T> operation) {
        var reply = new Reply<>(errorResponse);
        thread.execute(() -> serve(operation, reply));
        return reply.future();
    }

    /** For an operation that is frequent and always quick. See {@link Scheduler#executeBrief}. */
    <T> CompletableFuture<T> submitBrief(Function<ErrorCode, T> errorResponse, DeferredOperation<M, T> operation) {
        var reply = new Reply<>(errorResponse);
        thread.executeBrief(() -> serve(operation, reply));
        return reply.future();
    }

    private <T> void serve(DeferredOperation<M, T> operation, Reply<T> reply) {
        M current = machine;
        if (current == null) {
            reply.refuse(wanted ? ErrorCode.COORDINATOR_NOT_AVAILABLE : ErrorCode.NOT_COORDINATOR);
        } else {
            unanswered.add(reply);
            run(current, step -> runUnlessDiskIsFull(operation, current, step, reply));
        }
    }

    private <T> void runUnlessDiskIsFull(DeferredOperation<M, T> operation, M current, Step step, Reply<T> reply) {
        try {
            operation.run(current, step, reply);
        } catch (Step.DiskFullException full) {
            unanswered.remove(reply);
            reply.refuse(ErrorCode.KAFKA_STORAGE_ERROR);
        }
    }

    private void run(M current, Consumer<Step> operation) {
        var step = new Step(current, log::takesWrites, clock);
        CompletableFuture<ErrorCode> result;
        try {
            operation.accept(step);
            // Timers are discarded with the machine, so unlike responses they need not wait for the commit.
            step.timerChanges.forEach(change -> timers.apply(change, action -> run(current, action)));
            LogEntry entry = step.entry();
            result = entry != null
                    ? log.append(entry)
                    : step.answers.isEmpty() ? NOTHING_TO_COMMIT : log.confirmLeader();
        } catch (RuntimeException | Error e) {
            LOG.error("An operation on {} failed. This is a bug in Brooklet: please report it.", name, e);
            result = completedFuture(ErrorCode.UNKNOWN_SERVER_ERROR);
            discardMachine(ErrorCode.UNKNOWN_SERVER_ERROR);
        }
        commits.add(new Commit(result, step));
        if (result.isDone()) {
            completeCommits();
        } else {
            completeCommitsAfter(result);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The scheduler logs whatever a task throws.
    private void completeCommitsAfter(CompletableFuture<ErrorCode> result) {
        result.whenComplete((error, bug) -> thread.execute(this::completeCommits));
    }

    /** Sends the responses of committed steps, in order. A machine is reloaded only once all its appends have ended. */
    private void completeCommits() {
        while (!commits.isEmpty() && commits.element().result.isDone()) {
            Commit commit = commits.remove();
            ErrorCode error = errorOf(commit);
            if (error != ErrorCode.NONE) {
                discardMachine(error == ErrorCode.NOT_LEADER_OR_FOLLOWER ? ErrorCode.NOT_COORDINATOR : error);
            }
            for (Reply.Answer<?> answer : commit.step.answers) {
                if (unanswered.remove(answer.to())) {
                    answer.send();
                }
            }
            M current = machine;
            if (current != null) {
                commit.step.followUps.forEach(followUp -> start(current, followUp));
            }
        }
        if (machine == null && wanted && commits.isEmpty() && !backingOff) {
            reload();
        }
        notifyIfIdle();
    }

    private void notifyIfIdle() {
        if (!idleWaiters.isEmpty() && commits.isEmpty() && followUpsInFlight == 0) {
            idleWaiters.forEach(idle -> idle.complete(null));
            idleWaiters.clear();
        }
    }

    /** If the work fails, which is a bug, the step that waits for it fails too. */
    @SuppressWarnings({"FutureReturnValueIgnored", "ReferenceEquality"})
    private <T> void start(M current, Step.FollowUp<T> followUp) {
        followUpsInFlight++;
        CompletableFuture<T> work =
                completedFuture(followUp).thenCompose(ready -> ready.work().get());
        work.whenComplete((result, bug) -> thread.execute(() -> {
            followUpsInFlight--;
            if (machine == current) {
                run(current, step -> followUp.then().accept(step, work.join()));
            }
            notifyIfIdle();
        }));
    }

    private ErrorCode errorOf(Commit commit) {
        try {
            return commit.result.join();
        } catch (CompletionException e) {
            LOG.error("An append to {} failed. This is a bug in Brooklet: please report it.", name, e);
            return ErrorCode.UNKNOWN_SERVER_ERROR;
        }
    }

    private void reload() {
        long startMs = clock.wallMs();
        try {
            replayLog(PAUSE_AFTER_FAILURE_MS);
        } catch (IOException e) {
            LOG.error("{} cannot be loaded again ({}), and is out of service until a restart.", name, e.getMessage());
            return;
        }
        long tookMs = clock.wallMs() - startMs;
        if (tookMs >= SLOW_RELOAD_MS) {
            backingOff = true;
            thread.schedule(RELOAD_BACKOFF_FACTOR * tookMs, () -> {
                backingOff = false;
                completeCommits();
            });
        }
    }

    private void replayLog(long pauseMs) throws IOException {
        M fresh = newMachine.get();
        try {
            log.replay(fresh::replay);
        } catch (MalformedException e) {
            throw new IOException("in " + name + ", " + e.getMessage(), e);
        }
        machine = fresh;
        run(fresh, step -> {
            fresh.onLoaded(step);
            step.timerChanges.replaceAll(change -> change.after(Math.max(pauseMs, change.delayMs())));
        });
    }

    private void discardMachine(ErrorCode error) {
        machine = null;
        timers.cancelAll();
        List<Reply<?>> waiting = List.copyOf(unanswered);
        unanswered.clear();
        waiting.forEach(reply -> reply.refuse(error));
    }
}
