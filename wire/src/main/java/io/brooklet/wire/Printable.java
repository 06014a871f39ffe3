package io.brooklet.wire;

/** Makes text that a client chose safe to put in a log line or a message. */
public final class Printable {
    private static final int MAX_LENGTH = 300;

    private Printable() {}

    /** The text in quotes, shortened if it is long, and with no character that could start a line or steer a terminal. */
    public static String of(String untrusted) {
        var text = new StringBuilder("'");
        untrusted
                .codePoints()
                .limit(MAX_LENGTH)
                .forEach(c -> text.appendCodePoint(Character.isISOControl(c) ? '?' : c));
        return text.append(untrusted.length() > MAX_LENGTH ? "...'" : "'").toString();
    }
}
