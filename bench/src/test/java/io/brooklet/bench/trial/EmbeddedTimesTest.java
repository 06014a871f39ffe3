package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EmbeddedTimesTest {
    private static final String CYCLES =
            "first-start 900000000\nFormatting a directory\ncycle 30000000\ncycle 10000000\ncycle 11000000\n";

    @Test
    void eachFigureIsTheMedianOfItsLines() {
        assertThat(EmbeddedTimes.parse(CYCLES + "reset 4000000\n")).isEqualTo(new EmbeddedTimes(900, 11, 4));
    }

    @Test
    void aBrokerWithNoResetIsChargedACycle() {
        assertThat(EmbeddedTimes.parse(CYCLES).resetMs()).isEqualTo(11);
    }
}
