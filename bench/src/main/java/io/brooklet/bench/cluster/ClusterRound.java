package io.brooklet.bench.cluster;

import io.brooklet.bench.trial.Acknowledgements;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClusterProcess;
import io.brooklet.compat.harness.ToolRun;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/**
 * One run's figures, on a fresh cluster with three replicas and {@code acks=all}. Each broker syncs as it does by default.
 * Rates are in MB a second.
 *
 * @param syncedRate like {@code bulkRate}, with Kafka made to sync each write as Brooklet does
 */
record ClusterRound(double defaultRate, double bulkRate, double syncedRate, double memoryMegabytes, double failoverMs) {
    private static final int NODES = 3;
    private static final int PARTITIONS = 6;
    private static final int VALUE_BYTES = 1000;
    private static final int WARM_UP_SHARE = 2;
    private static final Map<String, Object> BULK = Map.of("batch.size", 256 << 10);
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    static ClusterRound measure(BrokerUnderTest broker, int records) throws Exception {
        try (var cluster = ClusterProcess.prepare(broker.launcher(), ClusterProcess.seats(NODES), seat -> Map.of())) {
            cluster.start();
            var clients = new ClientFactory(cluster.node(1));
            Map<String, Object> all = Map.of("bootstrap.servers", cluster.addresses());
            produce(clients, topic("warm-up", Map.of()), all, Math.max(1, records / WARM_UP_SHARE));
            double defaultRate = produce(clients, topic("default", Map.of()), all, records);
            var bulk = new HashMap<>(all);
            bulk.putAll(BULK);
            double bulkRate = produce(clients, topic("bulk", Map.of()), bulk, records);
            long residentBytes = 0;
            for (BrokerProcess node : cluster.nodes()) {
                residentBytes += new ProcessUsage(node.handle()).residentBytes();
            }
            Map<String, String> syncing = broker == BrokerUnderTest.KAFKA ? Map.of("flush.messages", "1") : Map.of();
            double syncedRate = produce(clients, topic("synced", syncing), bulk, records);
            return new ClusterRound(
                    defaultRate, bulkRate, syncedRate, residentBytes / 1e6, failoverMs(cluster, clients, all));
        }
    }

    private static NewTopic topic(String name, Map<String, String> settings) {
        var all = new HashMap<>(settings);
        all.put("min.insync.replicas", "2");
        return new NewTopic(name, PARTITIONS, (short) NODES).configs(all);
    }

    private static double produce(ClientFactory clients, NewTopic wanted, Map<String, Object> settings, int records)
            throws Exception {
        String topic = wanted.name();
        createInSync(clients, NODES, wanted);
        byte[] value = new byte[VALUE_BYTES];
        new Random(1).nextBytes(value);
        try (var producer = clients.producer(settings)) {
            var acknowledgements = new Acknowledgements();
            producer.partitionsFor(topic);
            long startNanos = System.nanoTime();
            for (int i = 0; i < records; i++) {
                acknowledgements.send(producer, new ProducerRecord<>(topic, value));
            }
            producer.flush();
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            acknowledgements.require(records);
            Counts.require("records stored", records, stored(clients, topic));
            return (double) records * VALUE_BYTES / 1e6 / seconds;
        }
    }

    /** From the kill until the next record is acknowledged. The node is never the metadata's leader, which would cost Kafka more. */
    private static double failoverMs(ClusterProcess cluster, ClientFactory clients, Map<String, Object> settings)
            throws Exception {
        String topic = "failover";
        TopicPartitionInfo victim;
        List<TopicPartitionInfo> partitions = createInSync(clients, NODES, topic(topic, Map.of()));
        try (Admin admin = clients.admin()) {
            int controller = admin.describeMetadataQuorum().quorumInfo().get().leaderId();
            victim = partitions.stream()
                    .filter(each -> each.leader().id() != controller)
                    .findFirst()
                    .orElseThrow();
        }
        var record = new ProducerRecord<byte[], byte[]>(topic, victim.partition(), null, new byte[VALUE_BYTES]);
        try (var producer = clients.producer(settings)) {
            long before = producer.send(record).get().offset();
            long startNanos = System.nanoTime();
            cluster.node(victim.leader().id()).kill();
            long after = producer.send(record).get().offset();
            double millis = (System.nanoTime() - startNanos) / 1e6;
            Counts.require("records between the two", 0, after - before - 1);
            return millis;
        }
    }

    /** Also writes out what earlier work has left in the system's cache, so that it is not counted against this. */
    static List<TopicPartitionInfo> createInSync(ClientFactory clients, int nodes, NewTopic wanted) throws Exception {
        String topic = wanted.name();
        ToolRun.of(List.of("sync")).outputOrThrow();
        long startNanos = System.nanoTime();
        try (Admin admin = clients.admin()) {
            while (admin.describeCluster().nodes().get().size() < nodes) {
                pause(startNanos, "every node");
            }
            admin.createTopics(List.of(wanted)).all().get();
            Counts.require("records in a new topic", 0, stored(clients, topic));
            while (true) {
                List<TopicPartitionInfo> partitions = admin.describeTopics(List.of(topic))
                        .allTopicNames()
                        .get()
                        .values()
                        .iterator()
                        .next()
                        .partitions();
                if (partitions.stream()
                        .allMatch(each -> each.isr().size() == wanted.replicationFactor()
                                && each.replicas().get(0).equals(each.leader()))) {
                    return partitions;
                }
                pause(startNanos, "every replica of " + topic);
            }
        }
    }

    private static long stored(ClientFactory clients, String topic) {
        try (var consumer = clients.consumer(Map.of("allow.auto.create.topics", false))) {
            var partitions = IntStream.range(0, PARTITIONS)
                    .mapToObj(index -> new TopicPartition(topic, index))
                    .toList();
            return consumer.endOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
        }
    }

    private static void pause(long startNanos, String awaited) throws InterruptedException {
        if (System.nanoTime() - startNanos > TIMEOUT.toNanos()) {
            throw new IllegalStateException("Waited a minute for " + awaited + ".");
        }
        Thread.sleep(100);
    }
}
