package io.brooklet.broker.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aFileFromWindowsMeansTheSame() throws IOException {
        String text =
                "\uFEFFnum.partitions = 3 \r\n# note \\\r\n auto.create.topics.enable:FALSE\r\nlisteners=A://a:1,\\\r\n  B://b:2\r\n";

        BrokerSettings settings = fromFile(text.getBytes(UTF_8));

        assertThat(settings.integer(BrokerSetting.NUM_PARTITIONS)).isEqualTo(3);
        assertThat(settings.flag(BrokerSetting.AUTO_CREATE_TOPICS_ENABLE)).isFalse();
        assertThat(settings.list(BrokerSetting.LISTENERS)).containsExactly("A://a:1", "B://b:2");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "num.partitions=many | line 2): it must be a whole number from 1 to 10000.",
                "num.partitions=\u00A03 | cannot be '<no-break space>3'",
                "log.cleanup.policy=compacted | it must be a list of compact, delete",
                "num.partition=3 | did you mean num.partitions?",
                "retention.ms=5 | did you mean log.retention.ms?",
                "ssl.keystore.locaton=k.jks | did you mean ssl.keystore.location?",
                "log.cleanup.policy=compact, | with no empty item",
                "group.consumer.assignors=uniform, | uniform, range or both",
                "process.roles=Broker | it must be a list of broker, controller",
                "log.retention.minutes=0 | log.retention.minutes cannot be 0",
                "connections.max.idle.ms=100 | must be above connection.failed.authentication.delay.ms",
                "max.connections.per.ip=0 | from 1 to",
                "group.share.max.share.sessions=10 | group.share.max.size is above",
                "group.share.max.delivery.count.limit=4 | from 5 to 25",
                "listeners=localhost:9092 | write NAME://host:port",
                "listeners=INSIDE://localhost:9093 | add INSIDE:PLAINTEXT to listener.security.protocol.map",
                "listeners=PLAINTEXT://0.0.0.0:9092 | give PLAINTEXT a real host in advertised.listeners",
                "advertised.listeners=OUTSIDE://example:1 | names OUTSIDE, but listeners does not"
            })
    void aSettingThatCannotBeUsedIsRefusedWithItsFix(String line, String message) {
        assertThatThrownBy(() -> Listener.allOf(fromFile(("# first\n" + line).getBytes(UTF_8))))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSettingThatDoesNothingSaysSo() throws IOException {
        fromFile("num.io.threads=8\nqueued.max.requests=9\nlog.preallocate=true\nplugin.colour=red".getBytes(UTF_8));

        assertThat(warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).startsWith("log.preallocate has no effect"),
                        warning -> assertThat(warning).startsWith("Ignoring 'plugin.colour'"),
                        warning -> assertThat(warning).endsWith("num.io.threads, queued.max.requests."));
    }

    @Test
    void aSecuritySettingThatGuardsNothingSaysSo() throws IOException {
        fromFile("ssl.client.auth=REQUIRED\nsuper.users=User:ada\nsasl.mechanism.inter.broker.protocol=PLAIN"
                .getBytes(UTF_8));

        assertThat(warnings)
                .satisfiesExactly(
                        warning ->
                                assertThat(warning).endsWith("no meaning here: sasl.mechanism.inter.broker.protocol."),
                        warning -> assertThat(warning).endsWith("their protocol or mechanism: ssl.client.auth."),
                        warning -> assertThat(warning).startsWith("super.users has no effect"));
    }

    @Test
    void aLineOfASecretThatLacksItsBackslashIsNotQuoted() throws IOException {
        fromFile("num.partitions=1\nMIGHAgEAMBMGByqGSM49AgEG+c2VjcmV0\nuser_ada=\"secret\";".getBytes(UTF_8));

        assertThat(warnings).hasSize(2).allMatch(warning -> warning.startsWith("Ignoring an entry ("));
    }

    @Test
    void everySettingCanBeAVariable() {
        for (String name : BrokerSettings.KNOWN.keySet()) {
            String variable = "KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_');
            assertThat(GivenSetting.fromEnvironment(Map.of(variable, "")))
                    .extracting(GivenSetting::name)
                    .containsExactly(name);
        }
        assertThat(GivenSetting.fromEnvironment(
                        Map.of("KAFKA_LISTENER_NAME_SASL__SSL_SCRAM___SHA___256_SASL_JAAS_CONFIG", "")))
                .map(given -> BrokerSettings.named(given.name()))
                .containsExactly(SecuritySetting.JAAS_CONFIG.setting());
    }

    @Test
    void theSettingsOfACombinedKafkaNodeAreTakenAsTheyAre() throws IOException {
        BrokerSettings settings = fromFile("""
        process.roles=broker,controller
        controller.quorum.bootstrap.servers=localhost:9093
        controller.listener.names=CONTROLLER
        inter.broker.listener.name=PLAINTEXT
        listeners=PLAINTEXT://:9092,CONTROLLER://:9093
        advertised.listeners=PLAINTEXT://localhost:9092,CONTROLLER://localhost:9093
        listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL
        offsets.topic.replication.factor=1
        """.getBytes(UTF_8));

        assertThat(Listener.allOf(settings))
                .map(listener -> listener.advertised().toString())
                .containsExactly("localhost:9092");
        assertThat(warnings).singleElement().asString().startsWith("Ignoring these Kafka settings");
    }

    @Test
    void aSettingThatMakesTinySegmentsIsAcceptedWithAWarning() {
        new SettingsBuilder().set("log.roll.ms", 100).set("log.roll.hours", 1).build(warnings::add);

        assertThat(warnings).singleElement().asString().startsWith("log.roll.ms=100 can make very many tiny segments");
        assertThat(SettingWarnings.ofTopic(
                        Map.of("segment.bytes", "1048576", "segment.ms", "600000"),
                        new SettingsBuilder().build(warning -> {})))
                .singleElement()
                .asString()
                .startsWith("segment.bytes=1048576");
    }

    @Test
    void aControllersListenerIsNotOpened() {
        BrokerSettings settings = new SettingsBuilder()
                .set("listeners", "PLAINTEXT://[::1]:0,CONTROLLER://:9093")
                .set("controller.listener.names", "CONTROLLER")
                .build(warnings::add);

        assertThat(Listener.allOf(settings))
                .extracting(listener -> listener.onPort(7).advertised().toString())
                .containsExactly("[::1]:7");
    }

    @Test
    void aTopicsSettingBeatsTheBrokersWhoseFinerUnitBeatsTheCoarser() {
        var hours = new SettingsBuilder().set("log.retention.hours", 2);
        BrokerSettings inHours = hours.build(warnings::add);
        BrokerSettings inMinutes = hours.set("log.retention.minutes", -1).build(warnings::add);

        assertThat(new TopicSettings(Map.of(), inHours).text(TopicSetting.RETENTION_MS))
                .isEqualTo("7200000");
        assertThat(new TopicSettings(Map.of(), inMinutes).text(TopicSetting.RETENTION_MS))
                .isEqualTo("-1");
        assertThat(new TopicSettings(Map.of("retention.ms", "5"), inMinutes).text(TopicSetting.RETENTION_MS))
                .isEqualTo("5");
    }

    @ParameterizedTest
    @CsvSource({"node.id, 7, 7", "broker.id, 7, 7", "broker.id, -1, 1"})
    void theIdIsDescribedUnderBothItsNames(String name, int given, String described) {
        assertThat(new SettingsBuilder().set(name, given).build(warnings::add).describe())
                .filteredOn(each -> each.setting().name().matches("(node|broker)\\.id"))
                .extracting(SettingValue.Resolved::value)
                .containsExactly(described, described);
    }

    @ParameterizedTest
    @CsvSource({
        "log.retention.hours, -2, RETENTION_MS, -1",
        "log.retention.ms, -5, RETENTION_MS, -1",
        "log.flush.scheduler.interval.ms, 2000, FLUSH_MS, 2000"
    })
    void aBrokersSettingGivesTopicsTheDefaultThatItDoesInKafka(
            String name, String value, TopicSetting setting, String expected) {
        BrokerSettings broker = new SettingsBuilder().set(name, value).build(warnings::add);

        assertThat(new TopicSettings(Map.of(), broker).text(setting)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"retention.ms, 1, 2048", "internal.segment.bytes, 100, 100", "segment.bytes, 1048576, 1048576"})
    void theBrokersTinySegmentsReachATopicThatChoosesNoSize(String name, String value, int segmentBytes) {
        BrokerSettings broker =
                new SettingsBuilder().set("internal.log.segment.bytes", 2048).build(warnings::add);

        assertThat(new TopicSettings(Map.of(name, value), broker)
                        .logConfig()
                        .rolling()
                        .segmentBytes())
                .isEqualTo(segmentBytes);
    }

    @Test
    void aKeyInAVariableMayHaveEscapedLineBreaksAndAPathKeepsItsBackslashes() {
        assertThat(GivenSetting.fromEnvironment(Map.of(
                        "KAFKA_LOG_DIRS", "C:\\new",
                        "KAFKA_SSL_KEYSTORE_KEY", "-----BEGIN X-----\\nAA\\\n  BB")))
                .map(GivenSetting::value)
                .containsExactly("C:\\new", "-----BEGIN X-----\nAABB");
    }

    private BrokerSettings fromFile(byte[] contents) throws IOException {
        Path file = Files.write(folder.resolve("server.properties"), contents);
        return new SettingsBuilder().add(SettingsFile.read(file)).build(warnings::add);
    }
}
