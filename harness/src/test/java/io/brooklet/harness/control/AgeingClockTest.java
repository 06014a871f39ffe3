package io.brooklet.harness.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.time.Clock;
import org.junit.jupiter.api.Test;

class AgeingClockTest {
    private static final long DAY_MS = 86_400_000;

    private final AgeingClock clock = new AgeingClock(Clock.SYSTEM);

    @Test
    void anAdvanceAgesWhatWasStoredBeforeItAndNothingElse() {
        long beforeMs = clock.wallMs();
        clock.advance(DAY_MS);
        long betweenMs = clock.wallMs();
        clock.advance(2 * DAY_MS);
        long afterMs = clock.wallMs();

        assertThat(clock.ageMs(beforeMs) / DAY_MS).isEqualTo(3);
        assertThat(clock.ageMs(betweenMs) / DAY_MS).isEqualTo(2);
        assertThat(clock.ageMs(afterMs) / DAY_MS).isZero();
        assertThat(afterMs).isLessThanOrEqualTo(System.currentTimeMillis());
    }

    @Test
    void aClientsStampCountsFromWhenItWasStored() {
        long storedMs = clock.wallMs();
        clock.advance(5 * DAY_MS);

        assertThat(clock.ageMs(storedMs + DAY_MS, storedMs) / DAY_MS).isEqualTo(4);
        assertThat(clock.ageMs(storedMs - DAY_MS, clock.wallMs()) / DAY_MS).isEqualTo(1);
    }

    @Test
    void laterAdvancesCanBeUndone() {
        long storedMs = clock.wallMs();
        clock.advance(DAY_MS);
        AgeingClock.History earlier = clock.history();
        clock.advance(DAY_MS);

        clock.restore(earlier);

        assertThat(clock.ageMs(storedMs) / DAY_MS).isEqualTo(1);
    }
}
