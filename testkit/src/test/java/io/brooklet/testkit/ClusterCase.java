package io.brooklet.testkit;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A test that starts its own cluster, whose elections are quick. */
abstract class ClusterCase extends ClientCase {
    static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    BrookletCluster cluster;

    static BrookletBuilder builder() {
        return Brooklet.builder()
                .setting("controller.quorum.election.timeout.ms", 500)
                .topic("orders", 3);
    }

    /** Its nodes soon purge their Raft logs, so one that has been away must copy segments. */
    static BrookletBuilder forgetful() {
        return builder().setting("log.flush.offset.checkpoint.interval.ms", 50);
    }

    void start(BrookletBuilder builder) {
        cluster = closedLater(builder.startCluster(3));
    }

    @Override
    Map<String, Object> clientProperties() {
        return cluster.clientProperties();
    }

    int neighbourOf(int nodeId) {
        return 1 + nodeId % 3;
    }

    static long sendTo(KafkaProducer<String, String> producer, TopicPartition partition, String key, String value) {
        return send(producer, new ProducerRecord<>(partition.topic(), partition.partition(), key, value))
                .offset();
    }

    /** All that a read_committed consumer finds in the partition now. */
    List<String> committed(TopicPartition partition) {
        var consumer = consumer("isolation.level=read_committed");
        consumer.assign(List.of(partition));
        long end = consumer.endOffsets(List.of(partition)).get(partition);
        var values = new ArrayList<String>();
        eventually().until(() -> {
            consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
            return consumer.position(partition) >= end;
        });
        return values;
    }

    /** The names of a node's segments of the partition. */
    List<String> segments(int nodeId, TopicPartition partition) {
        String[] names = cluster.dataDir(nodeId)
                .resolve(partition.toString())
                .toFile()
                .list((folder, name) -> name.endsWith(".log"));
        return names == null ? List.of() : Stream.of(names).sorted().toList();
    }

    /** The names of the Raft groups that a node has a log of. */
    List<String> raftGroupsOf(int nodeId) {
        return Stream.of(cluster.dataDir(nodeId).resolve("cluster").toFile().listFiles(File::isDirectory))
                .map(File::getName)
                .sorted()
                .toList();
    }

    /** Crashes a node and deletes some of its data folder, or all. */
    void lose(int nodeId, String part) throws IOException {
        cluster.crash(nodeId);
        try (Stream<Path> files = Files.walk(cluster.dataDir(nodeId).resolve(part))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Has the running nodes' Raft logs of the partition's group forget all that has been written so far. */
    void purgeRaftLogs(TopicPartition partition) {
        int leader = cluster.leaderOf(partition.topic(), partition.partition());
        List<Integer> running =
                cluster.nodeIds().stream().filter(cluster::isRunning).toList();
        Set<Path> before = running.stream().flatMap(this::raftLogs).collect(Collectors.toSet());
        assertThat(before).as("Raft log files").isNotEmpty();
        cluster.restart(running.stream().mapToInt(Integer::intValue).toArray());
        eventually().until(() -> running.stream().flatMap(this::raftLogs).noneMatch(before::contains));
        cluster.moveLeader(partition.topic(), partition.partition(), leader);
    }

    /** Each by its first index, which stays in its name when it is closed. */
    private Stream<Path> raftLogs(int nodeId) {
        var logs = new ArrayList<Path>();
        var folders = new ArrayDeque<>(
                List.of(cluster.dataDir(nodeId).resolve("cluster").toFile()));
        while (!folders.isEmpty()) {
            for (File file : requireNonNullElse(folders.remove().listFiles(), new File[0])) {
                if (file.isDirectory()) {
                    folders.add(file);
                } else if (file.getName().startsWith("log_")) {
                    logs.add(file.toPath()
                            .resolveSibling(file.getName().replaceAll("log_(?:inprogress_)?(\\d+).*", "$1")));
                }
            }
        }
        return logs.stream();
    }
}
