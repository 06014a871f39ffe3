package io.brooklet.bench.trial;

import java.util.Arrays;

/** Measurements of one thing, at least one. */
public final class Samples {
    private final double[] sorted;

    public Samples(double... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("There are no samples.");
        }
        sorted = Arrays.stream(values).sorted().toArray();
    }

    public double median() {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The smallest sample that this percentage of them do not exceed. */
    public double percentile(double percent) {
        int rank = (int) Math.ceil(percent * sorted.length / 100);
        return sorted[Math.max(rank, 1) - 1];
    }
}
