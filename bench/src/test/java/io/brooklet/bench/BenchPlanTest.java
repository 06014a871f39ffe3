package io.brooklet.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.bench.trial.BrokerUnderTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchPlanTest {
    private static final List<BrokerUnderTest> BOTH = List.of(BrokerUnderTest.KAFKA, BrokerUnderTest.BROOKLET);

    @Test
    void theBrokersTakeTurnsAtGoingFirst() {
        BenchPlan plan = new BenchPlan(List.of(), BOTH, 3, 1);

        assertThat(IntStream.range(0, 3).mapToObj(run -> plan.orderOfRun(run).get(0)))
                .containsExactly(BrokerUnderTest.KAFKA, BrokerUnderTest.BROOKLET, BrokerUnderTest.KAFKA);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, --runs", "1, 0, --scale", "1, NaN, --scale"})
    void aPlanWithNoWorkIsRefusedByTheOptionAtFault(int runs, double scale, String option) {
        assertThatThrownBy(() -> new BenchPlan(List.of(), BOTH, runs, scale)).hasMessageStartingWith(option);
    }
}
