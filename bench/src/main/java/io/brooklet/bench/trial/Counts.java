package io.brooklet.bench.trial;

import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.protocol.Errors;

/** Counts records, so that no figure is reported for work that was not done. */
public final class Counts {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final long RETRY_MS = 3;
    private static final long LATEST = -1;

    private Counts() {}

    public static void require(String what, long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException("Expected " + expected + " " + what + " but counted " + actual + ".");
        }
    }

    /** Polls until exactly this many records have come, each with a value of this size. */
    public static void read(KafkaConsumer<byte[], byte[]> consumer, long records, int valueBytes) {
        long count = 0;
        long bytes = 0;
        while (count < records) {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(TIMEOUT);
            if (polled.isEmpty()) {
                break;
            }
            for (ConsumerRecord<byte[], byte[]> record : polled) {
                count++;
                bytes += record.value().length;
            }
        }
        require("records read", records, count);
        require("bytes read", records * valueBytes, bytes);
    }

    /** The sum of a topic's end offsets, as soon as every partition has one. A raw connection adds no back-off. */
    public static long stored(ClientFactory clients, String topic, int partitions) throws InterruptedException {
        var asked = IntStream.range(0, partitions)
                .mapToObj(index ->
                        new ListOffsetsPartition().setPartitionIndex(index).setTimestamp(LATEST))
                .toList();
        var request = new ListOffsetsRequestData()
                .setReplicaId(-1)
                .setTopics(List.of(new ListOffsetsTopic().setName(topic).setPartitions(asked)));
        long startNanos = System.nanoTime();
        try (WireClient wire = clients.broker().connect()) {
            while (System.nanoTime() - startNanos < TIMEOUT.toNanos()) {
                var ends = wire.call(request, 7, ListOffsetsResponseData.class)
                        .topics()
                        .get(0)
                        .partitions();
                if (ends.stream().allMatch(end -> end.errorCode() == Errors.NONE.code())) {
                    return ends.stream()
                            .mapToLong(ListOffsetsPartitionResponse::offset)
                            .sum();
                }
                Thread.sleep(RETRY_MS);
            }
        }
        throw new IllegalStateException("Topic " + topic + " was not served within " + TIMEOUT.toSeconds() + " s.");
    }
}
