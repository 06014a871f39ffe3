package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.dump.DumpLogCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every command but {@code start}. To add one, list it here and in the usage that {@link Main} prints. */
@Command(
        name = "brooklet",
        subcommands = {DumpLogCommand.class, VerifyCommand.class})
final class Tools {
    private Tools() {}

    static boolean has(String name) {
        return commandLine().getSubcommands().containsKey(name);
    }

    /** Writes to the descriptor itself, because {@code System.out} would hide that a pipe's reader has gone. */
    static int run(List<String> args) {
        return run(
                args,
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(System.err, true, UTF_8));
    }

    static int run(List<String> args, PrintWriter out, PrintWriter err) {
        try {
            return commandLine().setOut(out).setErr(err).execute(args.toArray(String[]::new));
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static CommandLine commandLine() {
        return new CommandLine(new Tools()).setExpandAtFiles(false);
    }
}
