package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.text.StandardStreams;
import io.brooklet.cli.text.StandardStreams.Kind;
import io.brooklet.compat.harness.ToolRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Runs a {@code brooklet} command in this JVM, which saves a start for each. */
public final class InProcess {
    private InProcess() {}

    public static ToolRun run(List<String> words, String input) {
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exitCode = ToolCommands.run(words, new StandardStreams(in, Kind.PIPE, out, Kind.PIPE, err, () -> false));
        return new ToolRun(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }
}
