package io.brooklet.cli.client.command;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Cuts a stream at each line feed. It decodes nothing, and keeps a carriage return. */
public final class Lines {
    private final InputStream in;
    private final int maxBytes;
    private final Runnable beforeWaiting;
    private final byte[] buffer = new byte[64 * 1_024];
    private int position;
    private int limit;

    /** {@code beforeWaiting} is run whenever the stream has nothing ready. */
    public Lines(InputStream in, int maxBytes, Runnable beforeWaiting) {
        this.in = in;
        this.maxBytes = maxBytes;
        this.beforeWaiting = beforeWaiting;
    }

    /** The next line without its line feed, or null at the end. */
    public byte @Nullable [] next() throws IOException, BadInput {
        var line = new ByteArrayOutputStream();
        while (fill()) {
            int end = position;
            while (end < limit && buffer[end] != '\n') {
                end++;
            }
            take(line, end);
            if (end < limit) {
                position++;
                return line.toByteArray();
            }
        }
        return line.size() == 0 ? null : line.toByteArray();
    }

    /** All that is left, line feeds included. */
    byte[] rest() throws IOException, BadInput {
        var rest = new ByteArrayOutputStream();
        while (fill()) {
            take(rest, limit);
        }
        return rest.toByteArray();
    }

    private void take(ByteArrayOutputStream into, int end) throws BadInput {
        if (into.size() + end - position > maxBytes) {
            throw new BadInput("it is longer than " + maxBytes + " bytes");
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
