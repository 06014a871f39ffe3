package io.brooklet.harness.finding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of offsets, as ranges that do not touch. */
final class OffsetRanges {
    private final NavigableMap<Long, Long> endsByStart = new TreeMap<>();

    /** From {@code start} up to, but not including, {@code end}. */
    record Range(long start, long end) {}

    void add(long start, long end) {
        Map.Entry<Long, Long> before = endsByStart.floorEntry(start);
        long from = before != null && before.getValue() >= start ? before.getKey() : start;
        NavigableMap<Long, Long> touched = endsByStart.subMap(from, true, end, true);
        long to = touched.isEmpty() ? end : Math.max(end, touched.lastEntry().getValue());
        touched.clear();
        endsByStart.put(from, to);
    }

    int size() {
        return endsByStart.size();
    }

    List<Range> ranges() {
        return endsByStart.entrySet().stream()
                .map(each -> new Range(each.getKey(), each.getValue()))
                .toList();
    }

    /** The parts of the ranges that are not in this set. */
    List<Range> missingOf(List<Range> wanted) {
        var missing = new ArrayList<Range>();
        for (Range range : wanted) {
            long next = range.start;
            Long first = endsByStart.floorKey(next);
            for (Map.Entry<Long, Long> own :
                    endsByStart.subMap(first == null ? next : first, range.end).entrySet()) {
                if (own.getKey() > next) {
                    missing.add(new Range(next, own.getKey()));
                }
                next = Math.max(next, own.getValue());
            }
            if (next < range.end) {
                missing.add(new Range(next, range.end));
            }
        }
        return missing;
    }
}
