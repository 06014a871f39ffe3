package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ProcessUsageTest {
    @Test
    void residentMemoryIsTheCurrentFigureRatherThanThePeak() {
        assertThat(ProcessUsage.residentBytesIn("VmHWM:\t  900 kB\nVmRSS:\t  300 kB\nRssAnon:\t  200 kB\n"))
                .isEqualTo(300 * 1024);
    }

    @Test
    void aProcessThatHasEndedHasNoFigure() {
        assertThatThrownBy(() -> ProcessUsage.residentBytesIn("State:\tZ (zombie)\n"))
                .isInstanceOf(IllegalStateException.class);
    }
}
