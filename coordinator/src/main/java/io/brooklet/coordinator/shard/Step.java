package io.brooklet.coordinator.shard;

import io.brooklet.time.Clock;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one coordinator operation: it gives the time, and collects records, responses and timer changes. */
public final class Step {
    private final StateMachine machine;
    private final BooleanSupplier logTakesWrites;
    private final Clock clock;
    private final long nowMs;

    private final List<StoredRecord> records = new ArrayList<>();
    private @Nullable LogEntry entry;

    final List<FollowUp<?>> followUps = new ArrayList<>();
    final List<Reply.Answer<?>> answers = new ArrayList<>();
    final List<Timers.Change> timerChanges = new ArrayList<>();

    /** Asynchronous work to start after the commit, and the step that handles its result. */
    record FollowUp<T>(Supplier<CompletableFuture<T>> work, BiConsumer<Step, T> then) {}

    /** Ends an operation that has changed nothing yet. See {@link #requireWritableLog}. */
    static final class DiskFullException extends RuntimeException {
        DiskFullException() {
            super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        }
    }

    Step(StateMachine machine, BooleanSupplier logTakesWrites, Clock clock) {
        this.machine = machine;
        this.logTakesWrites = logTakesWrites;
        this.clock = clock;
        nowMs = clock.wallMs();
    }

    public long nowMs() {
        return nowMs;
    }

    /** See {@link Clock#ageMs}. */
    public long ageMs(long stampMs) {
        return clock.ageMs(stampMs);
    }

    /**
     * Refuses the request if the disk is known to be full. An append that fails costs a replay of the whole log, so an
     * operation that clients retry calls this before it changes anything.
     */
    public void requireWritableLog() {
        if (!logTakesWrites.getAsBoolean()) {
            throw new DiskFullException();
        }
    }

    /** Replays the record at once, so the rest of the operation sees it. A step's records commit together. */
    public void append(StoredRecord record) {
        begin(new LogEntry.Plain(records));
        records.add(record);
        machine.replay(record);
    }

    /** Appends a record as part of a producer's transaction. A step that does so can append nothing else. */
    public void appendPending(ProducerEpoch producer, StoredRecord record) {
        begin(new LogEntry.Pending(producer, records));
        records.add(record);
        machine.replay(new LogEntry.Pending(producer, List.of(record)));
    }

    /** Ends a producer's transaction. A step that does so can append nothing else. */
    public void appendMarker(TransactionMarker marker) {
        var end = new LogEntry.End(marker);
        begin(end);
        machine.replay(end);
    }

    /**
     * Starts work once this step and all before it are committed, and runs a step with the result. Neither happens if
     * the machine has been discarded by then.
     */
    public <T> void afterCommit(Supplier<CompletableFuture<T>> work, BiConsumer<Step, T> then) {
        followUps.add(new FollowUp<>(work, then));
    }

    public <T> void answer(Reply<T> reply, T value) {
        answers.add(new Reply.Answer<>(reply, value));
    }

    /** Runs the action as a step of its own after the delay, in place of any timer that has an equal key. */
    public void setTimer(Object key, long delayMs, Consumer<Step> action) {
        timerChanges.add(new Timers.Change(key, delayMs, false, action));
    }

    /** Like {@link #setTimer}, but brought forward when the clock is advanced. For stored state, not for sessions. */
    public void setAgeingTimer(Object key, long delayMs, Consumer<Step> action) {
        timerChanges.add(new Timers.Change(key, delayMs, true, action));
    }

    public void cancelTimer(Object key) {
        timerChanges.add(new Timers.Change(key, 0, false, null));
    }

    @Nullable
    LogEntry entry() {
        return entry;
    }

    private void begin(LogEntry wanted) {
        if (entry != null && (entry.getClass() != wanted.getClass() || entry instanceof LogEntry.End)) {
            throw new IllegalStateException("A step's records must fit in one batch.");
        }
        entry = wanted;
    }
}
