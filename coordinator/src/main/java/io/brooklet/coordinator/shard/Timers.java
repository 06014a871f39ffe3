package io.brooklet.coordinator.shard;

import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A state machine's running timers, by key. Only the coordinator thread may use it. */
final class Timers {
    private final Scheduler thread;
    private final Clock clock;
    private final Map<Object, Running> byKey = new HashMap<>();

    /** Sets the timer with a key, or cancels it if there is no action. See {@link Step#setAgeingTimer}. */
    record Change(
            Object key,
            long delayMs,
            boolean ages,
            @Nullable Consumer<Step> action) {
        Change after(long newDelayMs) {
            return new Change(key, newDelayMs, ages, action);
        }
    }

    private record Running(Change change, long setAtMs, Runnable task, Scheduler.Timer timer) {}

    Timers(Scheduler thread, Clock clock) {
        this.thread = thread;
        this.clock = clock;
    }

    /** {@code runner} runs the action as a step when the timer fires. */
    void apply(Change change, Consumer<Consumer<Step>> runner) {
        Running old = byKey.remove(change.key);
        if (old != null) {
            old.timer.cancel();
        }
        Consumer<Step> action = change.action;
        if (action != null) {
            Runnable task = () -> {
                byKey.remove(change.key);
                runner.accept(action);
            };
            byKey.put(change.key, new Running(change, clock.wallMs(), task, thread.schedule(change.delayMs, task)));
        }
    }

    /** Brings the ageing timers forward by as much as the clock has been advanced. */
    void catchUp() {
        byKey.replaceAll((key, running) -> {
            if (!running.change.ages) {
                return running;
            }
            running.timer.cancel();
            long leftMs = running.change.delayMs - clock.ageMs(running.setAtMs);
            return new Running(running.change, running.setAtMs, running.task, thread.schedule(leftMs, running.task));
        });
    }

    void cancelAll() {
        byKey.values().forEach(running -> running.timer.cancel());
        byKey.clear();
    }
}
