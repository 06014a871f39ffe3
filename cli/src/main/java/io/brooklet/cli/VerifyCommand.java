package io.brooklet.cli;

import io.brooklet.storage.DataFolder;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.verify.LogCheck;
import io.brooklet.storage.verify.LogRepair;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Checks every log in a data folder, and repairs those that are damaged if it is told to. */
@Command(
        name = "verify",
        description = "Reads all of a stopped broker's data, and reports any damage.",
        footer = {"", "Example:", "  brooklet verify --repair brooklet-data"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VerifyCommand implements Callable<Integer> {
    private static final int MAX_IDLE_FILES = 16;
    private static final String METADATA_WARNING =
            "That log lists the topics and their settings. After a repair a topic may be missing, or have older settings such as a shorter"
                    + " retention.ms. Copy the data folder first. docs/commands.md says how to bring a topic back.";

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            defaultValue = "brooklet-data",
            description = "Data folders (default: brooklet-data).")
    List<Path> folders;

    @Option(
            names = "--repair",
            description = "Move damaged bytes to files of their own, so that the rest can be served.")
    boolean repair;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this and exit.")
    boolean help;

    private final OpenFiles files = new OpenFiles(LocalDisk.durable(), MAX_IDLE_FILES);
    private int logs;
    private long records;
    private int damaged;
    private int repaired;
    private boolean incomplete;

    @Override
    public Integer call() {
        for (Path path : folders) {
            try (DataFolder folder = DataFolder.lockExisting(files.disk(), path)) {
                if (repair && folder.isReplica()) {
                    fail(
                            path
                                    + " belongs to a node of a cluster, which replaces a damaged partition with another node's copy: start it.");
                    continue;
                }
                folder.logNames().forEach(name -> verify(path.resolve(name)));
            } catch (IOException e) {
                fail(String.valueOf(e.getMessage()));
            }
        }
        if (logs > 0) {
            say("Checked " + records + " records in " + logs + " logs. " + verdict());
        }
        return incomplete || damaged > repaired ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void verify(Path log) {
        try {
            LogCheck check = LogCheck.of(files, log);
            if (check.notCheckedBecause() != null) {
                fail(log + " was not checked, because " + check.notCheckedBecause()
                        + ": start and stop the broker first.");
                return;
            }
            logs++;
            records += check.recordCount();
            check.problems().forEach(problem -> say(problem.file() + ": " + problem.description() + "."));
            if (!check.problems().isEmpty()) {
                damaged++;
                if (log.endsWith(LogStore.METADATA_FOLDER)) {
                    say(METADATA_WARNING);
                }
                if (repair) {
                    LogRepair.repair(files, check, Clock.SYSTEM)
                            .forEach(aside -> say("Moved damaged bytes to " + aside + "."));
                    repaired++;
                }
            }
        } catch (IOException e) {
            fail("The work on " + log + " failed (" + e + "): mend that, and run this again.");
        }
    }

    private String verdict() {
        if (damaged == 0) {
            return "None of them is damaged.";
        }
        return "Damaged: " + damaged + ". "
                + (repair
                        ? "Repaired: " + repaired + "."
                        : "With --repair, the damaged bytes are set aside and the rest is kept.");
    }

    private void say(String line) {
        spec.commandLine().getOut().println(line);
    }

    private void fail(String line) {
        incomplete = true;
        spec.commandLine().getErr().println("brooklet: " + line);
    }
}
