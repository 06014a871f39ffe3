package io.brooklet.compat.pipeline;

import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.RunningProgram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;

/** Runs {@code src/test/programs/FlinkCopy.java}. */
public final class FlinkJob implements AutoCloseable {
    private static final ClassPath FLINK = new ClassPath("flink");
    private static final Path CLASSES = Checkout.root().resolve("compat-tests/target/flink-classes");
    private static final Pattern RESTORED = Pattern.compile("Restored a count of (\\d+)");

    private final RunningProgram program;

    /** The job cannot run from source, because Flink's tasks would not find its classes. */
    public static void compile() throws IOException, InterruptedException {
        Path source = Checkout.root().resolve("compat-tests/src/test/programs/FlinkCopy.java");
        FLINK.run("com.sun.tools.javac.Main", "-proc:none", "-d", CLASSES.toString(), source.toString())
                .outputOrThrow();
    }

    /** Starts the compiled job. Flink leaves its working files in the folder. */
    public FlinkJob(Path folder, String... arguments) throws IOException {
        List<String> jvmOptions = new ArrayList<>(Application.JVM_OPTIONS);
        jvmOptions.add("-Djava.io.tmpdir=" + folder);
        List<String> command = new ArrayList<>(FLINK.command(jvmOptions, "FlinkCopy", List.of(arguments)));
        int jars = command.indexOf("-cp") + 1;
        command.set(jars, CLASSES + File.pathSeparator + command.get(jars));
        program = RunningProgram.start("flink", command);
    }

    /** For each task that was restored, how many records its checkpoint had counted. */
    public List<Integer> restoredCounts() throws IOException {
        return RESTORED.matcher(program.output())
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();
    }

    public void await(ThrowingRunnable assertion) {
        Application.await(program, assertion);
    }

    @Override
    public void close() {
        program.close();
    }
}
