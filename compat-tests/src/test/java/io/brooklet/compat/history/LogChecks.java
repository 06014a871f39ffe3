package io.brooklet.compat.history;

import io.brooklet.compat.history.Anomaly.Kind;
import io.brooklet.compat.history.History.Log;
import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Transaction;
import io.brooklet.compat.history.History.Write;
import io.brooklet.compat.history.Lookup.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds each transaction against the logs at the end. */
record LogChecks(Lookup lookup, List<Anomaly> found) {
    void run(History history) {
        history.transactions().forEach(this::checkAllOrNothing);
        for (Log log : history.logs()) {
            checkEachWritersOrder(log);
            if (log.lastStableOffset() != log.endOffset()) {
                found.add(new Anomaly(
                        Kind.STUCK,
                        log.partition() + " is stable up to " + log.lastStableOffset() + " of " + log.endOffset()));
            }
        }
    }

    private void checkAllOrNothing(Transaction transaction) {
        List<Write> missing = transaction.writes().stream()
                .filter(write -> !lookup.isKept(write))
                .toList();
        if (!missing.isEmpty() && missing.size() < transaction.writes().size()) {
            found.add(new Anomaly(Kind.TORN, "the log lacks only " + missing + " of " + transaction));
        }
        // One read settles an unknown outcome, for all of the transaction's records.
        boolean committed = transaction.outcome() == Outcome.OK
                || (transaction.outcome() == Outcome.UNKNOWN
                        && transaction.writes().stream().anyMatch(lookup::wasReadMeanwhile));
        if (committed) {
            missing.forEach(write -> found.add(new Anomaly(Kind.LOST, new Origin(transaction, write).toString())));
        }
    }

    private void checkEachWritersOrder(Log log) {
        Map<String, Long> latest = new HashMap<>();
        for (long value : lookup.log(log.partition()).values()) {
            lookup.origin(log.partition(), value).ifPresent(origin -> {
                Long before = latest.put(origin.transaction().writer(), value);
                if (before != null && before > value) {
                    found.add(new Anomaly(Kind.REORDERED, origin + " is stored after the same writer's " + before));
                }
            });
        }
    }
}
