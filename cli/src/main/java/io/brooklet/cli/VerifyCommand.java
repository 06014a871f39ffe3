package io.brooklet.cli;

import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.verify.LogCheck;
import io.brooklet.storage.verify.LogRepair;
import io.brooklet.storage.verify.RepairPlan;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code brooklet verify}: checks every log in a data folder, and with {@code --repair} repairs the damaged ones. */
@Command(
        name = "verify",
        description = "Reads all of a stopped broker's data, and reports any damage.",
        footer = {"", "Example:", "  brooklet verify --repair brooklet-data"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VerifyCommand implements Callable<Integer> {
    private static final int MAX_IDLE_FILES = 16;
    private static final String METADATA_RISK =
            "That log lists the topics and their settings. After a repair a topic may be missing, or have older settings such as a shorter"
                    + " retention.ms. Copy the data directory first. docs/commands.md says how to bring a topic back.";

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            defaultValue = "brooklet-data",
            description = "Data directories (default: brooklet-data).")
    List<Path> folders;

    @Option(
            names = "--repair",
            description = "Move damaged bytes to files of their own, so that the rest can be served.")
    boolean repair;

    @Option(
            names = "--force",
            description =
                    "Repair a log even if deleted or older records could show again, or a transaction's outcome is not known.")
    boolean force;

    @Option(
            names = "--unknown-transactions",
            paramLabel = "abort|commit",
            description = "What --force does to a transaction whose outcome is not known (default: abort).")
    @Nullable
    Outcome unknownTransactions;

    private final OpenFiles files = new OpenFiles(LocalDisk.durable(), MAX_IDLE_FILES);
    private final List<LogCheck> damaged = new ArrayList<>();
    private final List<LogCheck> stateLogs = new ArrayList<>();
    private int logs;
    private long records;
    private int repaired;
    private int risky;
    private boolean incomplete;

    enum Outcome {
        ABORT,
        COMMIT;

        /** Lower case, as on the command line. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public Integer call() throws IOException {
        if ((force && !repair) || (unknownTransactions != null && !force)) {
            throw new ParameterException(
                    spec.commandLine(), "--force needs --repair, and --unknown-transactions needs both.");
        }
        var locked = new ArrayList<DataFolder>();
        try (var all = new DataFolders(locked)) {
            folders.forEach(path -> check(path, locked));
            if (!damaged.isEmpty()) {
                planAndRepair(new StoredState(stateLogs, all.all().stream().anyMatch(DataFolder::compactsByDefault)));
            }
        }
        if (logs > 0) {
            say("Checked " + records + " records in " + logs + " logs. " + summary());
        }
        return incomplete || damaged.size() > repaired ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void check(Path path, List<DataFolder> locked) {
        try {
            DataFolder folder = DataFolder.lockExisting(files.disk(), path);
            locked.add(folder);
            if (repair && folder.isReplica()) {
                fail(
                        path
                                + " belongs to a node of a cluster, which replaces a damaged partition with another node's copy: start it.");
            } else {
                folder.logNames().forEach(name -> checkLog(path.resolve(name)));
            }
        } catch (IOException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    private void checkLog(Path log) {
        try {
            LogCheck check = LogCheck.of(files, log);
            if (check.notCheckedBecause() != null) {
                fail(log + " was not checked, because " + check.notCheckedBecause()
                        + ": start and stop the broker first.");
                return;
            }
            logs++;
            records += check.recordCount();
            if (!check.problems().isEmpty()) {
                damaged.add(check);
            }
            if (StoredState.needs(check)) {
                stateLogs.add(check);
            }
        } catch (IOException e) {
            failOn(log, e);
        }
    }

    /** Repairs the metadata and transaction logs last, because the other logs' repair plans read them. */
    private void planAndRepair(StoredState state) {
        damaged.sort(Comparator.comparing(StoredState::needs));
        for (LogCheck check : damaged) {
            check.problems().forEach(problem -> say(problem.file() + ": " + problem.description() + "."));
            try {
                RepairPlan plan = RepairPlan.of(
                        check,
                        state.coordinatorLogFor(check),
                        state.isCompacted(check),
                        unknownTransactions == Outcome.COMMIT);
                var risks = new ArrayList<>(plan.risks());
                if (check.folder().endsWith(LogStore.METADATA_FOLDER) && check.hasLostBatches()) {
                    risks.add(METADATA_RISK);
                }
                risks.forEach(risk -> say(check.folder() + ": " + risk));
                if (!risks.isEmpty() && !force) {
                    risky++;
                } else if (repair) {
                    LogRepair.repair(files, plan, Clock.SYSTEM)
                            .forEach(aside -> say("Moved damaged bytes to " + aside + "."));
                    plan.restored().forEach(this::say);
                    repaired++;
                }
            } catch (IOException e) {
                failOn(check.folder(), e);
            }
        }
    }

    private String summary() {
        if (damaged.isEmpty()) {
            return "None of them is damaged.";
        }
        String outcome = repair
                ? "Repaired: " + repaired + "."
                : "With --repair, the damaged bytes are set aside and the rest is kept.";
        return "Damaged: " + damaged.size() + ". " + outcome
                + (risky == 0
                        ? ""
                        : "\nLeft unchanged because of the risks above: " + risky
                                + ". Restore a backup, or accept them with --repair --force.");
    }

    private void failOn(Path log, IOException fault) {
        fail("The work on " + log + " failed (" + fault + "): fix that, and run this again.");
    }

    private void say(String line) {
        spec.commandLine().getOut().println(line);
    }

    private void fail(String line) {
        incomplete = true;
        spec.commandLine().getErr().println("brooklet: " + line);
    }
}
