package io.brooklet.harness.control;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.harness.match.MatchedRecords;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits on the caller's thread, which leaves the other controls free meanwhile. */
record ConditionWaiter(AdminOperations operations, TestHooks hooks) {
    private static final Duration MAX_WAIT = Duration.ofDays(1);

    /** Requests wake a wait at once. This bounds how late it notices what a timer has done. */
    private static final long RECHECK_MS = 100;

    interface Checker {
        Progress check();
    }

    static void requireWaitable(String field, Duration duration) {
        if (duration.isNegative() || duration.compareTo(MAX_WAIT) > 0) {
            throw OperationException.invalid(field, "A wait can last from zero to a day, not " + duration + ".");
        }
    }

    void await(WaitCondition condition, Duration limit) throws InterruptedException {
        await(condition, () -> operations.thread().call(() -> check(condition)), limit, null);
    }

    void await(RecordWait wait, MatchedRecords matched, Duration limit) throws InterruptedException {
        await(wait, new RecordChecker(operations, wait, matched), limit, wait.topic());
    }

    private void await(Object goal, Checker checker, Duration limit, @Nullable String topic)
            throws InterruptedException {
        requireWaitable("timeout", limit);
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        while (true) {
            long seen = hooks.journal.events();
            Progress progress = checker.check();
            long leftNanos = deadlineNanos - System.nanoTime();
            if (progress instanceof Progress.Met) {
                return;
            } else if (progress instanceof Progress.Failed failed) {
                throw failure("Waited for " + goal + ", but " + failed.reason(), topic);
            } else if (progress instanceof Progress.Quiet quiet) {
                leftNanos = quiet.leftNanos();
            } else if (leftNanos <= 0) {
                throw failure(
                        "Waited " + Phrases.seconds(limit.toMillis()) + " for " + goal + ", but "
                                + ((Progress.Unmet) progress).reason(),
                        topic);
            }
            hooks.journal.awaitEventAfter(seen, Math.min(TimeUnit.NANOSECONDS.toMillis(leftNanos) + 1, RECHECK_MS));
        }
    }

    private Progress check(WaitCondition condition) {
        if (operations.instance().node() == null) {
            return new Progress.Unmet("the broker is down.");
        }
        GroupProgress progress = operations.groupAdmin().progress();
        if (condition instanceof WaitCondition.Assigned assigned && hooks.assignedGroups.includes(assigned, progress)) {
            return new Progress.Met();
        }
        String reason = new ConditionChecker(
                        progress, hooks.journal, hooks.journal.positions(), hooks.chaos.run() != null)
                .unmetReasonOf(condition);
        return reason == null ? new Progress.Met() : new Progress.Unmet(reason);
    }

    private OperationException failure(String message, @Nullable String topic) {
        return new OperationException(
                OperationException.Kind.TIMED_OUT,
                null,
                message + "\n" + operations.thread().call(() -> FailureReport.of(operations, hooks, topic)));
    }
}
