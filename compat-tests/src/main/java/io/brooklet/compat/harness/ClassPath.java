package io.brooklet.compat.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Jars that run in a JVM of their own, declared by the folder of this name in {@code src/classpaths}. */
public record ClassPath(String name) {
    /** Apache Kafka and its tools. */
    public static final ClassPath KAFKA = new ClassPath("kafka");

    /** The command that runs a main class. */
    public List<String> command(List<String> jvmOptions, String mainClass, List<String> arguments) throws IOException {
        Path jars = jarList();
        List<String> command = new ArrayList<>();
        command.add(ChildProcess.JAVA);
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", Files.readString(jars).strip(), mainClass));
        command.addAll(arguments);
        return command;
    }

    /** Runs a tool, such as {@code org.apache.kafka.tools.DumpLogSegments}, to its end. */
    public ToolRun run(String mainClass, String... arguments) throws IOException, InterruptedException {
        List<String> jvmOptions = new ArrayList<>(quickStartOptions());
        jvmOptions.add("-Dfile.encoding=UTF-8");
        return ToolRun.of(command(jvmOptions, mainClass, List.of(arguments)));
    }

    /** Options for a JVM that should start quickly, and log only what goes wrong. */
    public List<String> quickStartOptions() {
        List<String> options = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"));
        if (Files.exists(classArchive())) {
            // Tests read the output, where a JVM would otherwise report an archive that does not fit.
            options.addAll(List.of("-XX:SharedArchiveFile=" + classArchive(), "-Xlog:cds*=off"));
        }
        return options;
    }

    Path classArchive() {
        return jarList().resolveSibling("classes.jsa");
    }

    private Path jarList() {
        return Checkout.built("compat-tests/target/classpaths/" + name + "/classpath.txt");
    }
}
