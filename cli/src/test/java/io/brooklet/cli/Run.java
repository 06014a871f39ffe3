package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.cli.text.StandardStreams;
import io.brooklet.cli.text.StandardStreams.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** What a command that ran in this JVM left behind. */
record Run(int exitCode, byte[] bytes, String err) {
    static Run of(String... args) {
        return of(new byte[0], Kind.PIPE, new ByteArrayOutputStream(), List.of(args));
    }

    static Run of(byte[] input, Kind sink, OutputStream out, List<String> args) {
        return of(new ByteArrayInputStream(input), sink, out, args);
    }

    static Run of(InputStream input, Kind sink, OutputStream out, List<String> args) {
        var err = new ByteArrayOutputStream();
        int exitCode = ToolCommands.run(args, new StandardStreams(input, Kind.PIPE, out, sink, err, () -> false));
        return new Run(
                exitCode,
                out instanceof ByteArrayOutputStream kept ? kept.toByteArray() : new byte[0],
                err.toString(UTF_8));
    }

    String out() {
        return new String(bytes, UTF_8);
    }

    /** The output of a run that must have succeeded. */
    String ok() {
        assertThat(exitCode).as(err).isZero();
        return out();
    }

    /** The same, with one space between a table's columns. */
    List<String> rows() {
        return ok().lines().map(line -> line.replaceAll(" +", " ")).toList();
    }

    void failsWith(int expectedCode, String... phrases) {
        assertThat(err.lines())
                .singleElement()
                .asString()
                .startsWith("brooklet: ")
                .contains(phrases);
        assertThat(exitCode).as(err).isEqualTo(expectedCode);
    }
}
