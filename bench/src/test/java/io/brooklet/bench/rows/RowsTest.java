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
    void moreTransactionsASecondAreBetterAndTheTargetIsThreeTimesKafkas() {
        Heading heading = Rows.named(List.of("transactions")).get(0).heading();

        assertThat(heading.unit().timesBetter(1500, 500)).isEqualTo(heading.target());
        assertThat(heading.unit().format(1500)).isEqualTo("1,500/s");
    }

    @Test
    void aSecondMemberShouldHaveItsPartitionsInAFifthOfKafkasTime() {
        Heading heading = Rows.named(List.of("second-member")).get(0).heading();

        assertThat(heading.unit().timesBetter(1000, 5000)).isEqualTo(heading.target());
    }

    @Test
    void anUnknownNameIsRefusedWithTheChoices() {
        assertThatThrownBy(() -> Rows.named(List.of("strat"))).hasMessageContainingAll("'strat'", "idle-memory");
    }
}
