package io.brooklet.cli.client.command;

import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.wire.Printable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code brooklet snapshot}: saves a running broker's contents. */
@Command(
        name = "snapshot",
        description = {
            "Saves a running broker's contents for brooklet restore. Without --file, that lasts until the broker stops.",
            ControlCommand.NEEDS_CONTROLS
        },
        footer = {"%nExamples:", "  brooklet snapshot before-migration", "  brooklet snapshot --file bug.zip"})
public final class SnapshotCommand extends ControlCommand {
    /** What {@code restore} takes for a number. */
    static final String NUMBER = "[0-9]{1,9}";

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "Its name. It replaces a snapshot of that name.")
    @Nullable
    String name;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Also save it as this zip file, on the broker's machine.")
    @Nullable
    Path file;

    public SnapshotCommand(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        require(
                name == null || !name.matches(NUMBER),
                "A snapshot's name cannot be a number, since each has one already.");
        var request = new Fields().with("name", name).with("file", file == null ? null : file.toAbsolutePath());
        Object number = post("snapshot", request).values().get("snapshot");
        printOutcome(
                "Took snapshot " + number + (name == null ? "" : ", named " + Printable.of(name))
                        + (file == null ? "" : ", and saved it as " + file.toAbsolutePath()) + ".",
                new Fields().with("snapshot", number).withAll(request));
    }
}
