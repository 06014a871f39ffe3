package io.brooklet.cli.client.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines of raw bytes. It removes only line endings and a leading byte-order mark. */
public final class LineReader {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /** What ends a line. */
    public enum Ending {
        /** A line feed, with any carriage returns before it. A carriage return inside a line is data. */
        LINE_FEED,
        /** A line feed, a carriage return, or the two together. */
        ANY
    }

    private final InputStream in;
    private final int maxBytes;
    private final Ending ending;
    private final Runnable beforeWaiting;
    private final byte[] buffer = new byte[64 * 1_024];
    private int position;
    private int limit;
    private boolean isFirst = true;
    private byte lastEnding;

    /** {@code beforeWaiting} is run whenever the stream has nothing ready. */
    public LineReader(InputStream in, int maxBytes, Ending ending, Runnable beforeWaiting) {
        this.in = in;
        this.maxBytes = maxBytes;
        this.ending = ending;
        this.beforeWaiting = beforeWaiting;
    }

    /** The next line without its ending, or null at the end. */
    public byte @Nullable [] next() throws IOException, BadInputException {
        if (lastEnding == '\r' && fill() && buffer[position] == '\n') {
            position++;
        }
        var line = new ByteArrayOutputStream();
        while (fill()) {
            int end = position;
            while (end < limit && buffer[end] != '\n' && (buffer[end] != '\r' || ending != Ending.ANY)) {
                end++;
            }
            take(line, end);
            if (end < limit) {
                lastEnding = buffer[position++];
                return trim(line.toByteArray());
            }
        }
        boolean isOnly = isFirst;
        byte[] last = trim(line.toByteArray());
        if (isOnly && new String(last, ISO_8859_1).contains("\r")) {
            throw new BadInputException(
                    "the input has carriage returns and no line feed, so its lines need line feeds, or --input whole");
        }
        return last.length == 0 ? null : last;
    }

    /** All that is left, line feeds included. */
    byte[] rest() throws IOException, BadInputException {
        var rest = new ByteArrayOutputStream();
        while (fill()) {
            take(rest, limit);
        }
        return rest.toByteArray();
    }

    private byte[] trim(byte[] line) throws BadInputException {
        if (isFirst
                && (startsWith(line, "\uFEFF".getBytes(UTF_16LE)) || startsWith(line, "\uFEFF".getBytes(UTF_16BE)))) {
            throw new BadInputException("the input is UTF-16, and lines must be UTF-8");
        }
        int start = isFirst && startsWith(line, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
        isFirst = false;
        int end = line.length;
        while (end > start && line[end - 1] == '\r') {
            end--;
        }
        return end - start == line.length ? line : Arrays.copyOfRange(line, start, end);
    }

    private static boolean startsWith(byte[] line, byte[] prefix) {
        return Arrays.equals(line, 0, Math.min(line.length, prefix.length), prefix, 0, prefix.length);
    }

    private void take(ByteArrayOutputStream into, int end) throws BadInputException {
        if (into.size() + end - position > maxBytes) {
            throw new BadInputException("it is longer than " + maxBytes + " bytes");
        }
        into.write(buffer, position, end - position);
        position = end;
    }

    /** A terminal can be read again after its end, so the end is remembered. */
    private boolean fill() throws IOException {
        if (position == limit) {
            if (in.available() == 0) {
                beforeWaiting.run();
            }
            position = 0;
            limit = in.read(buffer);
        }
        return limit >= 0;
    }
}
