package io.brooklet.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints results to standard output and notices to standard error. A failed write throws {@link WriteException}. */
public final class Output {
    private static final int BUFFER_BYTES = 64 * 1_024;

    private final StandardStreams streams;
    private final OutputStream out;
    private final Writer jsonOut;
    private final PrintWriter err;

    /** A write to standard output has failed. */
    public static final class WriteException extends RuntimeException {
        private final boolean pipeClosed;

        private WriteException(IOException cause, boolean pipeClosed) {
            super(cause.getMessage(), cause);
            this.pipeClosed = pipeClosed;
        }

        /** True if the pipe's reader has closed it, and false for an error such as a full disk. */
        public boolean pipeClosed() {
            return pipeClosed;
        }
    }

    public Output(StandardStreams streams) {
        this.streams = streams;
        out = new BufferedOutputStream(streams.out(), BUFFER_BYTES);
        jsonOut = new OutputStreamWriter(
                new FilterOutputStream(out) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        out.write(bytes, offset, length);
                    }

                    @Override
                    public void flush() {
                        // Each JSON value ends with a flush, which must not become a system call per record.
                    }
                },
                UTF_8);
        err = new PrintWriter(streams.err(), true, UTF_8);
    }

    public boolean isTerminal() {
        return streams.sink() == StandardStreams.Kind.TERMINAL;
    }

    /** Writes the bytes as they are, in pieces, because the JDK copies all that one write is given. */
    public void bytes(byte[] bytes) {
        try {
            for (int at = 0; at < bytes.length; at += BUFFER_BYTES) {
                out.write(bytes, at, Math.min(BUFFER_BYTES, bytes.length - at));
            }
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Writes a key or a value, escaped only for a terminal. Null prints nothing. */
    public void contents(byte @Nullable [] bytes) {
        if (bytes != null) {
            bytes(isTerminal() ? TerminalText.text(bytes).getBytes(UTF_8) : bytes);
        }
    }

    public void line(String line) {
        text(TerminalText.message(line) + "\n");
    }

    public void json(Fields fields) {
        try {
            JsonWriter.write(fields, jsonOut);
        } catch (IOException e) {
            throw lost(e);
        }
        text("\n");
    }

    /** Prints nothing if there are no rows. */
    public void table(List<Fields> rows) {
        if (!rows.isEmpty()) {
            Table.lines(rows).forEach(this::line);
        }
    }

    /** Prints those that have rows, with an empty line between them. */
    public void tables(List<List<Fields>> tables) {
        String gap = "";
        for (List<Fields> rows : tables) {
            if (!rows.isEmpty()) {
                text(gap);
                table(rows);
                gap = "\n";
            }
        }
    }

    /** Prints a notice to standard error. */
    public void notice(String sentence) {
        err.println("brooklet: " + TerminalText.message(sentence));
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private void text(String text) {
        bytes(text.getBytes(UTF_8));
    }

    /** Windows does not show that a stream is a pipe, but its errors do. */
    private WriteException lost(IOException cause) {
        return new WriteException(
                cause,
                streams.sink() == StandardStreams.Kind.PIPE
                        || String.valueOf(cause.getMessage()).contains("pipe"));
    }
}
