package io.brooklet.harness.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.time.Clock;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosScheduleTest {
    private static final List<String> ALL_KINDS =
            Stream.of(ChaosKind.values()).map(ChaosKind::toString).toList();

    @Test
    void underMostSeedsFiftySendsMeetSeveralFaultsAndALostReply() {
        long seeds = LongStream.range(0, 200)
                .mapToObj(seed -> faults(seed, "normal", ApiKey.PRODUCE, 50))
                .filter(faults ->
                        faults.size() >= 3 && faults.stream().anyMatch(due -> due.kind() == ChaosKind.LOST_REPLY))
                .count();

        assertThat(seeds).isGreaterThan(180);
    }

    @ParameterizedTest
    @ValueSource(strings = {"light", "normal", "heavy"})
    void noTwoRequestsInARowMeetAFault(String intensity) {
        for (ApiKey api : List.of(ApiKey.PRODUCE, ApiKey.FETCH)) {
            List<Long> numbers = faults(1, intensity, api, 2_000).stream()
                    .map(ChaosSchedule.Due::requestNumber)
                    .toList();

            assertThat(numbers).hasSizeGreaterThan(40).noneMatch(number -> numbers.contains(number + 1));
        }
    }

    @Test
    void theBrokersSettingTakesEveryKind() {
        BrokerSettings settings = new SettingsBuilder()
                .set("brooklet.chaos.kinds", String.join(",", ALL_KINDS))
                .build(warning -> {});

        assertThat(new Chaos(settings, Clock.SYSTEM, () -> null).defaults().kinds())
                .isEqualTo(ALL_KINDS);
    }

    /** To a topic that is neither compacted nor written by transactions. */
    private static List<ChaosSchedule.Due> faults(long seed, String intensity, ApiKey api, int requests) {
        var schedule = new ChaosSchedule(new ChaosSettings(seed, ALL_KINDS, intensity));
        return IntStream.range(0, requests)
                .mapToObj(request -> schedule.next(
                        "shop", api, kind -> kind != ChaosKind.ABORTED_TRANSACTION && kind != ChaosKind.OFFSET_GAP))
                .filter(Objects::nonNull)
                .toList();
    }
}
