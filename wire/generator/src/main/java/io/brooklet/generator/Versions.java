package io.brooklet.generator;

import java.util.StringJoiner;

/** An inclusive range of message versions. It is empty when {@code oldest > newest}. */
record Versions(int oldest, int newest) {
    static final int OPEN_ENDED = Short.MAX_VALUE;
    static final Versions NONE = new Versions(OPEN_ENDED, -1);

    /** Parses {@code none}, {@code 3}, {@code 3-7} or {@code 3+}. */
    static Versions parse(String text) {
        if (text.equals("none")) {
            return NONE;
        }
        if (text.endsWith("+")) {
            return new Versions(Integer.parseInt(text.substring(0, text.length() - 1)), OPEN_ENDED);
        }
        int dash = text.indexOf('-');
        int newest = Integer.parseInt(text.substring(dash + 1));
        return new Versions(dash < 0 ? newest : Integer.parseInt(text.substring(0, dash)), newest);
    }

    boolean isEmpty() {
        return oldest > newest;
    }

    boolean overlaps(Versions other) {
        return Math.max(oldest, other.oldest) <= Math.min(newest, other.newest);
    }

    /** The shortest Java expression for "{@code _version} is in this range", given that it lies in {@code valid}. */
    String condition(Versions valid) {
        if (!overlaps(valid)) {
            return "false";
        }
        var bounds = new StringJoiner(" && ").setEmptyValue("true");
        if (oldest > valid.oldest) {
            bounds.add("_version >= " + oldest);
        }
        if (newest < valid.newest) {
            bounds.add("_version <= " + newest);
        }
        return bounds.toString();
    }
}
