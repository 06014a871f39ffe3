package io.brooklet.cli.training;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs temporary brokers, and commands against them, in JVMs that record the classes that they load. */
public record TrainingBroker(Path java, List<String> options, Path jar, Path scratch) {
    /** Long, because it runs at the lowest priority. */
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private static final long POLL_MS = 50;
    private static final int EXIT_ON_SIGTERM = 143;

    /** Files that name the classes that were loaded. */
    public record ClassLists(Path broker, Path commands) {}

    /** Returns the archives of the broker and of the commands, after checking that this JVM accepts them. */
    List<Path> record() throws IOException, InterruptedException, ExecutionException {
        ClassLists lists = listClasses();
        return List.of(
                archive(lists.broker, ClassCacheEntry.BROKER_ARCHIVE),
                archive(lists.commands, ClassCacheEntry.COMMANDS_ARCHIVE));
    }

    /** Writes the broker's ahead-of-time cache, which needs JDK 25. */
    public void recordAheadOfTime(Path cache) throws IOException, InterruptedException, ExecutionException {
        train("-XX:AOTCacheOutput=" + cache, "-Xshare:auto");
        check("-XX:AOTMode=on", "-XX:AOTCache=" + cache);
    }

    public ClassLists listClasses() throws IOException, InterruptedException, ExecutionException {
        var lists = new ClassLists(scratch.resolve("broker.txt"), scratch.resolve("commands.txt"));
        train("-XX:DumpLoadedClassList=" + lists.broker, "-XX:DumpLoadedClassList=" + lists.commands);
        return lists;
    }

    /** Unlike an archive that a JVM writes at its exit, this kind takes method handles' classes, and picocli's old ones. */
    private Path archive(Path classList, String name) throws IOException, InterruptedException {
        Path archive = scratch.resolve(name);
        String option = "-XX:SharedArchiveFile=" + archive;
        awaitExit(
                command(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + classList, option), "-cp", jar.toString())
                        .start(),
                0);
        check("-Xshare:on", "-XX:+VerifySharedSpaces", option);
        return archive;
    }

    private void check(String... cacheOptions) throws IOException, InterruptedException {
        awaitExit(
                command(List.of(cacheOptions), "-jar", jar.toString(), "--version")
                        .start(),
                0);
    }

    /** Runs the brokers' JVM with the first option, and the commands' with the second, until both have ended. */
    private void train(String brokerOption, String commandsOption)
            throws IOException, InterruptedException, ExecutionException {
        Path plain = Files.createTempDirectory(scratch, "").resolve("plain.json");
        Path controlled = plain.resolveSibling("controlled.json");
        Process brokers = trainingMain(brokerOption, "brokers", plain.toString(), controlled.toString())
                .start();
        try {
            String ready = awaitReady(brokers, controlled);
            new TrainingRequests(field(ready, "bootstrapServers"), URI.create(field(ready, "httpUrl"))).send();
            Path input = Files.writeString(scratch.resolve("input.txt"), "value\n");
            awaitExit(
                    trainingMain(commandsOption, "commands", field(awaitReady(brokers, plain), "bootstrapServers"))
                            .redirectInput(input.toFile())
                            .start(),
                    0);
        } finally {
            brokers.destroy();
            awaitEnd(brokers);
        }
        awaitExit(brokers, EXIT_ON_SIGTERM);
    }

    private ProcessBuilder trainingMain(String recordingOption, String... arguments) {
        return command(
                List.of(
                        recordingOption,
                        "-Djava.io.tmpdir=" + scratch,
                        "-cp",
                        jar.toString(),
                        "io.brooklet.cli.TrainingMain"),
                arguments);
    }

    private ProcessBuilder command(List<String> moreOptions, String... arguments) {
        var command = new ArrayList<String>();
        command.add(java.toString());
        command.addAll(options);
        command.addAll(moreOptions);
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT);
        // These could name the listeners and the data of the user's own broker.
        builder.environment().keySet().removeIf(name -> name.startsWith("KAFKA_") || name.startsWith("BROOKLET_"));
        return builder;
    }

    private static String awaitReady(Process broker, Path readyFile) throws IOException, InterruptedException {
        for (long waitedMs = 0; !Files.exists(readyFile); waitedMs += POLL_MS) {
            if (broker.waitFor(POLL_MS, TimeUnit.MILLISECONDS) || waitedMs > TIMEOUT.toMillis()) {
                throw new IOException("The broker to be trained did not start.");
            }
        }
        return Files.readString(readyFile);
    }

    private static String field(String ready, String name) throws IOException {
        Matcher value = Pattern.compile('"' + name + "\":\"([^\"]+)\"").matcher(ready);
        if (!value.find()) {
            throw new IOException("The ready file of the broker to be trained has no " + name + ".");
        }
        return value.group(1);
    }

    private static int awaitEnd(Process process) throws InterruptedException {
        if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
        }
        return process.waitFor();
    }

    private static void awaitExit(Process process, int expected) throws IOException, InterruptedException {
        if (awaitEnd(process) != expected) {
            throw new IOException("A JVM of the training exited with " + process.exitValue() + ".");
        }
    }
}
