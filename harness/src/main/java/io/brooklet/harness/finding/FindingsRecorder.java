package io.brooklet.harness.finding;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a broker's findings across its restarts. The detectors are loaded by the first request that needs them. */
public final class FindingsRecorder {
    /** How long a producer's close may take to be noticed. */
    private static final long CLOSE_WAIT_MS = 250;

    private final Clock clock;
    private volatile @Nullable Detectors detectors;

    public FindingsRecorder(Clock clock) {
        this.clock = clock;
    }

    /** Observes one node's requests, both before and after the faults. */
    public RequestInterceptor around(RequestInterceptor faults, Coordinators coordinators) {
        return new FindingsInterceptor(this, coordinators, faults);
    }

    /** It reads the logs, if the node runs. */
    public Findings findings(@Nullable BrokerServer node) throws IOException {
        Detectors current = detectors;
        if (current == null) {
            return Findings.NONE;
        }
        CompletableFuture.allOf(current.awaitedCloses().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, CLOSE_WAIT_MS, TimeUnit.MILLISECONDS)
                .join();
        SimulatedBrokers brokers = node == null ? null : node.simulatedBrokers();
        return current.findings(
                node == null ? null : node.partitions(),
                node != null && (brokers == null || brokers.stoppedBrokers().isEmpty()));
    }

    public synchronized void clear() {
        detectors = null;
    }

    synchronized Detectors detectors() {
        Detectors current = detectors;
        if (current == null) {
            current = new Detectors(clock);
            detectors = current;
        }
        return current;
    }

    void onBrokerStop() {
        Detectors current = detectors;
        if (current != null) {
            current.onBrokerStop();
        }
    }
}
