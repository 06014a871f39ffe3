package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.RawGroup;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

/** The same application and the same kills, with {@code group.protocol=streams}. */
@Tag("full")
class StreamsProtocolIT extends KafkaStreamsIT {
    @Override
    Map<String, String> groupSettings() {
        return Map.of("group.protocol", "streams");
    }

    @Override
    Map<String, String> settings(int port) {
        Map<String, String> all = new HashMap<>(super.settings(port));
        all.putAll(Brokers.LOW_GROUP_BOUNDS);
        // A killed member keeps its tasks until its session ends.
        all.put("group.streams.session.timeout.ms", "6000");
        all.put("group.streams.heartbeat.interval.ms", "250");
        all.put("group.streams.initial.rebalance.delay.ms", "0");
        return all;
    }

    @AfterEach
    void theApplicationsGroupWasAStreamsGroup() {
        assertThat(new RawGroup(wire, id).type()).isEqualTo("streams");
    }
}
