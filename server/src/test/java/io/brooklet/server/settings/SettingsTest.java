package io.brooklet.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileFromWindowsMeansTheSame(String charset) throws IOException {
        String text =
                "\uFEFFnum.partitions = 3 \r\n# note \\\r\n auto.create.topics.enable:FALSE\r\nlisteners=A://a:1,\\\r\n  B://b:2\r\n";

        BrokerSettings settings = fromFile(text.getBytes(Charset.forName(charset)));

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
                "log.cleanup.policy=compacted | it must be a list of compact, delete.",
                "num.partition=3 | did you mean num.partitions?",
                "retention.ms=5 | did you mean log.retention.ms?",
                "sasl.enabled.mechanisms=PLAIN | Brooklet has no TLS, SASL or ACLs",
                "listeners=localhost:9092 | write NAME://host:port",
                "listeners=SSL://localhost:9093 | needs SSL",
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
        fromFile("num.io.threads=8\nprocess.roles=broker\nlog.preallocate=true\nplugin.colour=red".getBytes(UTF_8));

        assertThat(warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).startsWith("log.preallocate has no effect"),
                        warning -> assertThat(warning).startsWith("Ignoring 'plugin.colour'"),
                        warning -> assertThat(warning).endsWith("num.io.threads, process.roles."));
    }

    @Test
    void aSettingThatMakesTinySegmentsIsAcceptedWithAWarning() {
        new SettingsBuilder().set("log.roll.ms", 100).set("log.roll.hours", 1).build(warnings::add);

        assertThat(warnings).singleElement().asString().startsWith("log.roll.ms=100 can make very many tiny segments");
        assertThat(SettingWarnings.ofTopic(Map.of("segment.bytes", "1048576", "segment.ms", "600000")))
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

    private BrokerSettings fromFile(byte[] contents) throws IOException {
        Path file = Files.write(folder.resolve("server.properties"), contents);
        return new SettingsBuilder().add(SettingsFile.read(file)).build(warnings::add);
    }
}
