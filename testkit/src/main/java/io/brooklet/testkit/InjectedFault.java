package io.brooklet.testkit;

import io.brooklet.server.fault.Faults;

/** A {@link Fault} that a broker has been given. Closing it removes it. */
public final class InjectedFault implements AutoCloseable {
    private final Faults faults;
    private final Faults.Active active;

    InjectedFault(Faults faults, Faults.Active active) {
        this.faults = faults;
        this.active = active;
    }

    /** How many requests it has acted on. */
    public int hits() {
        return active.hits();
    }

    /** A request that it is already delaying stays delayed. A second call does nothing. */
    @Override
    public void close() {
        faults.remove(active.id());
    }

    @Override
    public String toString() {
        return active.rule().toString();
    }
}
