package io.brooklet.broker.traffic;

import io.brooklet.wire.ErrorCode;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** How long one API's requests have taken, and which errors they have met. Any thread may use it. */
public final class ApiStats {
    /** The upper bounds of the buckets, from 100 microseconds to 30 seconds. A last bucket has the rest. */
    private static final long[] BOUNDS_MICROS = {
        100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000, 5_000_000, 30_000_000
    };

    private final LongAdder[] buckets = new LongAdder[BOUNDS_MICROS.length + 1];
    private final LongAdder totalNanos = new LongAdder();
    private final Map<ErrorCode, LongAdder> errors = new ConcurrentHashMap<>();

    ApiStats() {
        for (int i = 0; i < buckets.length; i++) {
            buckets[i] = new LongAdder();
        }
    }

    void add(long durationNanos, Set<ErrorCode> codes) {
        int bucket = 0;
        while (bucket < BOUNDS_MICROS.length && durationNanos > BOUNDS_MICROS[bucket] * 1_000) {
            bucket++;
        }
        buckets[bucket].increment();
        totalNanos.add(durationNanos);
        if (!codes.isEmpty()) {
            codes.forEach(code ->
                    errors.computeIfAbsent(code, first -> new LongAdder()).increment());
        }
    }

    /** How many requests each bucket has, without those of the buckets below, by its upper bound in seconds. */
    public SortedMap<Double, Long> buckets() {
        var counts = new TreeMap<Double, Long>();
        for (int i = 0; i < buckets.length; i++) {
            counts.put(
                    i < BOUNDS_MICROS.length ? (double) BOUNDS_MICROS[i] / 1e6 : Double.POSITIVE_INFINITY,
                    buckets[i].sum());
        }
        return counts;
    }

    public long totalNanos() {
        return totalNanos.sum();
    }

    /** How many responses have had each code, whether once or for many items. */
    public SortedMap<ErrorCode, Long> errors() {
        var counts = new TreeMap<ErrorCode, Long>();
        errors.forEach((code, count) -> counts.put(code, count.sum()));
        return counts;
    }
}
