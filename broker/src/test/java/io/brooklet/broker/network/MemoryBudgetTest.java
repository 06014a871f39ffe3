package io.brooklet.broker.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(32_000_000);
    private final List<String> closed = new ArrayList<>();

    @Test
    void aSmallRequestIsNotClosedForTheLargeOnesThatOvertakeIt() {
        hold("ordinary", 20_000);
        hold("first", 15_000_000);
        hold("second", 15_000_000);

        hold("third", 15_000_000);

        assertThat(closed).containsExactly("first");
    }

    @Test
    void manySmallStalledRequestsMakeRoomForALargeOneOldestFirst() {
        for (int i = 0; i < 1_600; i++) {
            hold("stalled " + i, 20_000);
        }

        hold("large", 1_000_000);

        assertThat(closed).hasSize(50).startsWith("stalled 0").endsWith("stalled 49");
    }

    private void hold(String name, long bytes) {
        budget.open(() -> closed.add(name)).add(bytes);
    }
}
