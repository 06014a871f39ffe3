package io.brooklet.harness.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a broker's chaos on and off. It outlives the broker's crashes, and loads nothing more until it is first started. */
public final class Chaos {
    /** The id of the member that joins a consumer group to rebalance it. */
    public static final String EXTRA_MEMBER = "brooklet-chaos";

    private final BrokerSettings defaults;
    private final Clock clock;
    private final Supplier<@Nullable SimulatedBrokers> brokers;
    private volatile @Nullable ChaosRun run;

    /** These stay when the chaos stops, since they have members to remove and callers to answer. */
    private volatile @Nullable Rebalances rebalances;

    private volatile @Nullable KillPoints killPoints;

    /** {@code brokers} gives those that the running node simulates, if any. */
    public Chaos(BrokerSettings defaults, Clock clock, Supplier<@Nullable SimulatedBrokers> brokers) {
        this.defaults = defaults;
        this.clock = clock;
        this.brokers = brokers;
    }

    /** The kinds and the intensity that the broker's settings choose. */
    public ChaosSettings defaults() {
        List<String> kinds = defaults.list(BrokerSetting.CHAOS_KINDS);
        return new ChaosSettings(
                0,
                kinds.isEmpty() ? ChaosSettings.ALL_KINDS : kinds,
                requireNonNull(defaults.text(BrokerSetting.CHAOS_INTENSITY)));
    }

    /** What is null is as in {@link #defaults}. */
    public void start(long seed, @Nullable List<String> kinds, @Nullable String intensity) {
        ChaosSettings usual = defaults();
        start(new ChaosSettings(
                seed, requireNonNullElse(kinds, usual.kinds()), requireNonNullElse(intensity, usual.intensity())));
    }

    /** The schedule begins anew. */
    private synchronized void start(ChaosSettings settings) {
        stop();
        if (rebalances == null) {
            rebalances = new Rebalances(clock);
            killPoints = new KillPoints();
        }
        run = new ChaosRun(settings);
    }

    public synchronized void stop() {
        run = null;
        if (rebalances != null && killPoints != null) {
            rebalances.forgetGroups();
            killPoints.disarmAll();
        }
    }

    /** Starts again under the same seed, if it is on. */
    public synchronized void restart() {
        ChaosRun current = run;
        if (current != null) {
            start(current.settings());
        }
    }

    /** Null while it is off. */
    public @Nullable ChaosRun run() {
        return run;
    }

    /** Chooses a commit of the group at which its member is to be killed. Returns false if this chaos kills none. */
    public synchronized boolean armKillPoint(String groupId) {
        ChaosRun current = run;
        if (current == null || !current.settings().includes(ChaosKind.CONSUMER_KILL)) {
            return false;
        }
        requireNonNull(killPoints).arm(groupId, current.seed());
        return true;
    }

    /** Returns whether the group's member is now waiting to be killed. False at once if no kill point is armed. */
    public boolean awaitKillPoint(String groupId, Duration limit) throws InterruptedException {
        KillPoints points = killPoints;
        return points != null && points.await(groupId, limit);
    }

    public void disarmKillPoint(String groupId) {
        KillPoints points = killPoints;
        if (points != null) {
            points.disarm(groupId);
        }
    }

    /** Applies the faults to one node's requests. {@code beforeFault} is given each request that is about to meet one. */
    public RequestInterceptor interceptor(Coordinators coordinators, Consumer<Request> beforeFault) {
        return (request, body, next) -> {
            Rebalances known = rebalances;
            if (known == null) {
                return next.handle(request, body);
            }
            known.onRequest(request, body, coordinators.groups());
            ChaosRun current = run;
            if (current == null || ChaosKind.of(request.api()).isEmpty()) {
                return next.handle(request, body);
            }
            var faults = new RequestFaults(current, known, coordinators, brokers.get(), beforeFault, request, next);
            return requireNonNull(killPoints).intercept(faults, body);
        };
    }
}
