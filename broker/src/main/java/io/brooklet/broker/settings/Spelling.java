package io.brooklet.broker.settings;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Guesses what a misspelt name was meant to be. */
public final class Spelling {
    private static final int MAX_EDITS = 2;

    private Spelling() {}

    /** The known name that is fewest edits away, if any is close. Case and the choice of separator are free. */
    public static @Nullable String nearest(String name, Collection<String> known) {
        String nearest = null;
        int fewest = MAX_EDITS + 1;
        for (String candidate : known) {
            int edits = Math.abs(name.length() - candidate.length()) > MAX_EDITS
                    ? fewest
                    : edits(fold(name), fold(candidate));
            if (edits < fewest) {
                fewest = edits;
                nearest = candidate;
            }
        }
        return nearest;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }

    private static int edits(String from, String to) {
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            var row = new int[above.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
            }
            above = row;
        }
        return above[to.length()];
    }
}
