package io.brooklet.compat.history;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the anomalies in a history.
 *
 * <p>Two transactions may interleave their records, and in another order in each partition. Kafka does not isolate
 * writes from each other, so that is no anomaly.
 */
final class Checker {
    private Checker() {}

    static List<Anomaly> check(History history) {
        Lookup lookup = new Lookup(history);
        List<Anomaly> found = new ArrayList<>();
        new ReadChecks(lookup, found).run(history);
        new LogChecks(lookup, found).run(history);
        new CopyChecks(lookup, found).run(history);
        return found;
    }
}
