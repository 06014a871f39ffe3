package io.brooklet.bench.tiering;

import static java.util.Objects.requireNonNull;

import io.brooklet.bench.trial.Acknowledgements;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Produces to and replays one partition of 1,000-byte records. Each timed method returns its seconds. */
final class TieredPartition {

    private static final int VALUE_BYTES = 1000;
    private static final int FETCH_VERSION = 12;
    private static final int FETCH_BYTES = 1 << 20;
    private static final int FETCH_WAIT_MS = 20_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Duration GLANCE = Duration.ofMillis(100);

    private final ClientFactory clients;
    private final TopicPartition partition;
    private final Map<String, String> settings;
    private final int records;

    TieredPartition(ClientFactory clients, String topic, Map<String, String> settings, int records) throws Exception {
        this.clients = clients;
        this.settings = settings;
        this.records = records;
        partition = clients.createTopic(topic, 1, settings).get(0);
    }

    /** So that no measurement pays for writing out the last one's pages. */
    static void sync() throws IOException, InterruptedException {
        ToolRun.of(List.of("sync")).outputOrThrow();
    }

    static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    double megabytes() {
        return (double) records * VALUE_BYTES / 1e6;
    }

    double produce() throws Exception {
        byte[] value = new byte[VALUE_BYTES];
        new Random(1).nextBytes(value);
        sync();
        try (var producer = clients.producer(Map.of())) {
            long startNanos = System.nanoTime();
            var acknowledgements = new Acknowledgements();
            for (int i = 0; i < records; i++) {
                acknowledgements.send(producer, new ProducerRecord<>(partition.topic(), value));
            }
            producer.flush();
            double seconds = secondsSince(startNanos);
            acknowledgements.require(records);
            return seconds;
        }
    }

    /** Returns once no more is local than the retention and a segment. */
    void awaitUploads() throws Exception {
        long localBytes = Long.parseLong(requireNonNull(settings.get("local.retention.bytes")))
                + Long.parseLong(requireNonNull(settings.get("segment.bytes")));
        long startNanos = System.nanoTime();
        try (Admin admin = clients.admin()) {
            while ((records
                                    - admin.listOffsets(Map.of(partition, OffsetSpec.earliestLocal()))
                                            .partitionResult(partition)
                                            .get()
                                            .offset())
                            * VALUE_BYTES
                    > localBytes) {
                if (System.nanoTime() - startNanos > TIMEOUT.toNanos()) {
                    throw new IllegalStateException("The uploads did not end. The broker wrote:\n"
                            + clients.broker().output());
                }
                Thread.sleep(GLANCE.toMillis());
            }
        }
        new ProcessUsage(clients.broker().handle()).awaitIdle();
    }

    double replayWithConsumer() {
        try (var consumer = clients.consumer(Map.of())) {
            long startNanos = System.nanoTime();
            consumer.assign(List.of(partition));
            Counts.read(consumer, records, VALUE_BYTES);
            return secondsSince(startNanos);
        }
    }

    /** It asks as the Java consumer does, and reads only the batches' headers. */
    double replayRaw() {
        var wanted = new FetchRequestData.FetchPartition().setPartitionMaxBytes(FETCH_BYTES);
        var request = new FetchRequestData()
                .setMinBytes(1)
                .setMaxWaitMs(FETCH_WAIT_MS)
                .setTopics(List.of(new FetchRequestData.FetchTopic()
                        .setTopic(partition.topic())
                        .setPartitions(List.of(wanted))));
        long startNanos = System.nanoTime();
        try (WireClient wire = clients.broker().connect()) {
            while (wanted.fetchOffset() < records) {
                var reply = wire.call(request, FETCH_VERSION, FetchResponseData.class)
                        .responses()
                        .get(0)
                        .partitions()
                        .get(0);
                if (reply.records().sizeInBytes() == 0) {
                    throw new IllegalStateException("A fetch at offset " + wanted.fetchOffset()
                            + " got nothing, with error " + reply.errorCode() + ".");
                }
                for (var batch : ((MemoryRecords) reply.records()).batches()) {
                    Counts.require("records before a batch", wanted.fetchOffset(), batch.baseOffset());
                    wanted.setFetchOffset(batch.nextOffset());
                }
            }
        }
        return secondsSince(startNanos);
    }
}
