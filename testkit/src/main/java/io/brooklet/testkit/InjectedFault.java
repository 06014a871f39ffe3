package io.brooklet.testkit;

import io.brooklet.harness.fault.FaultInjector;

/** A handle on an injected {@link Fault}. Closing it removes the fault. */
public final class InjectedFault implements AutoCloseable {
    private final FaultInjector faults;
    private final FaultInjector.Active active;

    InjectedFault(FaultInjector faults, FaultInjector.Active active) {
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
