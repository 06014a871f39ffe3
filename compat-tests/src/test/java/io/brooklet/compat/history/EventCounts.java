package io.brooklet.compat.history;

import static java.util.stream.Collectors.joining;

import io.brooklet.compat.history.History.Outcome;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Counts by name from any thread, to pace a run and to show that it did its work. */
final class EventCounts {
    static final String READS = "reads";
    static final String KILLS = "kills";
    static final String REBALANCES = "assignments";

    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    static String of(Outcome outcome) {
        return "outcome." + lowerCase(outcome);
    }

    static String of(TransactionEnding ending) {
        return "fate." + lowerCase(ending);
    }

    static String of(Fault fault) {
        return "cut." + lowerCase(fault);
    }

    static String of(Throwable error) {
        Throwable cause = error;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return "error." + cause.getClass().getSimpleName();
    }

    static String commitsOf(String writer) {
        return "commits." + writer;
    }

    /** EndTxn requests that reached the proxy, by the protocol that their version belongs to. */
    static String endingsIn(Protocol protocol) {
        return "endtxn." + lowerCase(protocol);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    void add(String name) {
        counts.merge(name, 1L, Long::sum);
    }

    long get(String name) {
        return counts.getOrDefault(name, 0L);
    }

    @Override
    public String toString() {
        return counts.entrySet().stream().map(Object::toString).collect(joining(" "));
    }
}
