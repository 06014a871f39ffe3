package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrialTest {
    private final Trial trial = new Trial(BrokerUnderTest.KAFKA, 0.01);

    @Test
    void scaledWorkIsNeverNone() {
        assertThat(trial.scaled(1000)).isEqualTo(10);
        assertThat(trial.scaled(20)).isEqualTo(1);
    }

    @Test
    void sharedWorkIsDoneOnceForEachBroker() throws Exception {
        assertThat(trial.once(String.class, () -> "first")).isEqualTo("first");
        assertThat(trial.once(String.class, () -> "second")).isEqualTo("first");

        trial.close();

        assertThat(trial.once(String.class, () -> "third")).isEqualTo("third");
    }
}
