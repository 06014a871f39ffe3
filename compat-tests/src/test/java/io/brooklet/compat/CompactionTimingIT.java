package io.brooklet.compat;

import static io.brooklet.compat.fixture.RawConfigs.delete;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** When the cleaner takes a log. */
class CompactionTimingIT extends CleaningScenario {
    private static final String LARGE = "x".repeat(10_000);

    @Test
    void aLogWaitsUntilEnoughOfItIsDirty() {
        var log = slightlyDirtyLog();
        awaitCleaner();
        assertThat(log.offsets()).containsExactly(1L, 2L, 3L, 4L);

        log.write("b=" + LARGE + LARGE).roll().write("end=2");

        log.awaitOffsets(1L, 3L, 4L, 5L, 6L);
    }

    @Test
    void aLowerRatioTakesEffectWithoutAWrite() {
        var log = slightlyDirtyLog();

        log.settings().change(set("min.cleanable.dirty.ratio", "0.001"));

        log.awaitOffsets(1L, 3L, 4L);
    }

    @Test
    void recordsOlderThanTheMaximumLagAreCleanedWhateverTheRatio() {
        var log = slightlyDirtyLog();
        log.settings().change(set("max.compaction.lag.ms", "86400000"));
        awaitCleaner();
        assertThat(log.offsets()).containsExactly(1L, 2L, 3L, 4L);

        log.settings().change(set("max.compaction.lag.ms", ONE_HOUR));

        log.awaitOffsets(1L, 3L, 4L);
    }

    @Test
    void theMaximumLagRollsASegmentSoonerThanItsOwnAgeLimit() {
        var log = newCompactedLog(Map.of("segment.ms", "604800000", "max.compaction.lag.ms", ONE_HOUR));

        log.write("a=1", "a=2").at(Batches.T0).write("end=1");

        log.await("1:a=2", "2:end=1");
    }

    @Test
    void segmentsYoungerThanTheMinimumLagAreNeitherCleanedNorConsulted() {
        var log = newCompactedLog(Map.of("min.compaction.lag.ms", "18000000"));
        log.write("a=1", "a=2").at(Batches.T0).write("a=3", "a=4").roll().write("end=1");

        log.awaitOffsets(1L, 2L, 3L, 4L);
        awaitCleaner();
        assertThat(log.offsets()).containsExactly(1L, 2L, 3L, 4L);

        log.settings().change(delete("min.compaction.lag.ms"));
        log.await("3:a=4", "4:end=1");
    }

    /** One large clean segment, a small dirty one in which offset 3 replaces 2, and the active one. */
    private KeyedLog slightlyDirtyLog() {
        var log = newCompactedLog(Map.of("min.cleanable.dirty.ratio", "0.5"));
        log.write("large=1", "large=" + LARGE).roll().write("a=1", "a=2").awaitOffsets(1L, 2L, 3L);
        return log.roll().write("end=1");
    }
}
