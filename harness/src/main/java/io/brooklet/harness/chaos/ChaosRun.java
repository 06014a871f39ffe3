package io.brooklet.harness.chaos;

import io.brooklet.broker.request.Request;
import io.brooklet.wire.Printable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Chaos under one seed, from its start: the schedule, and the faults that have hit. Thread-safe. */
public final class ChaosRun {
    private static final int MAX_LISTED = 100;

    final ChaosSchedule schedule;
    private final ChaosSettings settings;
    private final Deque<String> faults = new ArrayDeque<>();
    private long faultCount;

    ChaosRun(ChaosSettings settings) {
        this.settings = settings;
        schedule = new ChaosSchedule(settings);
    }

    public ChaosSettings settings() {
        return settings;
    }

    public long seed() {
        return settings.seed();
    }

    public synchronized long faultCount() {
        return faultCount;
    }

    /** The last ones, oldest first. */
    public synchronized List<String> faults() {
        return List.copyOf(faults);
    }

    /** {@code which} names the request, and {@code detail} may be empty. */
    synchronized void note(ChaosKind kind, Request request, String which, String detail) {
        faultCount++;
        faults.add(kind + " at " + which + " of client " + Printable.of(request.clientId())
                + (detail.isEmpty() ? "" : ": " + detail));
        if (faults.size() > MAX_LISTED) {
            faults.remove();
        }
    }
}
