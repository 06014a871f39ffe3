package io.brooklet.bench.rows;

import java.util.Locale;

/** What a figure counts, and whether more of it is better. */
public enum Unit {
    MICROSECONDS("%,.0f us", false),
    MILLISECONDS("%,.1f ms", false),
    SECONDS("%,.2f s", false),
    MEGABYTES("%,.0f MB", false),
    MEGABYTES_PER_SECOND("%,.0f MB/s", true),
    PER_SECOND("%,.0f/s", true);

    private final String pattern;
    private final boolean moreIsBetter;

    Unit(String pattern, boolean moreIsBetter) {
        this.pattern = pattern;
        this.moreIsBetter = moreIsBetter;
    }

    public String format(double value) {
        return String.format(Locale.ROOT, pattern, value);
    }

    /** Above 1 when the value beats the reference. */
    public double timesBetter(double value, double reference) {
        return moreIsBetter ? value / reference : reference / value;
    }
}
