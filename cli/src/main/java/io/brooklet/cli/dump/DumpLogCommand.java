package io.brooklet.cli.dump;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code brooklet dump-log}: prints and checks a partition's files. A damaged file does not stop the others. */
@Command(
        name = "dump-log",
        sortOptions = false,
        description = "Prints and checks a partition's files. It only reads, so the broker may be running.",
        footer = {"", "Example:", "  brooklet dump-log --print-data-log brooklet-data/orders-0"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DumpLogCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "A partition's directory, or one of its files.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--files", split = ",", paramLabel = "PATH", description = "The same, with commas between them.")
    List<Path> files = new ArrayList<>();

    @Mixin
    DumpOptions options;

    private final Disk disk = LocalDisk.forReading();

    @Override
    public Integer call() {
        var all = new ArrayList<>(files);
        all.addAll(paths);
        require(!all.isEmpty(), "Name a partition's directory, or one of its files.");
        require(options.maxBytes >= 0, "--max-bytes cannot be negative.");
        require(options.decoders().size() <= 1, "Choose one decoder.");
        var output =
                new DumpOutput(spec.commandLine().getOut(), spec.commandLine().getErr(), options.json);
        try {
            for (Path path : all) {
                if (disk.isFolder(path)) {
                    dumpFolder(path, output);
                } else {
                    dumpFile(path, output, /* named= */ true);
                }
            }
        } catch (DumpOutput.OutputClosed e) {
            return ExitCode.SOFTWARE;
        }
        return output.isClean() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void require(boolean condition, String advice) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), advice);
        }
    }

    private void dumpFolder(Path folder, DumpOutput output) {
        try {
            List<String> names = disk.list(folder).stream()
                    .filter(name -> FileKind.of(name) != null)
                    .toList();
            if (names.isEmpty()) {
                output.failure(folder, "it holds none of a partition's files. Name a directory such as orders-0");
            }
            names.forEach(name -> dumpFile(folder.resolve(name), output, /* named= */ false));
        } catch (IOException e) {
            output.failure(folder, reasonFor(e));
        }
    }

    /** A running broker may delete a file after its folder was listed. That is an error only if it was named. */
    private void dumpFile(Path file, DumpOutput output, boolean named) {
        try {
            long sizeBytes = disk.sizeBytes(file);
            FileKind kind = FileKind.of(String.valueOf(file.getFileName()));
            if (kind == null) {
                output.failure(file, "its name is not that of a segment, an index, a snapshot or a checkpoint");
                return;
            }
            output.startFile(file, sizeBytes);
            switch (kind) {
                case SEGMENT -> new SegmentDump(disk, file, options, output).run();
                case OFFSET_INDEX -> new IndexDump(disk, file, options, output).offsets();
                case TIME_INDEX -> new IndexDump(disk, file, options, output).times();
                case TRANSACTION_INDEX -> new IndexDump(disk, file, options, output).aborts();
                case SNAPSHOT -> new StateDump(disk, file, output).snapshot();
                case CHECKPOINT -> new StateDump(disk, file, output).checkpoint();
            }
        } catch (IOException e) {
            if (named || !(e instanceof NoSuchFileException)) {
                output.failure(file, reasonFor(e));
            }
        }
    }

    private static String reasonFor(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or directory";
        }
        return failure instanceof AccessDeniedException
                ? "permission is denied. Run this as the user who runs the broker"
                : String.valueOf(failure.getMessage());
    }
}
