package io.brooklet.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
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
    void aBriefTaskAndItsFollowUpRunOnTheCallersThreadAndItsTimerOnTheSchedulers() {
        var timerThread = new CompletableFuture<String>();
        try (var thread = new SchedulerThread("test")) {
            thread.executeBrief(() -> {
                thread.executeBrief(
                        () -> ran.add("follow-up on " + Thread.currentThread().getName()));
                thread.schedule(
                        1, () -> timerThread.complete(Thread.currentThread().getName()));
                ran.add("first");
            });

            assertThat(ran)
                    .containsExactly(
                            "first", "follow-up on " + Thread.currentThread().getName());
            assertThat(timerThread.join()).isEqualTo("test");
        }
    }

    @Test
    void aFollowUpDoesNotOvertakeAnotherThreadsTask() {
        try (var thread = new SchedulerThread("test")) {
            thread.executeBrief(() -> {
                CompletableFuture.runAsync(() -> thread.execute(() -> ran.add("first")))
                        .join();
                thread.execute(() -> ran.add("second"));
            });
        }

        assertThat(ran).containsExactly("first", "second");
    }

    @Test
    void briefAndOrdinaryTasksNeverOverlapAndKeepEachCallersOrder() {
        var numbers = new ArrayList<Integer>();
        try (var thread = new SchedulerThread("test")) {
            IntStream.range(0, 2).parallel().forEach(caller -> {
                for (int number = caller; number < 40_000; number += 2) {
                    int next = number;
                    Consumer<Runnable> submit = number % 50 < 2 ? thread::execute : thread::executeBrief;
                    submit.accept(() -> numbers.add(next));
                }
            });
        }

        assertThat(numbers).hasSize(40_000);
        assertThat(numbers.stream().filter(number -> number % 2 == 0)).isSorted();
        assertThat(numbers.stream().filter(number -> number % 2 == 1)).isSorted();
    }

    @Test
    void aBriefTaskDoesNotRunAfterTheClose() {
        var thread = new SchedulerThread("test");
        thread.close();

        thread.executeBrief(() -> ran.add("late"));

        assertThat(ran).isEmpty();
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
