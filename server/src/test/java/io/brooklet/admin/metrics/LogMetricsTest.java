package io.brooklet.admin.metrics;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.server.ServerCase;
import io.brooklet.storage.log.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogMetricsTest extends ServerCase {
    @Test
    void segmentsAndSizesAreThoseOfTheFilesAlsoAfterARestart() throws Exception {
        start();
        createTopic("orders", 2, "segment.ms=60000");
        write("orders", "a", "b");
        controls.advance(Duration.ofMinutes(2));
        write("orders", "c");

        Scrape before = Scrape.of(controls);
        controls.restart();
        Scrape after = Scrape.of(controls);

        assertThat(before.ofLog("log_rolls_total", "orders")).isEqualTo(1);
        assertThat(after.ofLog("log_rolls_total", "orders")).isZero();
        for (Scrape scrape : List.of(before, after)) {
            assertThat(scrape.ofLog("log_segments", "orders")).isEqualTo(2);
            assertThat(scrape.ofLog("log_size_bytes", "orders")).isPositive().isEqualTo(bytesOnDisk("orders"));
            assertThat(scrape.get("log_segments{partition='1',topic='orders'}")).isZero();
        }
    }

    @Test
    void retentionCountsWhatItDeletes() throws Exception {
        start();
        createTopic("orders", 1, "retention.ms=60000");
        write("orders", "a", "b");
        double sizeBytes = bytesOnDisk("orders");

        controls.advance(Duration.ofMinutes(2));

        Scrape scrape = Scrape.of(controls);
        assertThat(scrape.ofLog("retention_deleted_segments_total", "orders")).isEqualTo(1);
        assertThat(scrape.ofLog("retention_deleted_bytes_total", "orders")).isEqualTo(sizeBytes);
        assertThat(scrape.ofLog("log_size_bytes", "orders")).isZero();
        assertThat(scrape.series("cleaner_")).noneMatch(series -> series.contains("orders"));
    }

    @Test
    void aDirtyLogIsDueUntilAPassReclaimsItsOldValues() throws Exception {
        start("log.cleaner.backoff.ms=3600000");
        createTopic("prices", 1, "cleanup.policy=compact");
        write("prices", "a", "a", "a", "b");
        logOf("prices").rewriter().roll();
        Scrape dirty = Scrape.of(controls);
        long beforeMs = System.currentTimeMillis();

        controls.compact("prices");

        Scrape clean = Scrape.of(controls);
        assertThat(dirty.ofLog("cleaner_dirty_ratio", "prices")).isEqualTo(1);
        assertThat(dirty.ofLog("cleaner_due", "prices")).isEqualTo(1);
        assertThat(dirty.ofLog("cleaner_runs_total", "prices")).isZero();
        assertThat(dirty.series("cleaner_last_run")).isEmpty();
        assertThat(clean.ofLog("cleaner_dirty_ratio", "prices")).isZero();
        assertThat(clean.ofLog("cleaner_due", "prices")).isZero();
        assertThat(clean.ofLog("cleaner_runs_total", "prices")).isEqualTo(1);
        assertThat(clean.ofLog("cleaner_reclaimed_bytes_total", "prices"))
                .isEqualTo(dirty.ofLog("log_size_bytes", "prices") / 2);
        assertThat(Math.round(clean.ofLog("cleaner_last_run_timestamp_seconds", "prices") * 1e3))
                .isBetween(beforeMs, System.currentTimeMillis());
    }

    /** The limits make fetches of one batch that is too large, of a few batches, and of all. */
    @ParameterizedTest
    @ValueSource(ints = {1, 250, 1_000_000})
    void whatGoesInAndOutIsCountedOnceWhateverTheSizeOfAFetch(int maxBytes) throws Exception {
        start();
        createTopic("orders", 1);
        var producer = producer("linger.ms=60000");
        for (int i = 1; i <= 15; i++) {
            var sent = producer.send(new ProducerRecord<>("orders", "value"));
            if (i % 3 == 0) {
                producer.flush();
                assertThat(sent).isDone();
            }
        }
        var consumer = consumer("max.partition.fetch.bytes=" + maxBytes);
        var partition = new TopicPartition("orders", 0);
        consumer.assign(List.of(partition));
        consumer.seek(partition, 1);

        poll(consumer::poll, 14);

        Scrape scrape = Scrape.of(controls);
        assertThat(scrape.ofTopic("topic_in_records_total", "orders")).isEqualTo(15);
        assertThat(scrape.ofTopic("topic_in_bytes_total", "orders")).isEqualTo(bytesOnDisk("orders"));
        assertThat(scrape.ofTopic("topic_out_records_total", "orders")).isEqualTo(14);
        assertThat(scrape.ofTopic("topic_out_bytes_total", "orders")).isEqualTo(bytesOnDisk("orders"));
    }

    @Test
    void aTransactionsMarkerIsNoRecordIn() throws Exception {
        start();
        createTopic("orders", 1);
        var producer = producer("transactional.id=shop");
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>("orders", "value")).get();
        producer.commitTransaction();
        eventually().until(() -> logOf("orders").endOffset() == 2);

        assertThat(Scrape.of(controls).ofTopic("topic_in_records_total", "orders"))
                .isEqualTo(1);
    }

    @Test
    void aDamagedPartitionIsOffline() throws Exception {
        start();
        createTopic("orders", 2);
        write("orders", "a");
        assertThat(Scrape.of(controls).get("offline_partitions")).isZero();
        instance.stopNode(/* cleanly= */ true);
        Files.write(instance.dataFolders().get(0).resolve("orders-0/00000000000000000000.log"), new byte[10]);

        controls.restart();

        Scrape scrape = Scrape.of(controls);
        assertThat(scrape.get("offline_partitions")).isEqualTo(1);
        assertThat(scrape.series("log_segments"))
                .filteredOn(series -> series.contains("orders"))
                .hasSize(1);
    }

    @Test
    void aFullDiskHasNoFreeSpace() throws Exception {
        start();
        Path folder = instance.dataFolders().get(0);
        String label = "{folder='" + folder.toString().replace("\\", "\\\\") + "'}";
        Scrape before = Scrape.of(controls);

        controls.setDiskFull(true);

        assertThat(before.get("disk_size_bytes" + label))
                .isEqualTo((double) Files.getFileStore(folder).getTotalSpace());
        assertThat(before.get("disk_free_bytes" + label)).isPositive();
        assertThat(Scrape.of(controls).get("disk_free_bytes" + label)).isZero();
    }

    private Log logOf(String topic) {
        return requireNonNull(instance.node()).logs().stream()
                .filter(log -> log.folder().endsWith(topic + "-0"))
                .findFirst()
                .orElseThrow();
    }

    private double bytesOnDisk(String topic) throws IOException {
        try (Stream<Path> files = Files.list(instance.dataFolders().get(0).resolve(topic + "-0"))) {
            return (double) files.filter(file -> file.toString().endsWith(".log"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
