package io.brooklet.harness.control;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.harness.chaos.Chaos;
import io.brooklet.harness.chaos.ChaosSettings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops a broker's chaos, and arms its kill points. Any thread may call it, and every method may throw {@link OperationException}. */
public record ChaosControls(Chaos chaos, BrokerSettings settings) {
    /** What is null is as the broker's settings have it. */
    public void start(long seed, @Nullable List<String> kinds, @Nullable String intensity) {
        ChaosSettings defaults = ChaosSettings.of(seed, settings);
        chaos.start(new ChaosSettings(
                seed,
                requireNonNullElse(kinds, defaults.kinds()),
                requireNonNullElse(intensity, defaults.intensity())));
    }

    /** See {@link Chaos#awaitKillPoint}. */
    public boolean awaitKillPoint(String groupId, Duration limit) throws InterruptedException {
        ConditionWaiter.requireWaitable("timeout", limit);
        return chaos.awaitKillPoint(groupId, limit);
    }
}
