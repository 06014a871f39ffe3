package io.brooklet.time;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A clock that tests can advance: everything stored so far becomes older, while wall time is unchanged. Thread-safe.
 */
public final class AgeingClock implements Clock {
    private static final long TICK_NANOS = 200_000;

    private final Clock wall;
    private volatile History history = History.NONE;

    /** The advances so far, oldest first. */
    public record History(List<Leap> leaps) {
        public static final History NONE = new History(List.of());
    }

    /** Whatever was stored by the wall time {@code atMs} became older by {@code byMs}. */
    public record Leap(long atMs, long byMs) {}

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
        List<Leap> leaps = history.leaps;
        for (int i = leaps.size() - 1; i >= 0 && leaps.get(i).atMs >= storedMs; i--) {
            ageMs += leaps.get(i).byMs;
        }
        return ageMs;
    }

    /** Ages all that is stored. Returns once the wall clock has ticked, so that nothing stored later is aged too. */
    public synchronized void leap(long byMs) {
        var leap = new Leap(wallMs(), byMs);
        var leaps = new ArrayList<>(history.leaps);
        leaps.add(leap);
        while (wallMs() == leap.atMs) {
            LockSupport.parkNanos(TICK_NANOS);
        }
        history = new History(List.copyOf(leaps));
    }

    public History history() {
        return history;
    }

    /** Undoes the advances made since that history was taken. */
    public synchronized void returnTo(History earlier) {
        history = earlier;
    }
}
