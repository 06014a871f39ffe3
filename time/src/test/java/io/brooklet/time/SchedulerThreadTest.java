package io.brooklet.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SchedulerThreadTest {
    private final List<String> ran = new CopyOnWriteArrayList<>();

    @Test
    void closingRunsQueuedTasksInOrderAndDropsTimers() {
        try (var thread = new SchedulerThread("test")) {
            thread.schedule(Long.MAX_VALUE, () -> ran.add("timer"));
            thread.execute(() -> ran.add("first"));
            thread.execute(() -> ran.add("second"));
        }
        assertThat(ran).containsExactly("first", "second");
    }

    @Test
    void aTaskThatThrowsDoesNotStopTheThread() {
        try (var thread = new SchedulerThread("test")) {
            thread.execute(() -> {
                throw new IllegalStateException("planted");
            });
            thread.execute(() -> ran.add("next"));
        }
        assertThat(ran).containsExactly("next");
    }

    @Test
    void aCancelledTimerNeverRunsAndALaterOneDoes() {
        var done = new CompletableFuture<Void>();
        try (var thread = new SchedulerThread("test")) {
            thread.execute(() -> {
                thread.schedule(0, () -> ran.add("cancelled")).cancel();
                thread.schedule(1, () -> ran.add("kept"));
                thread.schedule(2, () -> done.complete(null));
            });
            done.join();
        }
        assertThat(ran).containsExactly("kept");
    }
}
