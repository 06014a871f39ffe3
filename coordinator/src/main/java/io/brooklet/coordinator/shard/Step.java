package io.brooklet.coordinator.shard;

import io.brooklet.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One operation's view of the world, and the records, answers and timers that come out of it. */
public final class Step {
    private final StateMachine machine;
    private final Clock clock;
    private final long nowMs;

    final List<StoredRecord> records = new ArrayList<>();
    final List<Reply.Answer<?>> answers = new ArrayList<>();
    final List<TimerChange> timerChanges = new ArrayList<>();

    /** Sets the timer with a key, or cancels it if there is no action. */
    record TimerChange(Object key, long delayMs, @Nullable Consumer<Step> action) {}

    Step(StateMachine machine, Clock clock) {
        this.machine = machine;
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

    /** Replays the record at once, so the rest of the operation sees it. A step's records commit together. */
    public void append(StoredRecord record) {
        records.add(record);
        machine.replay(record);
    }

    public <T> void answer(Reply<T> reply, T value) {
        answers.add(new Reply.Answer<>(reply, value));
    }

    /** Runs the action as a step of its own after the delay, in place of any timer that has an equal key. */
    public void setTimer(Object key, long delayMs, Consumer<Step> action) {
        timerChanges.add(new TimerChange(key, delayMs, action));
    }

    public void cancelTimer(Object key) {
        timerChanges.add(new TimerChange(key, 0, null));
    }
}
