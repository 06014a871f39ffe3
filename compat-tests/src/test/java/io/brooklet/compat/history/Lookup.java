package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Log;
import io.brooklet.compat.history.History.Read;
import io.brooklet.compat.history.History.Transaction;
import io.brooklet.compat.history.History.Write;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/** A history, indexed by value and by offset. */
final class Lookup {
    record Origin(Transaction transaction, Write write) {
        @Override
        public String toString() {
            return write + " of " + transaction.writer() + " (" + transaction.outcome() + ")";
        }
    }

    private final Map<Long, Origin> origins = new HashMap<>();
    private final Map<TopicPartition, NavigableMap<Long, Long>> logs = new HashMap<>();
    private final Set<Long> kept = new HashSet<>();
    private final Set<Long> readMeanwhile = new HashSet<>();

    Lookup(History history) {
        for (Transaction transaction : history.transactions()) {
            transaction.writes().forEach(write -> origins.put(write.value(), new Origin(transaction, write)));
        }
        for (Log log : history.logs()) {
            for (Read read : log.reads()) {
                log(log.partition()).put(read.offset(), read.value());
                kept.add(read.value());
            }
        }
        history.passes().forEach(pass -> pass.reads().forEach(read -> readMeanwhile.add(read.value())));
    }

    /** Empty if nobody sent this value to this partition. */
    Optional<Origin> origin(TopicPartition partition, long value) {
        return Optional.ofNullable(origins.get(value))
                .filter(origin -> origin.write().partition().equals(partition));
    }

    /** The values by offset at the end. */
    NavigableMap<Long, Long> log(TopicPartition partition) {
        return logs.computeIfAbsent(partition, absent -> new TreeMap<>());
    }

    boolean isKept(Write write) {
        return kept.contains(write.value());
    }

    boolean wasReadMeanwhile(Write write) {
        return readMeanwhile.contains(write.value());
    }
}
