package io.brooklet.compat;

import static io.brooklet.compat.pipeline.Lines.concat;
import static io.brooklet.compat.pipeline.Lines.numbered;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.pipeline.ConnectWorker;
import io.brooklet.compat.pipeline.TopicReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kafka Connect in distributed mode, with its file connectors. */
@Tag("full")
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class ConnectIT extends Scenario {
    private static final List<String> FIRST = numbered("first", 300);
    private static final List<String> SECOND = numbered("second", 300);
    private static final List<String> THIRD = numbered("third", 300);
    private static final List<String> FOURTH = numbered("fourth", 300);

    @Test
    void aRestartedWorkerFindsItsConnectorsAndGoesOnWhereTheyStopped(@TempDir Path folder) throws Exception {
        String topic = topics.create(1).name();
        Path input = append(folder.resolve("input.txt"), FIRST);
        Path output = Files.createFile(folder.resolve("output.txt"));

        try (var worker = startWorker(folder, Map.of())) {
            worker.configure("source", fileSource(input, topic));
            worker.configure(
                    topic + "-sink",
                    Map.of("connector.class", "FileStreamSink", "file", output.toString(), "topics", topic));
            worker.await(() -> assertThat(Files.readAllLines(output)).containsAll(FIRST));

            worker.stop();
            append(input, SECOND);
            worker.startAgain();
            worker.await(() -> assertThat(Files.readAllLines(output)).containsAll(SECOND));

            assertThat(Files.readAllLines(output)).isEqualTo(concat(FIRST, SECOND));
            for (String store : ConnectWorker.STORES) {
                assertThat(topics.describe(worker.topicOf(store)).partitions())
                        .isNotEmpty()
                        .allSatisfy(partition ->
                                assertThat(partition.replicaNodes()).hasSize(1));
            }
        }
    }

    @Test
    void anExactlyOnceSourceThatIsKilledInsideATransactionCommitsEachLineOnce(@TempDir Path folder) throws Exception {
        String topic = topics.create(1).name();
        Path input = append(folder.resolve("input.txt"), FIRST);
        var written = TopicReader.uncommitted(clients, topic);
        var committed = TopicReader.committed(clients, topic);

        try (var worker = startWorker(folder, Map.of("exactly.once.source.support", "enabled"))) {
            worker.configure("source", committingOnlyWhenItStops(fileSource(input, topic)));
            worker.await(() -> assertThat(written.values()).containsAll(FIRST));
            worker.restartTask("source");
            worker.await(() -> assertThat(committed.values()).containsAll(FIRST));
            append(input, SECOND);
            worker.await(() -> assertThat(written.values()).containsAll(SECOND));

            worker.kill();
            assertThat(committed.values()).isEqualTo(FIRST);
            append(input, THIRD);
            worker.startAgain();
            worker.await(() -> assertThat(written.values()).containsAll(THIRD));

            // From here on it commits after each batch of lines, which is the default.
            worker.configure("source", fileSource(input, topic));
            worker.await(() -> assertThat(committed.values()).containsAll(THIRD));
            append(input, FOURTH);
            worker.await(() -> assertThat(committed.values()).containsAll(FOURTH));
        }

        assertThat(committed.values()).isEqualTo(concat(FIRST, SECOND, THIRD, FOURTH));
        assertThat(written.values()).isEqualTo(concat(FIRST, SECOND, SECOND, THIRD, FOURTH));
    }

    /** Connect asks for three replicas of its internal topics. Brooklet lowers that to one, and Kafka refuses it. */
    private ConnectWorker startWorker(Path folder, Map<String, String> settings) throws IOException {
        Map<String, String> all = new HashMap<>(settings);
        if (kind == BrokerKind.KAFKA) {
            ConnectWorker.STORES.forEach(store -> all.put(store + ".storage.replication.factor", "1"));
        }
        return new ConnectWorker(new ClassPath("connect"), folder, broker, all);
    }

    private static Map<String, String> fileSource(Path file, String topic) {
        return Map.of("connector.class", "FileStreamSource", "file", file.toString(), "topic", topic);
    }

    private static Map<String, String> committingOnlyWhenItStops(Map<String, String> source) {
        Map<String, String> all = new HashMap<>(source);
        all.put("exactly.once.support", "required");
        all.put("transaction.boundary", "interval");
        all.put("transaction.boundary.interval.ms", "3600000");
        return all;
    }

    private static Path append(Path file, List<String> lines) throws IOException {
        return Files.write(file, lines, CREATE, APPEND);
    }
}
