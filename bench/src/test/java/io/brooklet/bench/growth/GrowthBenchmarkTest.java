package io.brooklet.bench.growth;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.Samples;
import org.junit.jupiter.api.Test;

class GrowthBenchmarkTest {
    @Test
    void aFigureThatShouldBeFlatMissesItsBoundWhenItDoubles() {
        assertThat(GrowthBenchmark.line(
                        "sizes", Figure.flat("seek", Unit.MICROSECONDS), new Samples(50), new Samples(100)))
                .startsWith("| sizes | seek | 50 us | 100 us | 2.00 | 1.25 | no |");
    }

    @Test
    void aFigureMayGrowAsTheWorkDoes() {
        assertThat(GrowthBenchmark.line(
                        "sizes", Figure.linear("write", Unit.SECONDS), new Samples(1), new Samples(9, 10, 11)))
                .startsWith("| sizes | write | 1.00 s | 10.00 s ±10% | 10.00 | 12.50 | yes |");
    }
}
