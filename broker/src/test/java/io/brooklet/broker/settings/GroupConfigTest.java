package io.brooklet.broker.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupConfigTest {
    @ParameterizedTest
    @CsvSource({
        "25, node.id, 1, 250",
        "100, node.id, 1, 1000",
        "5000, node.id, 1, 5000",
        "5000, group.consumer.max.heartbeat.interval.ms, 1000, 1000",
        "500, group.consumer.heartbeat.interval.ms, 250, 250"
    })
    void aHeartbeatIntervalThatIsNotSetGrowsWithTheGroup(int members, String setting, String value, int intervalMs) {
        BrokerSettings broker = new SettingsBuilder().set(setting, value).build(warning -> {});

        assertThat(new GroupConfig(Map.of(), broker).consumer().timing().heartbeatIntervalMs(members))
                .isEqualTo(intervalMs);
    }
}
