package io.brooklet.admin.inspect;

import java.text.Normalizer;
import java.util.Locale;

/**
 * Maps texts that differ only in case, or in how their accents are encoded, to the same text. It goes one code point at a
 * time: {@link String#toLowerCase} treats a sigma by its place in the word, and {@link String#toUpperCase} takes quadratic
 * time on letters that expand.
 */
final class CaseFolding {
    private static final int DOT_ABOVE = 0x307;

    /** Normalizing sorts each run of combining marks in quadratic time, so a longer run is split (Unicode's annex 15). */
    private static final int MAX_MARKS = 30;

    private static final int GRAPHEME_JOINER = 0x34F;

    private CaseFolding() {}

    static String fold(String text) {
        if (isAscii(text)) {
            return text.toUpperCase(Locale.ROOT);
        }
        var folded = new StringBuilder(text.length());
        int marks = 0;
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            at += Character.charCount(point);
            marks = isMark(point) ? marks + 1 : 0;
            if (marks > MAX_MARKS) {
                folded.appendCodePoint(GRAPHEME_JOINER);
                marks = 1;
            }
            append(point, folded);
        }
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    /** Turkish's dotted and dotless i are both taken for i. */
    private static void append(int point, StringBuilder folded) {
        int lower = Character.toLowerCase(point);
        int upper = Character.toUpperCase(lower);
        boolean mayExpand = Character.isLowerCase(upper) || Character.isTitleCase(upper);
        if (mayExpand) {
            folded.append(Character.toString(lower).toUpperCase(Locale.ROOT));
        } else if (point != DOT_ABOVE || folded.isEmpty() || folded.charAt(folded.length() - 1) != 'I') {
            folded.appendCodePoint(upper);
        }
    }

    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
