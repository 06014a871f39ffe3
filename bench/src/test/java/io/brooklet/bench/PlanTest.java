package io.brooklet.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.bench.trial.Contender;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    private static final List<Contender> BOTH = List.of(Contender.KAFKA, Contender.BROOKLET);

    @Test
    void theBrokersTakeTurnsAtGoingFirst() {
        Plan plan = new Plan(List.of(), BOTH, 3, 1);

        assertThat(IntStream.range(0, 3).mapToObj(run -> plan.orderOfRun(run).get(0)))
                .containsExactly(Contender.KAFKA, Contender.BROOKLET, Contender.KAFKA);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, --runs", "1, 0, --scale", "1, NaN, --scale"})
    void aPlanWithNoWorkIsRefusedByTheOptionAtFault(int runs, double scale, String option) {
        assertThatThrownBy(() -> new Plan(List.of(), BOTH, runs, scale)).hasMessageStartingWith(option);
    }
}
