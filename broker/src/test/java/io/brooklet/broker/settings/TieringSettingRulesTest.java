package io.brooklet.broker.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.log.LogConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TieringSettingRulesTest {

    private static final BrokerSettings WITH_A_TIER =
            broker("remote.log.storage.system.enable=true brooklet.remote.url=file:///tier", new ArrayList<>());

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cleanup.policy=compact | for a compacted topic",
                "cleanup.policy=compact,delete | for a compacted topic",
                "retention.ms=10 local.retention.ms=11 | local.retention.ms is above retention.ms",
                "retention.bytes=10 local.retention.bytes=-1 | local.retention.bytes is above retention.bytes",
                "local.retention.ms=10 remote.copy.lag.ms=11 | remote.copy.lag.ms is above local.retention.ms",
                "local.retention.bytes=10 remote.log.copy.disable=true | set it to -2"
            })
    void settingsThatContradictEachOtherAreRefusedOnlyForATieredTopic(String settings, String message) {
        assertThat(TopicSettings.validate(map(settings), WITH_A_TIER).errorMessage())
                .isNull();
        assertThat(TopicSettings.validate(map(settings + " remote.storage.enable=true"), WITH_A_TIER)
                        .errorMessage())
                .contains(message);
    }

    @Test
    void localRetentionIsTheWholeRetentionUnlessItIsSet() {
        var topic = new TopicSettings(
                map("remote.storage.enable=true retention.ms=50 local.retention.bytes=7"), WITH_A_TIER);

        assertThat(topic.logConfig().tiering().local()).isEqualTo(new LogConfig.Retention(50, 7));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "brooklet.remote.cache.bytes=5000000 | no store is named",
                "brooklet.remote.url=/tier | write s3://bucket/prefix",
                "brooklet.remote.url=file://tier/a | write s3://bucket/prefix",
                "brooklet.remote.url=s3://key:secret@bucket | write s3://bucket/prefix",
                "brooklet.remote.url=s3://bucket brooklet.remote.s3.endpoint=minio:9000 | write https://host"
            })
    void aTierNeedsAnAddress(String settings, String message) {
        assertThatThrownBy(() -> broker("remote.log.storage.system.enable=true " + settings, new ArrayList<>()))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "brooklet.remote.url=s3://bucket | remote.log.storage.system.enable is false",
                "remote.log.storage.system.enable=true brooklet.remote.url=file:///tier brooklet.remote.s3.region=a | is a directory"
            })
    void aSettingThatCannotApplyIsNamed(String settings, String message) {
        var warnings = new ArrayList<String>();

        broker(settings, warnings);

        assertThat(warnings).singleElement().asString().contains("has no effect", message);
    }

    private static BrokerSettings broker(String settings, List<String> warnings) {
        var builder = new SettingsBuilder();
        map(settings).forEach(builder::set);
        return builder.build(warnings::add);
    }

    private static Map<String, String> map(String settings) {
        return Stream.of(settings.split(" "))
                .map(each -> each.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
