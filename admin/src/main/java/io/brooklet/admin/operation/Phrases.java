package io.brooklet.admin.operation;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.stream.Collectors;

/** Formats counts, lists and durations for messages. */
public final class Phrases {
    private static final int MAX_LISTED = 8;

    private Phrases() {}

    public static String count(long number, String noun) {
        return (number == 0 ? "no" : Long.toString(number)) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A long list is cut short. */
    public static String list(Collection<?> items) {
        return items.stream().limit(MAX_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (items.size() > MAX_LISTED ? " and " + (items.size() - MAX_LISTED) + " more" : "");
    }

    public static String seconds(long ms) {
        return BigDecimal.valueOf(ms, 3).stripTrailingZeros().toPlainString() + " s";
    }
}
