package io.brooklet.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.brooklet.wire.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Formats values as text, escaping every character that could start a new line or control a terminal. */
public final class TerminalText {
    private static final HexFormat HEX = HexFormat.of();

    private static final int DECODE_BUFFER_CHARS = 4_096;

    private TerminalText() {}

    /** Fields as Kafka's tool prints them: {@code name: value name: value}. */
    public static String line(Fields fields) {
        return fields.values().entrySet().stream()
                .map(field -> text(field.getKey()) + ": " + text(field.getValue()))
                .collect(joining(" "));
    }

    public static String text(@Nullable Object value) {
        if (value instanceof Fields || value instanceof List) {
            return JsonWriter.toJson(value);
        }
        byte[] bytes = bytesOf(value);
        if (bytes == null) {
            return escape(String.valueOf(value), "\\");
        }
        return isUtf8(bytes) ? escape(new String(bytes, UTF_8), "\\") : escapeBinary(bytes);
    }

    /** A message, whose backslashes are left alone because they may be those of a path. */
    public static String message(String message) {
        return escape(message, "");
    }

    static byte @Nullable [] bytesOf(@Nullable Object value) {
        if (value instanceof Bytes bytes) {
            return bytes.toArray();
        }
        return value instanceof byte[] array ? array : null;
    }

    /** Decodes through a small buffer, since a record may be huge. */
    static boolean isUtf8(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        CharBuffer chars = CharBuffer.allocate(Math.min(DECODE_BUFFER_CHARS, bytes.length));
        CoderResult result;
        do {
            result = decoder.decode(rest, chars.clear(), /* endOfInput= */ true);
        } while (result.isOverflow());
        return result.isUnderflow();
    }

    static String unicodeEscape(char unit) {
        return "\\u" + HEX.toHexDigits(unit);
    }

    private static String escape(String text, String special) {
        var escaped = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (special.indexOf(c) >= 0) {
                escaped.append('\\').append((char) c);
            } else if (c == '\n') {
                escaped.append("\\n");
            } else if (isUnprintable(c)) {
                for (char unit : Character.toChars(c)) {
                    escaped.append(unicodeEscape(unit));
                }
            } else {
                escaped.appendCodePoint(c);
            }
        });
        return escaped.toString();
    }

    /** The format characters include those that reverse the direction of text. */
    static boolean isUnprintable(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    private static String escapeBinary(byte[] bytes) {
        var escaped = new StringBuilder();
        for (byte next : bytes) {
            if (next >= ' ' && next <= '~' && next != '\\') {
                escaped.append((char) next);
            } else {
                escaped.append("\\x").append(HEX.toHexDigits(next));
            }
        }
        return escaped.toString();
    }
}
