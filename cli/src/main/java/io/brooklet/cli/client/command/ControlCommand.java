package io.brooklet.cli.client.command;

import io.brooklet.cli.client.ControlClient;
import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.JsonWriter;
import io.brooklet.cli.text.StandardStreams;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The base class of the commands that use a running Brooklet's test controls: their common options, and the call. */
abstract class ControlCommand extends PrintingCommand {
    static final String NEEDS_CONTROLS = "The broker must have been started with --test-controls.";

    private static final int LAST = 100;

    @Option(names = "--json", order = LAST, description = "Print the result as a JSON object.")
    boolean json;

    @Option(
            names = "--url",
            order = LAST + 1,
            paramLabel = "URL",
            description =
                    "The console's address, as the broker printed it (default: " + RegistryPayloads.DEFAULT_URL + ").")
    String url = RegistryPayloads.DEFAULT_URL;

    @Option(
            names = "--token",
            order = LAST + 2,
            paramLabel = "TOKEN",
            description = "That port's token, if it has one (default: the variable BROOKLET_HTTP_TOKEN).")
    @Nullable
    String token = System.getenv("BROOKLET_HTTP_TOKEN");

    @Option(
            names = "--timeout",
            order = LAST + 3,
            paramLabel = "SECONDS",
            description = "How long to wait for the broker to finish (default: 300).")
    int timeoutSeconds = 300;

    @Option(
            names = {"-h", "--help"},
            order = LAST + 4,
            usageHelp = true,
            description = "Print this and exit.")
    boolean help;

    ControlCommand(StandardStreams streams) {
        super(streams);
    }

    abstract void run();

    /** The options with which a broker serves this command. */
    String startOptions() {
        return "--test-controls";
    }

    @Override
    public final Integer call() {
        return attempt(this::run);
    }

    @Override
    final boolean printsJson() {
        return json;
    }

    /** Leaves out the fields that are null or false, for which the broker has the same defaults. */
    final Fields post(String control, Fields request) {
        var given = new Fields().withAll(request);
        given.values().values().removeIf(value -> value == null || value.equals(false));
        return send(control, JsonWriter.toJson(given));
    }

    final Fields get(String control) {
        return send(control, null);
    }

    private Fields send(String control, @Nullable String body) {
        var client = new ControlClient(
                url,
                token == null || token.isEmpty() ? null : token,
                ClientOptions.timeoutOf(timeoutSeconds),
                startOptions());
        return fieldsOf(client.call(control, body));
    }

    /** It keeps the broker's order in a list's objects, where {@link Fields#with} would sort a map. */
    private static Fields fieldsOf(Map<?, ?> object) {
        var fields = new Fields();
        object.forEach((name, value) -> fields.with(
                name.toString(),
                value instanceof List<?> items
                        ? items.stream()
                                .map(item -> item instanceof Map<?, ?> inner ? fieldsOf(inner) : item)
                                .toList()
                        : value));
        return fields;
    }
}
