package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
    @Test
    void turnsAreDueAtEvenIntervalsHoweverLateTheCallerIs() {
        var pace = new Pace(1_000_000_000);
        long first = pace.awaitTurn();

        assertThat(List.of(pace.awaitTurn(), pace.awaitTurn())).containsExactly(first + 1, first + 2);
    }

    @Test
    void noTurnIsGivenBeforeItIsDue() {
        long dueNanos = new Pace(200).awaitTurn();

        assertThat(System.nanoTime() - dueNanos).isNotNegative();
    }
}
