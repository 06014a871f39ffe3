package io.brooklet.bench.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RowsTest {
    @Test
    void chosenRowsRunInTheUsualOrder() {
        assertThat(Rows.named(List.of("restart", "start")))
                .extracting(row -> row.heading().name())
                .containsExactly("start", "restart");
    }

    @Test
    void noChoiceMeansEveryRowAndNoTwoShareAName() {
        assertThat(Rows.named(List.of()))
                .extracting(row -> row.heading().name())
                .isEqualTo(Rows.names())
                .doesNotHaveDuplicates();
    }

    @Test
    void anUnknownNameIsRefusedWithTheChoices() {
        assertThatThrownBy(() -> Rows.named(List.of("strat"))).hasMessageContainingAll("'strat'", "idle-memory");
    }
}
