package io.brooklet.compat.history;

import io.brooklet.compat.history.Anomaly.Kind;
import io.brooklet.compat.history.History.Log;
import io.brooklet.compat.history.History.Read;
import io.brooklet.compat.history.History.Transaction;
import io.brooklet.compat.history.History.Write;
import io.brooklet.compat.history.Lookup.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Exactly once: each input below the group's offset has one committed copy, and no other input has any. */
record CopyChecks(Lookup lookup, List<Anomaly> found) {
    void run(History history) {
        Map<Long, Origin> copies = new HashMap<>();
        for (Transaction transaction : history.transactions()) {
            for (Write write : transaction.writes()) {
                if (write.source() != History.NONE && lookup.isKept(write)) {
                    add(copies, new Origin(transaction, write));
                }
            }
        }
        for (Log log : history.logs()) {
            checkGroupOffset(log, history.groupOffsets().getOrDefault(log.partition(), 0L), copies);
        }
    }

    private void add(Map<Long, Origin> copies, Origin copy) {
        Origin other = copies.putIfAbsent(copy.write().source(), copy);
        if (other != null) {
            found.add(new Anomaly(Kind.COPIED_TWICE, other + " and " + copy));
        }
    }

    private void checkGroupOffset(Log log, long groupOffset, Map<Long, Origin> copies) {
        for (Read input : log.reads()) {
            Origin copy = copies.get(input.value());
            if ((copy != null) != (input.offset() < groupOffset)) {
                found.add(new Anomaly(
                        Kind.TORN_OFFSETS,
                        "the group is at " + groupOffset + " of " + log.partition() + ", and " + input.value()
                                + " at offset " + input.offset() + " has " + (copy == null ? "no copy" : copy)));
            }
        }
    }
}
