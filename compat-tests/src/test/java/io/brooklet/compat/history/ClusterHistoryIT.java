package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.brooklet.compat.harness.BrokerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The history checker on three nodes. {@code -Drounds} and {@code -Dseed} make a longer or another run. */
@Tag("full")
@Timeout(value = 6, unit = TimeUnit.HOURS)
class ClusterHistoryIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROUNDS = Integer.getInteger("rounds", ClusterFault.values().length);
    private static final int MOST_COMMITS_BETWEEN_ROUNDS = 4;

    private final Recorder recorder = new Recorder();
    private final EventCounts counts = recorder.counts;

    @Test
    void killsPausesPartitionsAndAWipedDiskCauseNoAnomaly() throws Exception {
        try (var cluster = new ProxiedCluster()) {
            cluster.processes.start();
            WorkloadClients clients = cluster.newSite();

            History history = record(cluster, clients);

            List<Anomaly> anomalies = Checker.check(history);
            String summary = "History on three nodes: seed=%d rounds=%d anomalies=%d transactions=%d copies=%d %s"
                    .formatted(
                            SEED,
                            ROUNDS,
                            anomalies.size(),
                            history.transactions().size(),
                            cluster.processes
                                    .output()
                                    .lines()
                                    .filter(line -> line.contains("by copying the logs"))
                                    .count(),
                            counts);
            System.out.println(summary);
            if (!anomalies.isEmpty()) {
                cluster.processes.nodes().forEach(BrokerProcess::kill);
                Path kept = FailureArtifacts.keep(
                        anomalies, history, cluster.processes.node(1).dataFolder());
                fail("%s%n%s%nSee %s", summary, FailureArtifacts.examples(anomalies), kept);
            }
            cluster.assertNothingBroke();
            assertThat(history.groupOffsets()).isNotEmpty();
            assertThat(cluster.processes.output()).contains("by copying the logs");
            eventually()
                    .untilAsserted(() -> assertThat(cluster.processes.nodes())
                            .map(node -> digestsOfSegments(node.dataFolder(), clients.inputTopic()))
                            .as("each node's segments")
                            .allSatisfy(digests -> assertThat(digests)
                                    .hasSizeGreaterThan(1)
                                    .isEqualTo(digestsOfSegments(
                                            cluster.processes.node(1).dataFolder(), clients.inputTopic()))));
        }
    }

    private History record(ProxiedCluster cluster, WorkloadClients clients) throws Exception {
        Random random = new Random(SEED);
        Network network = Network.stormy(counts, random.nextLong());
        cluster.use(network);
        try (Workload workload = new Workload(clients, recorder, random.nextLong(), true)) {
            workload.awaitCommits(5);
            for (ClusterFault clusterFault : schedule(random)) {
                counts.add(clusterFault.name());
                clusterFault.strike(cluster, workload, random);
                // With no commits to wait for, the next round comes while the nodes still recover from this one.
                workload.awaitCommits(random.nextInt(MOST_COMMITS_BETWEEN_ROUNDS + 1));
            }
            workload.awaitCommits(MOST_COMMITS_BETWEEN_ROUNDS);
            network.heal();
            return workload.finish(DEFAULT_TIMEOUT);
        } catch (Exception | AssertionError e) {
            throw new AssertionError("The run broke off at %s: %s".formatted(counts, e), e);
        }
    }

    /** Every kind in turn, shuffled, with one wiped disk in the second half. */
    private static List<ClusterFault> schedule(Random random) {
        List<ClusterFault> repeatable = Stream.of(ClusterFault.values())
                .filter(each -> each != ClusterFault.WIPED_DISK)
                .toList();
        var clusterFaults = new ArrayList<ClusterFault>();
        for (int round = 1; round < ROUNDS; round++) {
            clusterFaults.add(repeatable.get(round % repeatable.size()));
        }
        Collections.shuffle(clusterFaults, random);
        clusterFaults.add(random.nextInt(ROUNDS / 2, ROUNDS), ClusterFault.WIPED_DISK);
        return clusterFaults;
    }

    private static Map<String, Integer> digestsOfSegments(Path dataFolder, String topic) throws IOException {
        var digests = new TreeMap<String, Integer>();
        for (int partition = 0; Files.exists(dataFolder.resolve(topic + "-" + partition)); partition++) {
            try (Stream<Path> files = Files.list(dataFolder.resolve(topic + "-" + partition))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".log")).toList()) {
                    digests.put(dataFolder.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
                }
            }
        }
        return digests;
    }
}
