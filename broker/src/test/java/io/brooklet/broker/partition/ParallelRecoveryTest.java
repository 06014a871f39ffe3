package io.brooklet.broker.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ParallelRecoveryTest {
    @Test
    void everyOpeningRunsOnceOnAsManyThreadsAsAreAllowed() {
        var together = new Phaser(3);
        var threads = new CopyOnWriteArrayList<Thread>();
        Runnable opening = () -> {
            threads.add(Thread.currentThread());
            together.arriveAndAwaitAdvance();
        };

        ParallelRecovery.run(Collections.nCopies(9, opening), 3);

        assertThat(threads).hasSize(9).contains(Thread.currentThread());
        assertThat(Set.copyOf(threads)).hasSize(3);
    }

    @Test
    void aBugOnAnotherThreadReachesTheCaller() {
        Thread caller = Thread.currentThread();
        var together = new Phaser(2);
        Runnable opening = () -> {
            together.arriveAndAwaitAdvance();
            if (!Thread.currentThread().equals(caller)) {
                throw new IllegalStateException("a bug");
            }
        };

        assertThatThrownBy(() -> ParallelRecovery.run(List.of(opening, opening), 2))
                .hasRootCauseMessage("a bug");
    }
}
