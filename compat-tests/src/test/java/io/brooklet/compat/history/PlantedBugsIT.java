package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.history.Anomaly.Kind;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that the whole of workload, recording and checker notices a broker's bugs. */
@Tag("full")
@ParameterizedClass(name = "{0}")
@MethodSource("io.brooklet.compat.fixture.Brokers#chosen")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlantedBugsIT {
    /** Whether a bug does harm in one short round depends on how threads interleave, so it gets several. */
    private static final int MOST_ROUNDS = 10;

    private static final int COMMITS_PER_ROUND = 10;
    private static final int LATE_ENDINGS_PER_ROUND = 40;

    @Parameter
    BrokerKind kind;

    private ProxiedBroker broker;

    @BeforeParameterizedClassInvocation
    void startBroker(BrokerKind brokerKind) throws Exception {
        broker = ProxiedBroker.start(brokerKind);
    }

    @AfterParameterizedClassInvocation
    void closeBroker() throws Exception {
        try (ProxiedBroker used = broker) {
            used.assertNothingBroke();
        }
    }

    @Test
    void aRoundWithNoBugShowsNoAnomaly() throws Exception {
        assertThat(round(Tampering.NONE, 1, DEFAULT_TIMEOUT)).as("on %s", kind).isEmpty();
    }

    @Test
    void everyKindOfAnomalyHasAPlantedBug() {
        assertThat(Stream.of(PlantedBug.values()).flatMap(bug -> bug.symptoms.stream()))
                .contains(Kind.values());
    }

    @ParameterizedTest
    @EnumSource
    void theCheckerCatchesABrokerThat(PlantedBug bug) throws Exception {
        Duration timeToSettle = bug.symptoms.contains(Kind.STUCK) ? Duration.ofSeconds(1) : DEFAULT_TIMEOUT;
        Set<Kind> seen = EnumSet.noneOf(Kind.class);
        for (int seed = 1; seed <= MOST_ROUNDS && !seen.containsAll(bug.symptoms); seed++) {
            round(bug.tampering, seed, timeToSettle).forEach(anomaly -> seen.add(anomaly.kind()));
        }

        assertThat(seen).as("%s on %s", bug, kind).containsAll(bug.symptoms);
    }

    /** Nothing is planted here. It is why the stormy network spares this protocol's EndTxn from being late. */
    @Test
    void aLateEndTxnEndsTheWrongTransactionInTheOriginalProtocol() throws Exception {
        List<Anomaly> anomalies = List.of();
        for (int seed = 1; seed <= MOST_ROUNDS && anomalies.isEmpty(); seed++) {
            anomalies = roundWithLateEndings(Protocol.ORIGINAL, seed);
        }

        assertThat(anomalies)
                .as("on %s", kind)
                .extracting(Anomaly::kind)
                .containsAnyOf(Kind.LOST, Kind.TORN, Kind.ABORTED_READ, Kind.PREMATURE_READ, Kind.TORN_OFFSETS);
    }

    @Test
    void aLateEndTxnDoesNoHarmInVersion2() throws Exception {
        assertThat(roundWithLateEndings(Protocol.VERSION_2, 1))
                .as("on %s", kind)
                .isEmpty();
    }

    private List<Anomaly> round(Tampering tampering, long seed, Duration timeToSettle) throws Exception {
        Recorder recorder = new Recorder();
        broker.proxy().use(Network.calm(recorder.counts), tampering);
        try (Workload workload = new Workload(broker.newSite(), recorder, seed, false)) {
            workload.awaitCommits(COMMITS_PER_ROUND);
            return Checker.check(workload.finish(timeToSettle));
        }
    }

    private List<Anomaly> roundWithLateEndings(Protocol protocol, long seed) throws Exception {
        Recorder recorder = new Recorder();
        Network network = Network.delayingEndTxn(recorder.counts, seed, protocol);
        broker.proxy().use(network, Tampering.NONE);
        try (Workload workload = new Workload(broker.newSite(), recorder, seed, false)) {
            workload.awaitCounts(List.of(EventCounts.of(Fault.LATE_REQUEST)), LATE_ENDINGS_PER_ROUND);
            network.heal();
            return Checker.check(workload.finish(DEFAULT_TIMEOUT));
        }
    }
}
