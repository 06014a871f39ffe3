package io.brooklet.time;

import static java.util.Objects.requireNonNull;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Delayed tasks in the order that they fall due. Not thread-safe. */
final class TimerQueue {
    static final long NEVER = Long.MAX_VALUE;

    private final NavigableSet<Entry> entries = new TreeSet<>();

    static long deadline(long nowMs, long delayMs) {
        return delayMs >= NEVER - nowMs ? NEVER : nowMs + Math.max(0, delayMs);
    }

    void add(Entry entry) {
        entries.add(entry);
    }

    void remove(Entry entry) {
        entries.remove(entry);
    }

    long nextDeadlineMs() {
        return entries.isEmpty() ? NEVER : entries.first().deadlineMs();
    }

    @Nullable
    Runnable pollDue(long nowMs) {
        return nextDeadlineMs() <= nowMs ? requireNonNull(entries.pollFirst()).task() : null;
    }

    /** A task and its deadline. The sequence number orders equal deadlines. */
    record Entry(long deadlineMs, long sequence, Runnable task) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            int byDeadline = Long.compare(deadlineMs, other.deadlineMs);
            return byDeadline != 0 ? byDeadline : Long.compare(sequence, other.sequence);
        }
    }
}
