package io.brooklet.coordinator.sharepartition;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A map from offsets to values, stored as runs of equal values. Offsets with the default value take no memory. */
final class RangeMap<V> {
    private final V blank;
    private final NavigableMap<Long, Run<V>> byFirst = new TreeMap<>();

    /** Offsets that have one value. Both ends are included. */
    record Run<V>(long first, long last, V value) {
        long size() {
            return last - first + 1;
        }
    }

    RangeMap(V blank) {
        this.blank = blank;
    }

    RangeMap<V> copy() {
        var copy = new RangeMap<>(blank);
        copy.byFirst.putAll(byFirst);
        return copy;
    }

    /** The runs that are not blank, in order. */
    Collection<Run<V>> runs() {
        return byFirst.values();
    }

    /** One more than the last offset that is not blank, or 0. */
    long end() {
        return byFirst.isEmpty() ? 0 : byFirst.lastEntry().getValue().last + 1;
    }

    /** The runs, blank ones too, that make up exactly the range. */
    List<Run<V>> pieces(long first, long last) {
        var pieces = new ArrayList<Run<V>>();
        long next = first;
        for (Run<V> run : overlapping(first, last)) {
            if (run.first > next) {
                pieces.add(new Run<>(next, run.first - 1, blank));
            }
            pieces.add(new Run<>(Math.max(next, run.first), Math.min(last, run.last), run.value));
            next = run.last + 1;
        }
        if (next <= last) {
            pieces.add(new Run<>(next, last, blank));
        }
        return pieces;
    }

    void put(long first, long last, V value) {
        if (first > last) {
            return;
        }
        long from = first;
        long to = last;
        for (Run<V> run : overlapping(first - 1, last + 1)) {
            byFirst.remove(run.first);
            if (run.value.equals(value)) {
                from = Math.min(from, run.first);
                to = Math.max(to, run.last);
            } else {
                keep(run.first, Math.min(run.last, first - 1), run.value);
                keep(Math.max(run.first, last + 1), run.last, run.value);
            }
        }
        keep(from, to, value);
    }

    void clear(long first, long last) {
        put(first, last, blank);
    }

    private void keep(long first, long last, V value) {
        if (first <= last && !value.equals(blank)) {
            byFirst.put(first, new Run<>(first, last, value));
        }
    }

    private List<Run<V>> overlapping(long first, long last) {
        if (first > last) {
            return List.of();
        }
        long from = requireNonNullElse(byFirst.floorKey(first), first);
        return byFirst.subMap(from, true, last, true).values().stream()
                .filter(run -> run.last >= first)
                .toList();
    }
}
