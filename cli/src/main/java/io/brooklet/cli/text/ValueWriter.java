package io.brooklet.cli.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.brooklet.wire.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes values as text or JSON. Neither lets through a character that could start a line or steer a terminal. */
public final class ValueWriter {
    private static final HexFormat HEX = HexFormat.of();

    /** A multiple of three, so that Base64 pads only the last piece. */
    private static final int PIECE_SIZE = 3 * 2_048;

    private ValueWriter() {}

    /** Fields as Kafka's tool prints them: {@code name: value name: value}. */
    public static String line(Fields fields) {
        return fields.values().entrySet().stream()
                .map(field -> text(field.getKey()) + ": " + text(field.getValue()))
                .collect(joining(" "));
    }

    public static String text(@Nullable Object value) {
        if (value instanceof Fields || value instanceof List) {
            return json(value);
        }
        ByteBuffer bytes = bytesOf(value);
        if (bytes == null) {
            return escape(String.valueOf(value), "\\");
        }
        return isUtf8(bytes) ? escape(UTF_8.decode(bytes), "\\") : escapeBinary(bytes);
    }

    /** A message, whose backslashes are left alone because they may be those of a path. */
    public static String message(String message) {
        return escape(message, "");
    }

    public static String json(@Nullable Object value) {
        var json = new StringBuilder();
        json(value, json::append);
        return json.toString();
    }

    /**
     * Bytes are a string if they are UTF-8, and otherwise an object that holds them in Base64. They are written in
     * pieces, so that a huge record is never copied whole.
     */
    static void json(@Nullable Object value, Consumer<String> out) {
        ByteBuffer bytes = bytesOf(value);
        if (bytes != null) {
            jsonOfBytes(bytes, out);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.accept(String.valueOf(value));
        } else if (value instanceof Fields fields) {
            out.accept("{");
            String comma = "";
            for (Map.Entry<String, @Nullable Object> field : fields.values().entrySet()) {
                out.accept(comma + quoted(field.getKey()) + ":");
                json(field.getValue(), out);
                comma = ",";
            }
            out.accept("}");
        } else if (value instanceof List<?> list) {
            out.accept("[");
            String comma = "";
            for (Object item : list) {
                out.accept(comma);
                json(item, out);
                comma = ",";
            }
            out.accept("]");
        } else {
            out.accept(quoted(value.toString()));
        }
    }

    private static void jsonOfBytes(ByteBuffer bytes, Consumer<String> out) {
        if (isUtf8(bytes)) {
            out.accept("\"");
            decode(bytes, piece -> out.accept(escape(piece, "\\\"")));
            out.accept("\"");
            return;
        }
        out.accept("{\"base64\":\"");
        for (int at = bytes.position(); at < bytes.limit(); at += PIECE_SIZE) {
            ByteBuffer piece = bytes.slice(at, Math.min(PIECE_SIZE, bytes.limit() - at));
            out.accept(US_ASCII.decode(Base64.getEncoder().encode(piece)).toString());
        }
        out.accept("\"}");
    }

    private static @Nullable ByteBuffer bytesOf(@Nullable Object value) {
        if (value instanceof byte[] array) {
            return ByteBuffer.wrap(array);
        }
        return value instanceof Bytes bytes ? bytes.asBuffer() : null;
    }

    private static boolean isUtf8(ByteBuffer bytes) {
        return decode(bytes, piece -> {}).isUnderflow();
    }

    private static CoderResult decode(ByteBuffer bytes, Consumer<CharBuffer> pieces) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer rest = bytes.duplicate();
        CharBuffer piece = CharBuffer.allocate(Math.min(PIECE_SIZE, rest.remaining()));
        CoderResult result;
        do {
            result = decoder.decode(rest, piece.clear(), /* endOfInput= */ true);
            pieces.accept(piece.flip());
        } while (result.isOverflow());
        return result;
    }

    private static String quoted(String text) {
        return '"' + escape(text, "\\\"") + '"';
    }

    private static String escape(CharSequence text, String special) {
        var escaped = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (special.indexOf(c) >= 0) {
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
