package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Samples;
import java.util.Locale;

/** What a figure counts, and whether more of it is better. */
public enum Unit {
    MICROSECONDS("%,.0f us", false),
    MILLISECONDS("%,.1f ms", false),
    SECONDS("%,.2f s", false),
    MEGABYTES("%,.0f MB", false),
    MEGABYTES_PER_SECOND("%,.0f MB/s", true),
    PER_SECOND("%,.0f/s", true),
    PERCENT("%.1f%%", false),
    COUNT("%,.0f", false);

    private final String pattern;
    private final boolean moreIsBetter;

    Unit(String pattern, boolean moreIsBetter) {
        this.pattern = pattern;
        this.moreIsBetter = moreIsBetter;
    }

    public String format(double value) {
        return String.format(Locale.ROOT, pattern, value);
    }

    /** The median, and the spread if there are several samples. */
    public String format(Samples samples) {
        return format(samples.median())
                + (samples.count() > 1 ? String.format(Locale.ROOT, " ±%.0f%%", 100 * samples.spread()) : "");
    }

    /** Above 1 when the value beats the reference. */
    public double timesBetter(double value, double reference) {
        return moreIsBetter ? value / reference : reference / value;
    }
}
