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
        Path jars = Checkout.built("compat-tests/target/classpaths/" + name + "/classpath.txt");
        List<String> command = new ArrayList<>();
        command.add(ChildProcess.JAVA);
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", Files.readString(jars).strip(), mainClass));
        command.addAll(arguments);
        return command;
    }

    /** Runs a tool, such as {@code org.apache.kafka.tools.DumpLogSegments}, to its end. */
    public ToolRun run(String mainClass, String... arguments) throws IOException, InterruptedException {
        List<String> jvmOptions = List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
        return ToolRun.of(command(jvmOptions, mainClass, List.of(arguments)));
    }
}
