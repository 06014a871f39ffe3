package io.brooklet.bench.trial;

import java.util.Arrays;
import java.util.List;

/** One or more samples of a metric, with their median, spread and percentiles. */
public final class Samples {
    private final double[] sorted;

    public Samples(double... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("There are no samples.");
        }
        sorted = Arrays.stream(values).sorted().toArray();
    }

    public static Samples of(List<Double> values) {
        return new Samples(values.stream().mapToDouble(Double::doubleValue).toArray());
    }

    public int count() {
        return sorted.length;
    }

    /** Half the distance from the smallest to the largest, as a part of the median. */
    public double spread() {
        return median() == 0 ? 0 : (sorted[sorted.length - 1] - sorted[0]) / 2 / median();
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
