package io.brooklet.bench.cluster;

import io.brooklet.bench.trial.Acknowledgements;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.bench.trial.Samples;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClusterProcess;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * What each node of a Brooklet cluster takes on while one topic with three replicas is written and read once. The nodes share
 * the machine, so this shows how work is divided, and not how much more a larger cluster can do.
 *
 * @param clientBytes the bytes that the producer sent to each node, as a share of those that it sent to all
 * @param cpuSeconds each node's processor time
 * @param disk the size of each node's segments of the topic, as a share of one copy of the whole topic
 */
record NodeShares(Samples clientBytes, Samples cpuSeconds, Samples disk, long mostThreads) {
    private static final int VOTERS = 3;

    /** It can be divided evenly among 3, 5 and 7 nodes. */
    private static final int PARTITIONS = 105;

    private static final int VALUE_BYTES = 1000;
    private static final String TOPIC = "shared";

    static NodeShares measure(int nodes, int records) throws Exception {
        List<ClusterProcess.Seat> seats = ClusterProcess.seats(nodes);
        String voters =
                seats.stream().limit(VOTERS).map(ClusterProcess.Seat::asVoter).collect(Collectors.joining(","));
        try (var cluster = ClusterProcess.prepare(
                BrokerUnderTest.BROOKLET.launcher(),
                seats,
                seat -> Map.of(
                        "controller.quorum.voters",
                        voters,
                        "process.roles",
                        seat.id() > VOTERS ? "broker" : "broker,controller"))) {
            cluster.start();
            var clients = new ClientFactory(cluster.node(1));
            ClusterRound.createInSync(clients, nodes, new NewTopic(TOPIC, PARTITIONS, (short) VOTERS));
            double[] before = perNode(cluster, NodeShares::cpuSecondsOf);
            double[] sent = produce(clients, nodes, records);
            try (var consumer = clients.consumer(Map.of("group.id", TOPIC))) {
                consumer.subscribe(List.of(TOPIC));
                Counts.read(consumer, records, VALUE_BYTES);
            }
            double[] cpu = perNode(cluster, NodeShares::cpuSecondsOf);
            Arrays.setAll(cpu, index -> cpu[index] - before[index]);
            return new NodeShares(
                    sharesOf(sent, 1),
                    new Samples(cpu),
                    sharesOf(perNode(cluster, NodeShares::segmentBytesOf), VOTERS),
                    (long) new Samples(perNode(cluster, node -> new ProcessUsage(node.handle()).threads()))
                            .percentile(100));
        }
    }

    private interface Reading {
        double of(BrokerProcess node) throws IOException;
    }

    /** Returns the bytes sent to each node, by the producer's own count. */
    private static double[] produce(ClientFactory clients, int nodes, int records) throws Exception {
        byte[] value = new byte[VALUE_BYTES];
        new Random(1).nextBytes(value);
        try (var producer = clients.producer(Map.of("linger.ms", 50))) {
            var acknowledgements = new Acknowledgements();
            for (int i = 0; i < records; i++) {
                acknowledgements.send(producer, new ProducerRecord<>(TOPIC, i % PARTITIONS, null, value));
            }
            producer.flush();
            acknowledgements.require(records);
            return IntStream.rangeClosed(1, nodes)
                    .mapToDouble(id -> producer.metrics().values().stream()
                            .filter(metric -> metric.metricName().name().equals("outgoing-byte-total")
                                    && ("node-" + id)
                                            .equals(metric.metricName().tags().get("node-id")))
                            .mapToDouble(metric -> (Double) metric.metricValue())
                            .sum())
                    .toArray();
        }
    }

    private static double[] perNode(ClusterProcess cluster, Reading reading) throws IOException {
        double[] values = new double[cluster.nodes().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = reading.of(cluster.nodes().get(i));
        }
        return values;
    }

    private static double cpuSecondsOf(BrokerProcess node) {
        return (double) new ProcessUsage(node.handle()).cpu().toMillis() / 1e3;
    }

    private static double segmentBytesOf(BrokerProcess node) throws IOException {
        double sizeBytes = 0;
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(node.dataFolder(), TOPIC + "-*")) {
            for (Path folder : folders) {
                try (DirectoryStream<Path> segments = Files.newDirectoryStream(folder, "*.log")) {
                    for (Path segment : segments) {
                        sizeBytes += (double) Files.size(segment);
                    }
                }
            }
        }
        return sizeBytes;
    }

    private static Samples sharesOf(double[] values, int copies) {
        double oneCopy = Arrays.stream(values).sum() / copies;
        return new Samples(Arrays.stream(values).map(value -> value / oneCopy).toArray());
    }
}
