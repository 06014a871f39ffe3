package io.brooklet.compat.matrix;

import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs one of Kafka's tools as an operator would: over TLS, and logged in with SCRAM. */
record ToolRunner(BrokerFixture stage, String mainClass, Path folder) {
    private static final String LISTENER = "SASL_SSL";

    /** The lines of output, each run of spaces as one. The arguments are split at spaces, and follow the connection's. */
    List<String> run(String arguments, Object... values) throws Exception {
        return lines(command(connection() + " " + arguments.formatted(values)));
    }

    /** For a tool that takes the connection's arguments after the name of what to do. */
    List<String> runSubcommand(String name) throws Exception {
        return lines(command(name + " " + connection()));
    }

    List<String> runWithInput(String input, String arguments, Object... values) throws Exception {
        var command = new ArrayList<>(List.of("bash", "-c", "exec \"$@\" <\"$0\"", file(input)));
        command.addAll(command(connection() + " " + arguments.formatted(values)));
        return lines(command);
    }

    /** A file with this JSON, whose single quotes stand for double ones. */
    String json(String text, Object... values) throws IOException {
        return file(text.formatted(values).replace('\'', '"'));
    }

    private String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "input", ""), text)
                .toString();
    }

    private String connection() throws Exception {
        var settings = new StringBuilder();
        stage.broker
                .logIn(LISTENER, "SCRAM-SHA-512", SecuredBroker.ADMIN, SecuredBroker.passwordOf(SecuredBroker.ADMIN))
                .forEach((name, value) -> settings.append(name + "=" + value + "\n"));
        return "--bootstrap-server " + address() + " --command-config " + file(settings.toString());
    }

    String address() {
        return stage.broker.address(LISTENER);
    }

    private List<String> command(String arguments) throws IOException {
        return ClassPath.KAFKA.command(
                ClassPath.KAFKA.quickStartOptions(),
                "org.apache.kafka.tools." + mainClass,
                List.of(arguments.split(" ")));
    }

    private static List<String> lines(List<String> command) throws Exception {
        return ToolRun.of(command)
                .outputOrThrow()
                .lines()
                .map(line -> line.strip().replaceAll("\\s+", " "))
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
