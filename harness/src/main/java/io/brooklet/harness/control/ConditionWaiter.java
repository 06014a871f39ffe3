package io.brooklet.harness.control;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.node.BrokerServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits for conditions on the caller's thread, which leaves the other controls free meanwhile. */
record ConditionWaiter(AdminOperations operations, TestHooks hooks) {
    private static final Duration MAX_WAIT = Duration.ofDays(1);

    /** Requests wake a wait at once. This bounds how late it notices what a timer has done. */
    private static final long RECHECK_MS = 100;

    void await(WaitCondition condition, Duration limit) throws InterruptedException {
        if (limit.isNegative() || limit.compareTo(MAX_WAIT) > 0) {
            throw OperationException.invalid("timeout", "A wait can last from zero to a day, not " + limit + ".");
        }
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        while (true) {
            long seen = hooks.journal.events();
            Optional<String> unmetReason =
                    operations.thread().call(() -> Optional.ofNullable(unmetReasonOf(condition)));
            long leftMs = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
            if (unmetReason.isEmpty()) {
                return;
            }
            if (leftMs <= 0) {
                throw timedOut(condition, limit, unmetReason.get());
            }
            hooks.journal.awaitEventAfter(seen, Math.min(leftMs, RECHECK_MS));
        }
    }

    private @Nullable String unmetReasonOf(WaitCondition condition) throws IOException {
        BrokerServer node = operations.instance().node();
        return node == null
                ? "the broker is down."
                : new ConditionChecker(operations.groupAdmin(), node.partitions(), hooks.journal.positions())
                        .unmetReasonOf(condition);
    }

    private OperationException timedOut(WaitCondition condition, Duration limit, String unmetReason) {
        String topic = condition instanceof WaitCondition.Records records ? records.topic() : null;
        return new OperationException(
                OperationException.Kind.TIMED_OUT,
                null,
                "Waited " + Phrases.seconds(limit.toMillis()) + " for " + condition + ", but " + unmetReason + "\n"
                        + operations.thread().call(() -> FailureReport.of(operations, hooks, topic)));
    }
}
