package io.brooklet.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.rows.Rows;
import io.brooklet.bench.trial.BrokerUnderTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownTableTest {
    @Test
    void aTimeIsBetterWhenItsMedianIsLower() {
        assertThat(line("start", List.of(9000.0, 3000.0, 2000.0), List.of(200.0)))
                .endsWith("| 3,000.0 ms ±117% | - | 200.0 ms | 15.00 | 12.00 | yes |");
    }

    @Test
    void aRateIsBetterWhenItIsHigher() {
        assertThat(line("produce", List.of(100.0), List.of(200.0)))
                .isEqualTo("| produce 1 GB | 100 MB/s | - | 200 MB/s | 2.00 | 2.30 | no |");
    }

    @Test
    void oneBrokerAloneHasNoRatio() {
        assertThat(line("produce", List.of(100.0), List.of())).endsWith("| 100 MB/s | - | - | - | 2.30 | - |");
    }

    @Test
    void aFigureTooSmallToMeasureHasNoRatio() {
        assertThat(line("fetch-cpu", List.of(0.5), List.of(0.0))).endsWith("| 0.50 s | - | 0.00 s | - | 5.00 | - |");
    }

    private static String line(String name, List<Double> kafka, List<Double> brooklet) {
        List<Row> rows = Rows.named(List.of(name));
        Results results = new Results();
        kafka.forEach(value -> results.add(rows.get(0), BrokerUnderTest.KAFKA, value));
        brooklet.forEach(value -> results.add(rows.get(0), BrokerUnderTest.BROOKLET, value));
        return MarkdownTable.of(rows, results).lines().toList().get(2);
    }
}
