package io.brooklet.storage.simulation;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashSimulationTest {

    /** The process dies before a swap's checkpoint is synced, and the power fails while recovery finishes the swap. */
    private static final long[] RARE = {5409};

    /** {@code -Dseeds=10000} runs more. */
    private static final long SEEDS = Long.getLong("seeds", 400);

    static LongStream seeds() {
        return LongStream.concat(LongStream.range(0, SEEDS), LongStream.of(RARE))
                .distinct();
    }

    static LongStream tieredSeeds() {
        return LongStream.rangeClosed(0, SEEDS / 4);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aCrashAtAnyStepKeepsWhatWasPromisedAndBringsNothingBack(long seed) {
        assertThatCode(() -> new Simulation(seed, /* tiered= */ false).run())
                .as("seed %d", seed)
                .doesNotThrowAnyException();
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("tieredSeeds")
    void aCrashAtAnyStepOfTieringLosesNoRecordAndLeavesNoObject(long seed) {
        assertThatCode(() -> new Simulation(seed, /* tiered= */ true).run())
                .as("seed %d", seed)
                .doesNotThrowAnyException();
    }
}
