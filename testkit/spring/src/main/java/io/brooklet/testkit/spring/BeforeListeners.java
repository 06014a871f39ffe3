package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/**
 * Runs an action on a context's broker as the first lifecycle bean to start. {@code KafkaAdmin} has finished by then, and
 * the listener containers exist, but none has started or had a topic created automatically.
 */
final class BeforeListeners implements SmartLifecycle {
    private final Supplier<@Nullable Object> broker;
    private final Consumer<Brooklet> action;
    private volatile boolean done;

    BeforeListeners(Supplier<@Nullable Object> broker, Consumer<Brooklet> action) {
        this.broker = broker;
        this.action = action;
    }

    @Override
    public void start() {
        if (broker.get() instanceof BrookletKafkaBroker embedded && embedded.isServing()) {
            action.accept(embedded.brooklet());
        }
        done = true;
    }

    /** It never counts as stopped, since a cached context that resumes has its tests' topics too. */
    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return done;
    }

    @Override
    public int getPhase() {
        return Integer.MIN_VALUE;
    }
}
