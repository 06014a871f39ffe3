package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WorkerThreadsTest {
    @Test
    void whatEveryThreadHasDoneIsCounted() throws Exception {
        var steps = new AtomicLong();
        var bothBusy = new CountDownLatch(2);
        WorkerThreads.Step step = () -> {
            bothBusy.countDown();
            bothBusy.await();
            steps.incrementAndGet();
            return 3;
        };
        try (var workers = new WorkerThreads(List.of(step, step))) {
            bothBusy.await();

            assertThat(workers.finish()).isEqualTo(3 * steps.get()).isGreaterThanOrEqualTo(6);
        }
    }

    @Test
    void oneFailureEndsTheWaitAndLeavesNoFigure() {
        try (var workers = new WorkerThreads(List.of(() -> {
            throw new IOException("refused");
        }))) {
            assertThatThrownBy(() -> workers.work(Duration.ofHours(1))).hasRootCauseMessage("refused");
            assertThatThrownBy(workers::finish).hasRootCauseMessage("refused");
        }
    }
}
