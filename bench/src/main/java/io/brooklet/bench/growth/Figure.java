package io.brooklet.bench.growth;

import io.brooklet.bench.rows.Unit;

/**
 * One metric of a scaling {@link Study}.
 *
 * @param bound the factor by which it may grow when the size grows tenfold
 */
record Figure(String title, Unit unit, double bound) {
    private static final double NOISE = 1.25;

    /** Beyond what the empty broker has, which would hide how the rest grows. */
    static final Figure ADDED_MEMORY = linear("added resident memory", Unit.MEGABYTES);

    /** A figure that must not depend on the size. */
    static Figure flat(String title, Unit unit) {
        return new Figure(title, unit, NOISE);
    }

    /** A figure that may grow as the work does. */
    static Figure linear(String title, Unit unit) {
        return new Figure(title, unit, GrowthBenchmark.FACTOR * NOISE);
    }
}
