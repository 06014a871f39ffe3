package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SendScheduleTest {
    @Test
    void turnsAreDueAtEvenIntervalsHoweverLateTheCallerIs() {
        var schedule = new SendSchedule(1_000_000_000);
        long first = schedule.awaitTurn();

        assertThat(List.of(schedule.awaitTurn(), schedule.awaitTurn())).containsExactly(first + 1, first + 2);
    }

    @Test
    void noTurnIsGivenBeforeItIsDue() {
        long dueNanos = new SendSchedule(200).awaitTurn();

        assertThat(System.nanoTime() - dueNanos).isNotNegative();
    }
}
