package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.history.History.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code -Dkills} and {@code -Dseed} make a longer or another run. Each wait in it has a limit of its own. */
@Timeout(value = 6, unit = TimeUnit.HOURS)
class HistoryIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int MOST_COMMITS_BETWEEN_KILLS = 15;

    private final Recorder recorder = new Recorder();
    private final EventCounts counts = recorder.counts;

    @Test
    void killsAndCutsCauseNoAnomalyOnBrooklet() throws Exception {
        runAgainst(BrokerKind.BROOKLET, Integer.getInteger("kills", 3));
    }

    /**
     * With no kills unless they are asked for, because one node of Kafka 4.4.0 does tear transactions after a kill. It
     * resumes as coordinator before its old session is fenced, then finds no leader for a transaction's partitions,
     * takes them for deleted, and completes the transaction without its markers.
     */
    @Test
    @Tag("full")
    void theCheckerRaisesNoFalseAlarmOnKafka() throws Exception {
        runAgainst(BrokerKind.KAFKA, Integer.getInteger("kills", 0));
    }

    private void runAgainst(BrokerKind kind, int kills) throws Exception {
        assumeTrue(Brokers.chosen().contains(kind));
        try (ProxiedBroker broker = ProxiedBroker.start(kind)) {
            WorkloadClients clients = broker.newSite();
            History history = record(broker, clients, kills);
            broker.process().kill();

            List<Anomaly> anomalies = Checker.check(history);
            Path data = broker.process().dataFolder();
            long segments = segments(data.resolve(clients.inputTopic() + "-0"));
            String summary = "History on %s: seed=%d anomalies=%d transactions=%d segments=%d %s"
                    .formatted(
                            kind, SEED, anomalies.size(), history.transactions().size(), segments, counts);
            System.out.println(summary);
            if (!anomalies.isEmpty()) {
                fail(
                        "%s%n%s%nSee %s",
                        summary, FailureArtifacts.examples(anomalies), FailureArtifacts.keep(anomalies, history, data));
            }
            broker.assertNothingBroke();
            assertThat(counts.get(EventCounts.KILLS)).isEqualTo(kills);
            assertThat(segments).as("segments of one partition").isGreaterThan(1);
            assertThat(history.groupOffsets()).isNotEmpty();
            assertThat(history.passes())
                    .filteredOn(pass -> !pass.reads().isEmpty())
                    .extracting(History.Pass::reader)
                    .contains(Reader.TAIL, Reader.WANDERER);
        }
    }

    private History record(ProxiedBroker broker, WorkloadClients clients, int kills) throws Exception {
        Random random = new Random(SEED);
        Network network = Network.stormy(counts, random.nextLong());
        broker.proxy().use(network, Tampering.NONE);
        try (Workload workload = new Workload(clients, recorder, random.nextLong(), true)) {
            workload.awaitCommits(5);
            for (int kill = 0; kill < kills; kill++) {
                broker.process().kill();
                counts.add(EventCounts.KILLS);
                broker.process().start();
                // With no commits to wait for, the next kill comes while the clients and the broker still recover.
                workload.awaitCommits(random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(MOST_COMMITS_BETWEEN_KILLS));
            }
            workload.awaitCommits(MOST_COMMITS_BETWEEN_KILLS);
            workload.awaitCounts(everyKindOfWork(), 1);
            network.heal();
            return workload.finish(DEFAULT_TIMEOUT);
        } catch (Exception | AssertionError e) {
            broker.process().kill();
            Path kept = FailureArtifacts.keepFiles(broker.process().dataFolder());
            throw new AssertionError("The run broke off at %s: %s%nSee %s".formatted(counts, e, kept), e);
        }
    }

    private static List<String> everyKindOfWork() {
        List<String> names = new ArrayList<>();
        Stream.of(Outcome.values()).map(EventCounts::of).forEach(names::add);
        Stream.of(TransactionEnding.values()).map(EventCounts::of).forEach(names::add);
        Stream.of(Fault.values()).map(EventCounts::of).forEach(names::add);
        for (Protocol protocol : Protocol.values()) {
            names.add(EventCounts.endingsIn(protocol));
            names.add(EventCounts.commitsOf(protocol.name("copier")));
        }
        return names;
    }

    private static long segments(Path partitionFolder) throws IOException {
        try (Stream<Path> files = Files.list(partitionFolder)) {
            return files.filter(file -> file.toString().endsWith(".log")).count();
        }
    }
}
