package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplesTest {
    @Test
    void theMedianIsTheMiddleSampleOrTheMeanOfTheMiddleTwo() {
        assertThat(new Samples(9, 1, 2).median()).isEqualTo(2);
        assertThat(new Samples(9, 1, 2, 5).median()).isEqualTo(3.5);
    }

    @Test
    void aPercentileIsAlwaysOneOfTheSamples() {
        Samples samples =
                new Samples(IntStream.rangeClosed(1, 200).asDoubleStream().toArray());

        assertThat(samples.percentile(0)).isEqualTo(1);
        assertThat(samples.percentile(99)).isEqualTo(198);
        assertThat(samples.percentile(100)).isEqualTo(200);
        assertThat(new Samples(3, 7).percentile(99)).isEqualTo(7);
    }

    @Test
    void noSamplesAreRefused() {
        assertThatThrownBy(Samples::new).isInstanceOf(IllegalArgumentException.class);
    }
}
