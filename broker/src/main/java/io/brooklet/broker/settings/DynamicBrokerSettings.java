package io.brooklet.broker.settings;

import java.util.Map;
import java.util.function.Supplier;

/** The broker's current settings: those that it was started with, and the changes made at run time. Any thread may read them. */
public final class DynamicBrokerSettings implements Supplier<BrokerSettings> {
    private volatile BrokerSettings current;

    public DynamicBrokerSettings(BrokerSettings initial) {
        current = initial;
    }

    @Override
    public BrokerSettings get() {
        return current;
    }

    /** Replaces the run-time settings of the broker with this id, or those of every broker if the id is empty. */
    public synchronized void update(String brokerId, Map<String, String> changed) {
        current = current.withChanges(brokerId, changed);
    }
}
