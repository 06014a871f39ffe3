package io.brooklet.cli.dump;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.brooklet.wire.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as text or JSON. Neither lets through a character that could start a line or steer a terminal. */
final class Notation {
    private static final HexFormat HEX = HexFormat.of();

    private Notation() {}

    /** Fields as Kafka's tool prints them: {@code name: value name: value}. */
    static String line(Fields fields) {
        return fields.values().entrySet().stream()
                .map(field -> escape(field.getKey(), false) + ": " + text(field.getValue()))
                .collect(joining(" "));
    }

    static String text(@Nullable Object value) {
        if (value instanceof Fields || value instanceof List) {
            return json(value);
        }
        if (value instanceof Bytes bytes) {
            String decoded = decode(bytes);
            return decoded != null ? escape(decoded, false) : escapeBinary(bytes.asBuffer());
        }
        return escape(String.valueOf(value), false);
    }

    /** Bytes are a string if they are UTF-8, and otherwise an object that holds them in Base64. */
    static String json(@Nullable Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof Fields fields) {
            return fields.values().entrySet().stream()
                    .map(field -> json(field.getKey()) + ":" + json(field.getValue()))
                    .collect(joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Notation::json).collect(joining(",", "[", "]"));
        }
        if (value instanceof Bytes bytes) {
            String decoded = decode(bytes);
            return json(decoded != null ? decoded : new Fields().with("base64", base64(bytes)));
        }
        return '"' + escape(value.toString(), true) + '"';
    }

    private static String base64(Bytes bytes) {
        return US_ASCII.decode(Base64.getEncoder().encode(bytes.asBuffer())).toString();
    }

    private static @Nullable String decode(Bytes bytes) {
        try {
            return UTF_8.newDecoder().decode(bytes.asBuffer()).toString();
        } catch (CharacterCodingException binary) {
            return null;
        }
    }

    private static String escape(String text, boolean quoted) {
        var escaped = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (c == '\\' || (c == '"' && quoted)) {
                escaped.append('\\').append((char) c);
            } else if (c == '\n') {
                escaped.append("\\n");
            } else if (isHidden(c)) {
                for (char unit : Character.toChars(c)) {
                    escaped.append("\\u").append(HEX.toHexDigits(unit));
                }
            } else {
                escaped.appendCodePoint(c);
            }
        });
        return escaped.toString();
    }

    /** The format characters include those that reverse the direction of text. */
    private static boolean isHidden(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    private static String escapeBinary(ByteBuffer bytes) {
        var escaped = new StringBuilder();
        while (bytes.hasRemaining()) {
            byte next = bytes.get();
            if (next >= ' ' && next <= '~' && next != '\\') {
                escaped.append((char) next);
            } else {
                escaped.append("\\x").append(HEX.toHexDigits(next));
            }
        }
        return escaped.toString();
    }
}
