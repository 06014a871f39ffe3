package io.brooklet.cli.client.script;

import io.brooklet.cli.client.Brokers;
import io.brooklet.cli.client.Connection;
import io.brooklet.cli.text.Streams;
import picocli.CommandLine.Command;

/** {@code kafka-broker-api-versions}. */
@Command(
        name = "kafka-broker-api-versions",
        description = "Prints the versions of each API that each broker serves, as Kafka's script does.")
public final class ApiVersionsScript extends Script {
    public ApiVersionsScript(Streams streams) {
        super(streams);
    }

    @Override
    void run() {
        try (Connection connection = connect(settings())) {
            new Brokers(connection)
                    .apiVersions()
                    .forEach((node, versions) ->
                            (node + " -> " + versions.toString(true)).lines().forEach(this::print));
        }
    }
}
