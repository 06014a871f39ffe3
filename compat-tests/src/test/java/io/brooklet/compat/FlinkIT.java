package io.brooklet.compat;

import static io.brooklet.compat.pipeline.Lines.concat;
import static io.brooklet.compat.pipeline.Lines.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.pipeline.FlinkJob;
import io.brooklet.compat.pipeline.TopicReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flink's Kafka source and exactly-once sink, in a job of two tasks. */
@Tag("full")
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class FlinkIT extends Scenario {
    private static final int PARTITIONS = 2;
    private static final List<String> BEFORE = numbered("before", 200);
    private static final List<String> REPEATED = numbered("repeated", 200);
    private static final List<String> RESUMED = numbered("resumed", 200);
    private static final List<String> AFTER = numbered("after", 200);
    private static final String FAILS_ITS_CHECKPOINT = REPEATED.get(100);
    private static final String FAILS_BEFORE_ITS_COMMIT = RESUMED.get(101);
    private static final int FAILURES = 2;

    @BeforeAll
    static void compileTheJob() throws Exception {
        FlinkJob.compile();
    }

    /** To abort what a failure left open, the first naming probes with InitProducerId, and the second asks for a list. */
    @ParameterizedTest
    @ValueSource(strings = {"INCREMENTING", "POOLING"})
    void aJobThatIsRestoredFromCheckpointsCommitsEachRecordOnce(String transactionNaming, @TempDir Path folder)
            throws Exception {
        String input = topics.create(PARTITIONS).name();
        String output = topics.create(PARTITIONS).name();
        var committed = TopicReader.committed(clients, output);
        List<String> everything = concat(BEFORE, REPEATED, RESUMED, AFTER);

        try (var job = new FlinkJob(
                folder,
                broker.address(),
                input,
                output,
                transactionNaming,
                FAILS_ITS_CHECKPOINT,
                FAILS_BEFORE_ITS_COMMIT)) {
            for (List<String> values : List.of(BEFORE, REPEATED, RESUMED, AFTER)) {
                send(input, values);
                job.await(() -> assertThat(committed.values()).containsAll(values));
            }
            job.await(() -> assertThat(sumOfCommittedOffsets(input)).isEqualTo(everything.size()));

            assertThat(job.restoredCounts())
                    .hasSize(FAILURES * PARTITIONS)
                    .allSatisfy(count -> assertThat(count).isGreaterThanOrEqualTo(BEFORE.size() / PARTITIONS));
        }

        assertThat(committed.values()).containsExactlyInAnyOrderElementsOf(everything);
        // Each restore went back to the last checkpoint and no further. The first aborted a transaction, and the
        // second committed one.
        List<String> written = TopicReader.uncommitted(clients, output).values();
        assertThat(written).filteredOn(FAILS_ITS_CHECKPOINT::equals).hasSize(2);
        assertThat(written).containsOnlyOnce(FAILS_BEFORE_ITS_COMMIT);
        assertThat(written).containsOnlyOnceElementsOf(BEFORE);
    }

    /** Deals the values out to the partitions in turn. */
    private void send(String topic, List<String> values) {
        var producer = clients.producer(Map.of());
        for (int index = 0; index < values.size(); index++) {
            producer.send(new ProducerRecord<>(topic, index % PARTITIONS, null, values.get(index)));
        }
        producer.flush();
    }

    private long sumOfCommittedOffsets(String group) throws Exception {
        return clients.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
