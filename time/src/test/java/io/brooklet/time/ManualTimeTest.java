package io.brooklet.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class ManualTimeTest {
    @Test
    void advancingRunsEachTaskAtItsOwnDeadline() {
        var time = new ManualTime(1_000);
        var seen = new ArrayList<Long>();
        time.schedule(30, () -> seen.add(time.wallMs()));
        time.schedule(10, () -> time.schedule(5, () -> seen.add(time.wallMs())));
        time.schedule(20, () -> seen.add(-1L)).cancel();
        time.schedule(51, () -> seen.add(-2L));

        time.advance(50);

        assertThat(seen).containsExactly(1_015L, 1_030L);
        assertThat(time.ageMs(1_000)).isEqualTo(50);
    }
}
