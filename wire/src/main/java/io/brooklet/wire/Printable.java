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
        text.append(untrusted.length() > MAX_LENGTH ? "...'" : "'");
        // It would pass for an ordinary space, and hide why a value was rejected.
        return text.toString().replace("\u00A0", "<no-break space>");
    }
}
