package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.append;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.PartitionFolder;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.harness.BrokerKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeConfigsResponse.ConfigType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How settings are described, and which values they take, at their bounds and when they are sloppily written. */
class SettingRulesIT extends CleaningScenario {
    /** The settings whose default Brooklet chooses for itself. */
    private static final Pattern OWN_DEFAULT = Pattern.compile(
            "(node|broker)\\.id|process\\.roles|listeners|controller\\.listener\\.names|log\\.dir|max\\.connections"
                    + "|num\\.network\\.threads|sasl\\.enabled\\.mechanisms"
                    + "|group\\.((consumer|streams)\\.)?(max\\.size|initial\\.rebalance\\.delay\\.ms)"
                    + "|group\\.\\w+\\.((min\\.)?heartbeat|assignment)\\.interval\\.ms"
                    + "|(offsets\\.topic|transaction\\.state\\.log|share\\.coordinator\\.state\\.topic)"
                    + "\\.(num\\.partitions|segment\\.bytes)");

    @Test
    void everyBrokerSettingIsListedWithItsTypeAndDefault() throws Exception {
        List<String> expected = Files.readAllLines(
                Path.of(getClass().getResource("/broker-defaults.txt").toURI()));

        var described = RawConfigs.ofBroker(wire, NODE_ID).describe(null).configs();

        assertThat(described)
                .map(each -> comparable(lineOf(each)))
                .containsAll(expected.stream().map(this::comparable).toList());
        assertThat(described)
                .filteredOn(each -> each.configType() == ConfigType.PASSWORD.id())
                .isNotEmpty()
                .allMatch(each -> each.isSensitive() && each.value() == null);
    }

    @Test
    void theBrokerDescribesItsIdUnderBothNamesAndItsRoles() {
        assertThat(RawConfigs.ofBroker(wire, NODE_ID)
                        .describe(List.of("node.id", "broker.id", "process.roles"))
                        .configs())
                .extracting(each -> each.name(), each -> each.value(), each -> each.readOnly())
                .containsExactlyInAnyOrder(
                        tuple("node.id", NODE_ID, true),
                        tuple("broker.id", NODE_ID, true),
                        tuple("process.roles", "broker,controller", true));
    }

    @Test
    @OneNode
    void theListenersAreDescribedWithThePortInUse() {
        assertThat(RawConfigs.ofBroker(wire, NODE_ID).get("listeners").value()).contains(":" + broker.port());
    }

    @Test
    void brookletsBannerSaysWhenABrokerWithAnIdStandsAlone() {
        boolean isAlone = kind == BrokerKind.BROOKLET && Brokers.nodeCount(kind) == 1;

        eventually()
                .untilAsserted(() -> assertThat(broker.output().contains("this broker stands alone"))
                        .isEqualTo(isAlone));
    }

    @Test
    void aSettingWhoseValueComesFromAnotherUnitHasNoSynonyms() {
        var retention = newLog(Map.of()).settings().get("retention.ms");

        assertThat(retention.value()).isEqualTo("604800000");
        assertThat(retention.synonyms()).isEmpty();
    }

    /** A row has a setting, the values that it takes, and those that it refuses. Semicolons part the values. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        cleanup.policy                          | ; delete , compact;delete,delete | compact,;,compact;,;Compact;[compact]
        compression.type                        | zstd ;uncompressed               | ZSTD;none;
        compression.gzip.level                  | -1;1;9                           | -2;0;10
        leader.replication.throttled.replicas   | ;*;0:1, 1:2;0:1,                 | x;0;*,0:1;0 : 1;-1:1
        follower.replication.throttled.replicas | *;0:1                            | 0:;0:1:2
        internal.segment.bytes                  | 1;1024;2147483647                | ;1k;2147483648
        segment.bytes                           | 1048576;+01048576                | 1048575;1e7;2147483648
        retention.ms                            | -1;0;9223372036854775807         | -2;1.0;7d
        min.cleanable.dirty.ratio               | 0;.5;5e-1;1                      | -1;1.1;0,5
        preallocate                             | TRUE;false                       | 1;yes;
        """)
    void aTopicTakesAndRefusesTheseValues(String key, String taken, String refused) {
        assertVerdicts(newLog(Map.of()).settings(), key, taken, refused, Errors.INVALID_CONFIG);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        log.cleanup.policy                        | compact, delete | compact,;delete,delete
        log.retention.ms                          | -5;-1;1         | 0;soon
        log.local.retention.ms                    | -2;604800000    | -1;604800001
        num.io.threads                            | 4;16            | 3;17
        num.recovery.threads.per.data.dir         | 1;4             | 0;5
        group.coordinator.cached.buffer.max.bytes | 524288          | 524287
        group.share.assignor.offload.enable       | false           | no
        """)
    void aRunningBrokerTakesAndRefusesTheseValues(String key, String taken, String refused) {
        assertVerdicts(RawConfigs.ofBroker(wire, NODE_ID), key, taken, refused, Errors.INVALID_REQUEST);
    }

    @Test
    void aSettingOfOneBrokersLoginCannotBeSetForAll() {
        var change = set("sasl.login.refresh.buffer.seconds", "200");

        assertThat(verdict(RawConfigs.ofBroker(wire, NODE_ID), change)).isEqualTo(Errors.NONE);
        assertThat(verdict(RawConfigs.ofBroker(wire, ""), change)).isEqualTo(Errors.INVALID_REQUEST);
    }

    @Test
    void whatIsAppendedMayEndWithACommaButNotBeginWithOne() {
        var topic = newLog(Map.of()).settings();

        assertThat(topic.patch(append("cleanup.policy", ",compact"))).isEqualTo(Errors.INVALID_CONFIG);
        topic.change(append("cleanup.policy", "compact,"));

        topic.await("cleanup.policy", "delete,compact", RawConfigs.SET_ON_TOPIC);
    }

    @Test
    void internalSegmentBytesMakesTinySegmentsAndIsListedOnlyWhereItIsSet() throws Exception {
        var partition = newPartition(Map.of("internal.segment.bytes", "1024"));

        for (int i = 0; i < 3; i++) {
            partition.append(Batches.withValueOf(600));
        }

        assertError(partition.produce(Batches.withValueOf(1_500)).errorCode(), Errors.RECORD_LIST_TOO_LARGE);
        assertThat(PartitionFolder.in(broker.dataFolder(), partition).segments())
                .containsExactly(0L, 1L, 2L);
        assertThat(RawConfigs.ofTopic(wire, partition.topic().name()).from(RawConfigs.SET_ON_TOPIC))
                .isEqualTo(Map.of("internal.segment.bytes", "1024"));
        assertThat(newLog(Map.of()).settings().describe(null).configs())
                .isNotEmpty()
                .noneMatch(each -> each.name().startsWith("internal."));
    }

    private static void assertVerdicts(RawConfigs resource, String key, String taken, String refused, Errors refusal) {
        var expected = new ArrayList<String>();
        var actual = new ArrayList<String>();
        Map.of(Errors.NONE, taken, refusal, refused).forEach((error, values) -> {
            for (String value : values.split(";", -1)) {
                expected.add("'" + value + "' " + error);
                actual.add("'" + value + "' " + verdict(resource, set(key, value)));
            }
        });
        assertThat(actual).isEqualTo(expected);
    }

    private static Errors verdict(RawConfigs resource, RawConfigs.Change change) {
        return resource.patch(1, resource.patchRequest(change).setValidateOnly(true));
    }

    private static String lineOf(DescribeConfigsResourceResult setting) {
        return ConfigType.forId(setting.configType()) + " " + setting.name()
                + setting.synonyms().stream()
                        .filter(each -> each.name().equals(setting.name()) && each.source() == RawConfigs.DEFAULT)
                        .map(each -> "=" + each.value())
                        .findFirst()
                        .orElse("");
    }

    /** On Brooklet, a line loses its default if that differs on purpose. */
    private String comparable(String line) {
        String typeAndName = line.replaceFirst("=.*", "");
        boolean differs = OWN_DEFAULT
                .matcher(typeAndName.substring(typeAndName.indexOf(' ') + 1))
                .matches();
        return kind == BrokerKind.BROOKLET && differs ? typeAndName : line;
    }
}
