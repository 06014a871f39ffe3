package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClusterProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The history checker on five nodes, while partitions move. {@code -Drounds} and {@code -Dseed} make a longer or another run. */
@Tag("full")
@Tag("alone")
@Timeout(value = 6, unit = TimeUnit.HOURS)
class ClusterHistoryIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROUNDS = Integer.getInteger("rounds", ClusterFault.values().length);
    private static final int MOST_COMMITS_BETWEEN_ROUNDS = 4;
    private static final String MOVED = "partition(s) from";

    private final Recorder recorder = new Recorder();
    private final EventCounts counts = recorder.counts;

    @TempDir
    Path backups;

    @Test
    void killsPausesPartitionsLostDisksJoinsAndMovesCauseNoAnomalyButARestoredBackupDoes() throws Exception {
        Random random = new Random(SEED);
        try (var cluster = new ProxiedCluster()) {
            cluster.processes.start();
            WorkloadClients clients = cluster.newSite();
            Network network = Network.stormy(counts, random.nextLong());
            cluster.use(network);
            try (var reassignments = new Reassignments(cluster.addresses(), counts, random.nextLong());
                    var workload = new Workload(clients, recorder, random.nextLong(), true);
                    var plain = new IdempotentWriter(clients)) {
                workload.awaitCommits(5);
                backUp(cluster.processes.nodes());
                strike(cluster, workload, reassignments, random);
                network.heal();
                long acknowledged = plain.finish();

                assertNoAnomaly(cluster, workload.finish(DEFAULT_TIMEOUT), acknowledged);
                assertThat(plain.stored())
                        .isNotEmpty()
                        .isEqualTo(LongStream.range(0, acknowledged).boxed().toList());
                cluster.assertNothingBroke();
                reassignments.awaitSettled();
                assertReplicasAreEqual(cluster, clients.inputTopic(), reassignments);

                // The planted fault: every node forgets what it has acknowledged since the start.
                restore(cluster.processes);
                // A transaction that is open again may have an id that nobody uses any more, so the logs need not
                // settle.
                assertThat(Checker.check(workload.finish(Duration.ofSeconds(2))))
                        .extracting(Anomaly::kind)
                        .contains(Anomaly.Kind.LOST);
                assertThat(plain.stored()).hasSizeLessThan((int) acknowledged);
            }
        }
    }

    /** All are paused meanwhile, so the copies are what a crash of them all would leave. */
    private void backUp(List<BrokerProcess> nodes) throws Exception {
        for (BrokerProcess node : nodes) {
            node.signal("STOP");
        }
        for (BrokerProcess node : nodes) {
            copy(node.dataFolder(), backupOf(node));
        }
        for (BrokerProcess node : nodes) {
            node.signal("CONT");
        }
    }

    private void restore(ClusterProcess processes) throws Exception {
        processes.nodes().forEach(BrokerProcess::kill);
        for (BrokerProcess node : processes.nodes()) {
            node.wipe();
            copy(backupOf(node), node.dataFolder());
        }
        processes.start();
    }

    private Path backupOf(BrokerProcess node) {
        return backups.resolve(Integer.toString(node.port()));
    }

    /** Every kind in turn, shuffled. */
    private void strike(ProxiedCluster cluster, Workload workload, Reassignments reassignments, Random random) {
        var schedule = new ArrayList<ClusterFault>();
        for (int round = 0; round < ROUNDS; round++) {
            schedule.add(ClusterFault.values()[round % ClusterFault.values().length]);
        }
        Collections.shuffle(schedule, random);
        try {
            for (ClusterFault fault : schedule) {
                counts.add(fault.name());
                fault.strike(cluster, workload, reassignments, random);
                // With no commits to wait for, the next round comes while the nodes still recover from this one.
                workload.awaitCommits(random.nextInt(MOST_COMMITS_BETWEEN_ROUNDS + 1));
            }
            workload.awaitCommits(MOST_COMMITS_BETWEEN_ROUNDS);
        } catch (Exception | AssertionError e) {
            throw new AssertionError("The run broke off at %s: %s".formatted(counts, e), e);
        }
    }

    private void assertNoAnomaly(ProxiedCluster cluster, History history, long plainRecords) throws IOException {
        List<Anomaly> anomalies = Checker.check(history);
        String output = cluster.processes.output();
        String summary =
                "History on five nodes: seed=%d rounds=%d anomalies=%d transactions=%d plain=%d copies=%d moves=%d %s"
                        .formatted(
                                SEED,
                                ROUNDS,
                                anomalies.size(),
                                history.transactions().size(),
                                plainRecords,
                                output.lines()
                                        .filter(line -> line.contains("by copying the logs"))
                                        .count(),
                                output.lines()
                                        .filter(line -> line.contains(MOVED))
                                        .count(),
                                counts);
        System.out.println(summary);
        if (!anomalies.isEmpty()) {
            cluster.processes.nodes().forEach(BrokerProcess::kill);
            Path kept = FailureArtifacts.keep(
                    anomalies, history, cluster.processes.node(1).dataFolder());
            fail("%s%n%s%nSee %s", summary, FailureArtifacts.examples(anomalies), kept);
        }
        assertThat(history.groupOffsets()).isNotEmpty();
        assertThat(output).contains(MOVED);
    }

    private static void assertReplicasAreEqual(ProxiedCluster cluster, String topic, Reassignments reassignments) {
        var partition = new TopicPartition(topic, 0);
        List<Integer> replicas = reassignments.replicasOf(partition);
        eventually().untilAsserted(() -> {
            Map<String, Integer> first =
                    digestsOfSegments(cluster.processes.node(replicas.get(0)).dataFolder(), partition);
            assertThat(first).hasSizeGreaterThan(1);
            for (int id = 1; id <= ProxiedCluster.NODES; id++) {
                assertThat(digestsOfSegments(cluster.processes.node(id).dataFolder(), partition))
                        .as("the segments of node %d, where the replicas are %s", id, replicas)
                        .isEqualTo(replicas.contains(id) ? first : Map.of());
            }
        });
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file).toString()), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private static Map<String, Integer> digestsOfSegments(Path dataFolder, TopicPartition partition)
            throws IOException {
        var digests = new TreeMap<String, Integer>();
        if (Files.exists(dataFolder.resolve(partition.toString()))) {
            try (Stream<Path> files = Files.list(dataFolder.resolve(partition.toString()))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".log")).toList()) {
                    digests.put(dataFolder.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
                }
            }
        }
        return digests;
    }
}
