package io.brooklet.server.control;

import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits for conditions on the caller's thread, which leaves the other controls free meanwhile. */
record Waits(ControlThread thread, Host host, Rig rig) {
    private static final Duration MAX_WAIT = Duration.ofDays(1);

    /** Requests wake a wait at once. This bounds how late it notices what a timer has done. */
    private static final long RECHECK_MS = 100;

    void await(Condition condition, Duration limit) throws InterruptedException {
        if (limit.isNegative() || limit.compareTo(MAX_WAIT) > 0) {
            throw ControlException.invalid("timeout", "A wait can last from zero to a day, not " + limit + ".");
        }
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        while (true) {
            long seen = rig.journal.events();
            Optional<String> obstacle = thread.call(() -> Optional.ofNullable(obstacleTo(condition)));
            long leftMs = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
            if (obstacle.isEmpty()) {
                return;
            }
            if (leftMs <= 0) {
                throw timedOut(condition, limit, obstacle.get());
            }
            rig.journal.awaitEventAfter(seen, Math.min(leftMs, RECHECK_MS));
        }
    }

    private @Nullable String obstacleTo(Condition condition) throws IOException {
        Node node = host.node();
        return node == null ? "the broker is down." : new Checks(node, rig.journal.positions()).obstacleTo(condition);
    }

    private ControlException timedOut(Condition condition, Duration limit, String obstacle) {
        String topic = condition instanceof Condition.Records records ? records.topic() : null;
        return new ControlException(
                ControlException.Kind.TIMED_OUT,
                null,
                "Waited " + Words.seconds(limit.toMillis()) + " for " + condition + ", but " + obstacle + "\n"
                        + thread.call(() -> Report.of(host, rig, topic)));
    }
}
