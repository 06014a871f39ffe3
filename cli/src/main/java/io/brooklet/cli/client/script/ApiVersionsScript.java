package io.brooklet.cli.client.script;

import io.brooklet.cli.client.BrokerQueries;
import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.text.StandardStreams;
import picocli.CommandLine.Command;

/** The replacement for {@code kafka-broker-api-versions.sh}. */
@Command(
        name = "kafka-broker-api-versions",
        description = "Prints the versions of each API that each broker serves, as Kafka's script does.")
public final class ApiVersionsScript extends KafkaScript {
    public ApiVersionsScript(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        try (ClusterConnection connection = connect(settings())) {
            new BrokerQueries(connection)
                    .apiVersions()
                    .forEach((node, versions) ->
                            (node + " -> " + versions.toString(true)).lines().forEach(this::print));
        }
    }
}
