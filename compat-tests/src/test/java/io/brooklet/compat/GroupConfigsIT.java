package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.append;
import static io.brooklet.compat.fixture.RawConfigs.delete;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A group's own settings, through DescribeConfigs, AlterConfigs and IncrementalAlterConfigs. */
class GroupConfigsIT extends Scenario {
    private static final String SESSION = "consumer.session.timeout.ms";
    private static final String RESET = "share.auto.offset.reset";
    private static final String TAGS = "streams.rack.aware.assignment.tags";

    private RawGroup group;
    private RawConfigs configs;

    @BeforeEach
    void nameGroup() {
        group = newGroup();
        configs = group.configs();
    }

    /** {@code BrokerSettingsIT} has the defaults of the intervals, which the shared brokers override. */
    @Test
    void aGroupThatDoesNotExistHasEverySetting() {
        var all = configs.describe(null).configs();

        assertThat(all).hasSize(21).noneMatch(c -> c.readOnly() || c.isSensitive());
        assertThat(all)
                .filteredOn(c -> !c.name().matches(".*(interval|delay)\\.ms"))
                .extracting(c ->
                        c.name() + "=" + c.value() + " " + DescribeConfigsResponse.ConfigType.forId(c.configType()))
                .containsExactlyInAnyOrder(
                        "consumer.session.timeout.ms=45000 INT",
                        "share.session.timeout.ms=45000 INT",
                        "streams.session.timeout.ms=45000 INT",
                        "errors.deadletterqueue.copy.record.enable=false BOOLEAN",
                        "errors.deadletterqueue.topic.name= STRING",
                        "share.auto.offset.reset=latest STRING",
                        "share.delivery.count.limit=5 INT",
                        "share.isolation.level=read_uncommitted STRING",
                        "share.partition.max.record.locks=2000 INT",
                        "share.record.lock.duration.ms=30000 INT",
                        "share.renew.acknowledge.enable=true BOOLEAN",
                        "streams.assignor.name=sticky STRING",
                        "streams.num.standby.replicas=0 INT",
                        "streams.rack.aware.assignment.tags= LIST");
    }

    @Test
    void aSettingFallsBackToTheBrokersAndNamesItAsASynonym() {
        String interval = "consumer.heartbeat.interval.ms";
        assertThat(configs.get(interval))
                .extracting(c -> c.value(), c -> (int) c.configSource())
                .containsExactly("50", RawConfigs.SET_AT_START);

        configs.change(set(SESSION, "50000"));
        configs.awaitOwn(Map.of(SESSION, "50000"));

        assertThat(configs.get(SESSION).synonyms())
                .extracting(s -> s.name(), s -> s.value(), s -> (int) s.source())
                .containsExactly(
                        tuple(SESSION, "50000", RawConfigs.SET_ON_GROUP),
                        tuple("group." + SESSION, "45000", RawConfigs.DEFAULT));
        assertThat(newGroup().configs().get(SESSION).value()).isEqualTo("45000");
    }

    @ParameterizedTest
    @Versions(ApiKeys.INCREMENTAL_ALTER_CONFIGS)
    void anIncrementalChangeLeavesTheOtherSettings(int version) {
        configs.change(set(SESSION, "50000"), set(RESET, "by_duration:PT1H"), set(TAGS, "zone,rack"));

        assertThat(configs.patch(version, configs.patchRequest(delete(SESSION), set(TAGS, "zone,host"))))
                .isEqualTo(Errors.NONE);

        configs.awaitOwn(Map.of(RESET, "by_duration:PT1H", TAGS, "zone,host"));
    }

    @ParameterizedTest
    @Versions(ApiKeys.ALTER_CONFIGS)
    void alterConfigsReplacesThemAll(int version) {
        configs.change(set(SESSION, "50000"));

        assertThat(configs.replace(version, configs.replaceRequest(Map.of(RESET, "earliest"))))
                .isEqualTo(Errors.NONE);

        configs.awaitOwn(Map.of(RESET, "earliest"));
    }

    @Test
    void aBadValueIsRefusedWithAllThatCameWithIt() {
        assertThat(List.of(
                        set("unknown", "1"),
                        set(SESSION, "soon"),
                        set(SESSION, "99"),
                        set(SESSION, "60001"),
                        set("consumer.heartbeat.interval.ms", "0"),
                        set("streams.heartbeat.interval.ms", "15001"),
                        set("share.assignment.interval.ms", "15001"),
                        set("streams.num.standby.replicas", "3"),
                        set("streams.initial.rebalance.delay.ms", "-1"),
                        set("streams.assignor.name", "uniform"),
                        set(TAGS, "zone,zone"),
                        set(RESET, "none"),
                        set(RESET, "by_duration:yesterday"),
                        set("share.isolation.level", "serializable"),
                        set("share.delivery.count.limit", "11"),
                        set("share.partition.max.record.locks", "99"),
                        set("share.record.lock.duration.ms", "60001"),
                        set("errors.deadletterqueue.topic.name", "__dead"),
                        set("errors.deadletterqueue.copy.record.enable", "perhaps")))
                .allSatisfy(bad -> {
                    String good = "streams.session.timeout.ms";
                    assertThat(configs.patch(set(good, "50000"), bad)).isEqualTo(Errors.INVALID_CONFIG);
                    assertThat(configs.replace(Map.of(good, "50000", bad.key(), bad.value())))
                            .isEqualTo(Errors.INVALID_CONFIG);
                });
        assertThat(configs.patch(append(SESSION, "1"))).isEqualTo(Errors.INVALID_CONFIG);

        assertNothingWasSet();
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "streams", "share"})
    void aSessionMustBeLongerThanTheHeartbeatInterval(String protocol) {
        assertThat(configs.patch(
                        set(protocol + ".session.timeout.ms", "6000"),
                        set(protocol + ".heartbeat.interval.ms", "6000")))
                .isEqualTo(Errors.INVALID_CONFIG);
    }

    @Test
    void aValidationAloneChangesNothing() {
        assertThat(configs.patch(1, configs.patchRequest(set(SESSION, "50000")).setValidateOnly(true)))
                .isEqualTo(Errors.NONE);

        assertNothingWasSet();
    }

    @Test
    void aNullValueAndAnEmptyGroupNameAreInvalidRequests() {
        var nameless = RawConfigs.ofGroup(wire, "");

        assertThat(configs.patch(set(SESSION, null))).isEqualTo(Errors.INVALID_REQUEST);
        assertThat(nameless.patch(set(SESSION, "50000"))).isEqualTo(Errors.INVALID_REQUEST);
        assertError(nameless.describe(null).errorCode(), Errors.INVALID_REQUEST);
    }

    @Test
    void theSettingsThatKafkaHidesAreAccepted() {
        var hidden = Map.of("consumer.assignor.offload.enable", "false", "streams.num.warmup.replicas", "1");

        assertThat(configs.replace(hidden)).isEqualTo(Errors.NONE);

        configs.awaitOwn(hidden);
    }

    @Test
    void settingsNeitherCreateAGroupNorGoWithIt() {
        group.configure(Map.of(SESSION, "50000"));
        assertThat(group.type()).isEqualTo("none");
        assertThat(group.commit(topics.create(1), 0, 1)).isEqualTo(Errors.NONE);

        assertThat(group.delete(2)).isEqualTo(Errors.NONE);

        topics.awaitEarlierChanges();
        assertThat(configs.from(RawConfigs.SET_ON_GROUP)).isEqualTo(Map.of(SESSION, "50000"));
    }

    private void assertNothingWasSet() {
        topics.awaitEarlierChanges();
        assertThat(configs.from(RawConfigs.SET_ON_GROUP)).isEmpty();
    }
}
