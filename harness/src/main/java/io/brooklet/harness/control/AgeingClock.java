package io.brooklet.harness.control;

import io.brooklet.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A clock that tests can advance: all stored data becomes older, while wall time is unchanged. Thread-safe. */
public final class AgeingClock implements Clock {
    private static final long TICK_NANOS = 200_000;

    private final Clock wall;
    private volatile History history = History.NONE;

    /** The advances so far, oldest first. */
    public record History(List<Advance> advances) {
        public static final History NONE = new History(List.of());
    }

    /** Whatever was stored by the wall time {@code atMs} became older by {@code byMs}. */
    public record Advance(long atMs, long byMs) {}

    public AgeingClock(Clock wall) {
        this.wall = wall;
    }

    @Override
    public long wallMs() {
        return wall.wallMs();
    }

    @Override
    public long ageMs(long stampMs, long storedMs) {
        long ageMs = wallMs() - stampMs;
        List<Advance> advances = history.advances;
        for (int i = advances.size() - 1; i >= 0 && advances.get(i).atMs >= storedMs; i--) {
            ageMs += advances.get(i).byMs;
        }
        return ageMs;
    }

    /** Ages all that is stored. Returns once the wall clock has ticked, so that nothing stored later is aged too. */
    public synchronized void advance(long byMs) {
        var advance = new Advance(wallMs(), byMs);
        var advances = new ArrayList<>(history.advances);
        advances.add(advance);
        while (wallMs() == advance.atMs) {
            LockSupport.parkNanos(TICK_NANOS);
        }
        history = new History(List.copyOf(advances));
    }

    public History history() {
        return history;
    }

    /** Undoes the advances made since that history was taken. */
    public synchronized void restore(History earlier) {
        history = earlier;
    }
}
