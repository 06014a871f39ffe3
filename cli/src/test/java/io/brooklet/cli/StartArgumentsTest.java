package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartArgumentsTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void optionsBeatVariablesWhichBeatTheFile(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("server.properties"), "node.id=2\nnum.partitions=2\ngroup.max.size=2");
        var environment = Map.of(
                "KAFKA_NUM_PARTITIONS",
                "3",
                "KAFKA_GROUP_MAX_SIZE",
                "3",
                "BROOKLET_EPHEMERAL",
                "true",
                "KAFKA_HEAP_OPTS",
                "-Xmx1g");

        BrokerSettings settings = spec(environment, file.toString(), "--override", "group.max.size=4")
                .settings();

        assertThat(settings.nodeId()).isEqualTo(2);
        assertThat(settings.integer(BrokerSetting.NUM_PARTITIONS)).isEqualTo(3);
        assertThat(settings.integer(BrokerSetting.GROUP_MAX_SIZE)).isEqualTo(4);
        assertThat(settings.flag(BrokerSetting.EPHEMERAL)).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void strictModeChangesOnlyTheDefaults() {
        BrokerSettings settings = spec(Map.of(), "--strict", "--override", "brooklet.auto.create.ready=true")
                .settings();

        assertThat(settings.isStrict()).isTrue();
        assertThat(settings.flag(BrokerSetting.CAP_REPLICATION_FACTOR)).isFalse();
        assertThat(settings.flag(BrokerSetting.AUTO_CREATE_READY)).isTrue();
    }

    @Test
    void chaosTakesTheNumberThatFollowsItOrChoosesASeed(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("server.properties"), "node.id=2");
        String seed = BrokerSetting.CHAOS_SEED.key();

        assertThat(spec(Map.of(), "--chaos", "7").settings().given(seed)).isEqualTo("7");
        assertThat(spec(Map.of(), "--chaos=0").settings().given(seed)).isEqualTo("0");
        assertThat(spec(Map.of(), "--chaos").settings().given(seed)).containsOnlyDigits();
        assertThat(spec(Map.of(), "--chaos", file.toString()).settings().nodeId())
                .isEqualTo(2);
        assertThatThrownBy(() -> spec(Map.of(), "--chaos", "-1")).hasMessageContaining(seed);
    }

    @Test
    void aNearMissThatKafkaIgnoresGetsAWarningWithTheRightName() {
        spec(Map.of(), "--override", "max.message.bytes=5");

        assertThat(warnings).singleElement().asString().endsWith("did you mean message.max.bytes?");
    }

    @ParameterizedTest
    @CsvSource({"num.partitionz=3, did you mean num.partitions?", "log.dirs=data, temporary", "log.dir=data, temporary"
    })
    void aFixtureIsRefusedASettingThatWouldOnlyGetAWarning(String setting, String reason) {
        assertThatThrownBy(() -> spec(Map.of(), "--ephemeral", "--ready-file=-", "--override", setting))
                .hasMessageContaining(reason);
    }

    @Test
    void theVariablesThatKubernetesMakesForAServiceAreNoSettings() {
        var environment = Map.of(
                "KAFKA_SSL_PORT", "tcp://192.0.2.1:9093",
                "KAFKA_SSL_PORT_9093_TCP", "tcp://192.0.2.1:9093",
                "KAFKA_SSL_PORT_9093_TCP_ADDR", "192.0.2.1",
                "KAFKA_SASL_SERVICE_HOST", "192.0.2.1",
                "KAFKA_SASL_SERVICE_PORT_CLIENT", "9093",
                "BROOKLET_HTTP_PORT", "tcp://192.0.2.1:9192");

        assertThat(spec(environment).settings().isGiven(BrokerSetting.HTTP_PORT))
                .isFalse();
        assertThat(warnings).isEmpty();
        assertThat(spec(environment, "--container").settings().isGiven(BrokerSetting.HTTP_PORT))
                .isFalse();
        assertThat(warnings).singleElement().asString().contains("KAFKA_SSL_PORT,");
    }

    @Test
    void thePortAndTopicsAreAsGiven() {
        BrokerSpec spec = spec(Map.of(), "--port=1234", "--topic", "orders:3", "--topic", "audit");

        assertThat(spec.listeners().get(0).advertised()).hasToString("127.0.0.1:1234");
        assertThat(spec.topics())
                .containsExactly(
                        new BrokerSpec.TopicSpec("orders", 3, Map.of()),
                        new BrokerSpec.TopicSpec("audit", BrokerSpec.DEFAULT_PARTITIONS, Map.of()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--port | --port needs a value",
                "--port 70000 | from 0 to 65535",
                "--prot 1 | did you mean --port?",
                "--topic orders:0 | from 1 to 10000",
                "--topic a/b | may hold only",
                "--override colour | write KEY=VALUE",
                "--ephemeral --data-dir d | give only one",
                "strat | neither a command nor the settings file"
            })
    void aCommandLineThatMakesNoSenseSaysWhy(String line, String message) {
        assertThatThrownBy(() -> spec(Map.of(), line.split(" ")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSeedsSettingsComeBelowAllOthersInAContainerToo(@TempDir Path seed) throws IOException {
        Files.writeString(seed.resolve("seed.yaml"), "settings: {num.partitions: 4, log.retention.hours: 5}");

        for (BrokerSpec spec : List.of(
                spec(Map.of("KAFKA_NUM_PARTITIONS", "2"), "--seed", seed.toString()),
                spec(Map.of("KAFKA_NUM_PARTITIONS", "2", "BROOKLET_SEED", seed.toString()), "--container"))) {
            assertThat(spec.settings().given("brooklet.seed")).isEqualTo(seed.toString());
            assertThat(spec.settings().given("num.partitions")).isEqualTo("2");
            assertThat(spec.settings().given("log.retention.hours")).isEqualTo("5");
        }
    }

    @Test
    void everySettingInTheSampleFileIsRealAndShowsItsDefault() throws IOException {
        var args = new ArrayList<String>();
        for (String line : Files.readAllLines(Path.of(System.getProperty("sample.settings")))) {
            if (line.matches("#[a-z.]+=.*")) {
                args.add("--override=" + line.substring(1));
            }
        }

        BrokerSettings sample = spec(Map.of(), args.toArray(String[]::new)).settings();

        assertThat(args).hasSizeGreaterThan(15);
        assertThat(warnings).isEmpty();
        assertThat(sample.describe())
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.value())
                        .as(each.setting().name())
                        .isEqualTo(each.setting().defaultValue()));
    }

    private BrokerSpec spec(Map<String, String> environment, String... args) {
        return StartArguments.parse(List.of(args)).spec(environment, warnings::add);
    }
}
