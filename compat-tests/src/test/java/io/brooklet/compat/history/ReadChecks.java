package io.brooklet.compat.history;

import io.brooklet.compat.history.Anomaly.Kind;
import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Pass;
import io.brooklet.compat.history.History.Read;
import io.brooklet.compat.history.History.Write;
import io.brooklet.compat.history.Lookup.Origin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** Holds each read against its write, against the other reads, and against the log at the end. */
final class ReadChecks {
    private record Place(TopicPartition partition, long offset) {
        @Override
        public String toString() {
            return partition + "@" + offset;
        }
    }

    private final Lookup lookup;
    private final List<Anomaly> found;
    private final Map<Place, Long> valueAt = new HashMap<>();
    private final Map<Long, Place> firstReadAt = new HashMap<>();

    ReadChecks(Lookup lookup, List<Anomaly> found) {
        this.lookup = lookup;
        this.found = found;
    }

    void run(History history) {
        history.transactions().forEach(transaction -> transaction.writes().forEach(this::checkAcknowledgement));
        history.passes().forEach(this::check);
        history.logs().forEach(log -> check(log.asPass()));
    }

    private void checkAcknowledgement(Write write) {
        if (write.offset() != History.NONE) {
            checkOneValueAt(new Place(write.partition(), write.offset()), write.value());
        }
    }

    private void check(Pass pass) {
        Set<Long> offsets = new HashSet<>();
        long highest = pass.from() - 1;
        for (Read read : pass.reads()) {
            if (!offsets.add(read.offset())) {
                report(Kind.DUPLICATED, pass, read, "for the second time");
            } else if (read.offset() <= highest) {
                report(Kind.REORDERED, pass, read, "when it was past offset " + highest);
            }
            highest = Math.max(highest, read.offset());
            checkPlace(pass, read);
            lookup.origin(pass.partition(), read.value())
                    .ifPresentOrElse(
                            origin -> checkOrigin(pass, read, origin),
                            () -> report(Kind.UNWRITTEN_READ, pass, read, "which nobody sent there"));
        }
        lookup.log(pass.partition()).subMap(pass.from(), highest + 1).forEach((offset, value) -> {
            if (!offsets.contains(offset)) {
                Place place = new Place(pass.partition(), offset);
                found.add(new Anomaly(Kind.SKIPPED, pass.reader() + " went past " + value + " at " + place));
            }
        });
    }

    private void checkPlace(Pass pass, Read read) {
        Place place = new Place(pass.partition(), read.offset());
        checkOneValueAt(place, read.value());
        Place first = firstReadAt.putIfAbsent(read.value(), place);
        if (first != null && !first.equals(place)) {
            report(Kind.DUPLICATED, pass, read, "which was also read at " + first);
        }
    }

    private void checkOneValueAt(Place place, long value) {
        Long other = valueAt.putIfAbsent(place, value);
        if (other != null && other != value) {
            found.add(new Anomaly(Kind.INCONSISTENT_OFFSET, place + " held both " + other + " and " + value));
        }
    }

    private void checkOrigin(Pass pass, Read read, Origin origin) {
        if (origin.transaction().outcome() == Outcome.FAILED) {
            report(Kind.ABORTED_READ, pass, read, "which is " + origin);
        } else if (read.tick() < origin.transaction().commitTick()) {
            report(Kind.PREMATURE_READ, pass, read, "before the commit of " + origin);
        }
        long acknowledged = origin.write().offset();
        if (acknowledged != History.NONE && acknowledged != read.offset()) {
            report(Kind.INCONSISTENT_OFFSET, pass, read, "which is " + origin);
        }
    }

    private void report(Kind kind, Pass pass, Read read, String why) {
        Place place = new Place(pass.partition(), read.offset());
        found.add(new Anomaly(kind, pass.reader() + " read " + read.value() + " at " + place + ", " + why));
    }
}
