package io.brooklet.admin.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.server.ServerCase;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsScrapeTest extends ServerCase {
    private static final Path PROJECT = Path.of("..");

    @TempDir
    Path remote;

    @Test
    void requestsAreTimedAndTheirErrorsCountedByApi() throws Exception {
        start();
        var admin = admin("client.id=private-name");
        admin.createTopics(List.of(new NewTopic("orders", 1, (short) 1))).all().get();
        assertThatThrownBy(() -> admin.createTopics(List.of(new NewTopic("orders", 1, (short) 1)))
                        .all()
                        .get())
                .hasMessageContaining("TopicExistsException");

        Scrape scrape = Scrape.of(controls);

        assertThat(scrape.get("request_duration_seconds_count{api='CreateTopics'}"))
                .isEqualTo(2);
        assertThat(scrape.get("request_duration_seconds_bucket{api='CreateTopics',le='+Inf'}"))
                .isEqualTo(2);
        assertThat(scrape.get("request_duration_seconds_sum{api='CreateTopics'}"))
                .isPositive();
        assertThat(scrape.get("request_errors_total{api='CreateTopics',error='TOPIC_ALREADY_EXISTS'}"))
                .isEqualTo(1);
        assertThat(scrape.text()).doesNotContain("private-name");
    }

    @Test
    void connectionsAreCountedAsTheyComeGoAndAreRefused() throws Exception {
        start("max.connections=1");
        Socket first = connect();
        eventually().until(() -> Scrape.of(controls).get("connections{listener='PLAINTEXT'}") == 1);
        first.getOutputStream().write(HexFormat.of().parseHex("0000000a0012000000000001ffff"));
        assertThat(first.getInputStream().read()).isZero();
        assertThat(connect().getInputStream().read()).isEqualTo(-1);

        first.close();

        eventually().until(() -> Scrape.of(controls).get("connections{listener='PLAINTEXT'}") == 0);
        Scrape scrape = Scrape.of(controls);
        assertThat(scrape.get("connections_accepted_total{listener='PLAINTEXT'}"))
                .isEqualTo(2);
        assertThat(scrape.get("connections_dropped_total{listener='PLAINTEXT'}"))
                .isEqualTo(1);
    }

    @Test
    void aTieredPartitionShowsItsBacklogAndThenItsRemoteSegments() throws Exception {
        start("remote.log.storage.system.enable=true", "brooklet.remote.url=" + remote.toUri());
        createTopic("history", 1, "remote.storage.enable=true", "remote.copy.lag.ms=60000");
        write("history", "a");
        instance.node()
                .logs()
                .forEach(log -> assertThatCode(log.rewriter()::roll).doesNotThrowAnyException());
        String labels = "{partition='0',topic='history'}";
        double sizeBytes = Scrape.of(controls).get("log_size_bytes" + labels);
        assertThat(Scrape.of(controls).get("remote_backlog_bytes" + labels))
                .isPositive()
                .isEqualTo(sizeBytes);

        controls.advance(Duration.ofMinutes(2));

        assertThat(Scrape.of(controls).get("remote_backlog_segments" + labels)).isZero();
        assertThat(Scrape.of(controls).get("remote_size_bytes" + labels)).isEqualTo(sizeBytes);
        assertThatThrownBy(() -> controls.snapshot(null)).hasMessageContaining("cannot hold the remote tier");
    }

    @Test
    void aBrokerThatIsDownSaysSoAndStillHasItsJvm() throws Exception {
        start();
        assertThat(Scrape.of(controls).get("up")).isEqualTo(1);

        controls.crash();

        Scrape scrape = Scrape.of(controls);
        assertThat(scrape.get("up")).isZero();
        assertThat(scrape.series("log_")).isEmpty();
        assertThat(scrape.get("jvm_memory_used_bytes{area='heap'}")).isPositive();
        assertThat(scrape.get("process_start_time_seconds")).isPositive();
    }

    @Test
    void theDocsListExactlyTheMetricsThatExistAndTheAlertsUseNoOthers() throws Exception {
        String text = scrapeOfABusyBroker();
        String docs = Files.readString(PROJECT.resolve("docs/monitoring.md"));
        List<String> documented = matches("(?m)^\\| `(brooklet_\\w+)` \\| (\\w+) \\|", docs, "$1 $2");

        assertThat(matches("(?m)^# TYPE (brooklet_\\w+) (\\w+)", text, "$1 $2"))
                .as("all but a cluster's, which the tests of a cluster look for")
                .containsExactlyInAnyOrderElementsOf(documented.stream()
                        .filter(line -> !line.startsWith("brooklet_cluster_"))
                        .toList());
        assertThat(documented).hasSameSizeAs(Metric.values());
        assertThat(matches("(?m)^# TYPE (?!brooklet_)(jvm_[a-z]+_|[a-z]+_)", text, "`$1*`"))
                .isNotEmpty()
                .allSatisfy(family -> assertThat(docs).contains(family));
        assertThat(matches("brooklet_\\w+", Files.readString(PROJECT.resolve("conf/alerts.yml")), "# TYPE $0 "))
                .isNotEmpty()
                .allSatisfy(declaration -> assertThat(text).contains(declaration));
    }

    @Test
    @Tag("full")
    void promtoolFindsNothingWrongWithAScrape(@TempDir Path folder) throws Exception {
        Path scrape = Files.writeString(folder.resolve("scrape"), scrapeOfABusyBroker());

        assertThat(run(new ProcessBuilder("promtool", "check", "metrics").redirectInput(scrape.toFile())))
                .isEmpty();
    }

    @Test
    @Tag("full")
    void eachAlertFiresWhenItShouldAndOnlyThen(@TempDir Path folder) throws Exception {
        Path rules = Files.copy(PROJECT.resolve("conf/alerts.yml"), folder.resolve("alerts.yml"));
        Path cases = folder.resolve("alerts-test.yml");
        try (InputStream in = requireNonNull(MetricsScrapeTest.class.getResourceAsStream("alerts-test.yml"))) {
            Files.copy(in, cases);
        }

        assertThat(run(new ProcessBuilder("promtool", "check", "rules", rules.toString())))
                .contains("3 rules found");
        assertThat(run(new ProcessBuilder("promtool", "test", "rules", cases.toString())))
                .contains("SUCCESS");
    }

    private String scrapeOfABusyBroker() throws Exception {
        start("remote.log.storage.system.enable=true", "brooklet.remote.url=" + remote.toUri());
        createTopic("history", 1, "remote.storage.enable=true");
        createTopic("prices", 2, "cleanup.policy=compact");
        write("prices", "a", "a");
        controls.compact("prices");
        var admin = admin();
        var offsets = Map.of(new TopicPartition("prices", 0), new OffsetAndMetadata(1));
        admin.alterConsumerGroupOffsets("odd \"\\\n} é", offsets).all().get();
        admin.alterConsumerGroupOffsets("ahead", Map.of(new TopicPartition("prices", 1), new OffsetAndMetadata(1)))
                .all()
                .get();
        assertThatThrownBy(() -> admin.deleteTopics(List.of("absent")).all().get())
                .hasMessageContaining("UnknownTopic");
        return MetricsScrape.scrape(controls.operations());
    }

    private static List<String> matches(String regex, String text, String form) {
        Pattern pattern = Pattern.compile(regex);
        return pattern.matcher(text)
                .results()
                .map(match -> pattern.matcher(match.group()).replaceFirst(form))
                .toList();
    }

    private static String run(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
