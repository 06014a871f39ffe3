package io.brooklet.cli.client.script;

import io.brooklet.cli.client.Connection;
import io.brooklet.cli.client.Position;
import io.brooklet.cli.client.Reading;
import io.brooklet.cli.client.RecordReader;
import io.brooklet.cli.client.RecordSender;
import io.brooklet.cli.client.command.Interruption;
import io.brooklet.cli.text.Streams;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kafka-console-consumer}. Without {@code --group} it joins none, where Kafka's leaves an empty one behind. */
@Command(name = "kafka-console-consumer", description = "Prints a topic's records, as Kafka's script does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ConsumerScript extends Script {
    private static final Duration TIME_TO_COMMIT = Duration.ofSeconds(5);

    @Option(names = "--topic", required = true, paramLabel = "NAME")
    String topic;

    @Option(names = "--from-beginning")
    boolean fromBeginning;

    @Option(names = "--max-messages", paramLabel = "N")
    long maxRecords = -1;

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "Stop when no record has come for this long.")
    long timeoutMs = -1;

    @Option(names = "--group", paramLabel = "GROUP")
    @Nullable
    String group;

    @Option(names = "--partition", paramLabel = "P")
    @Nullable
    Integer partition;

    @Option(names = "--offset", paramLabel = "OFFSET", description = "A number, earliest or latest.")
    @Nullable
    String offset;

    @Option(names = "--isolation-level", paramLabel = "LEVEL")
    String isolation = "read_uncommitted";

    @Option(
            names = {"--property", "--formatter-property"},
            paramLabel = "KEY=VALUE",
            description = "print.key, key.separator and the like.")
    Map<String, String> formatterProperties = new HashMap<>();

    public ConsumerScript(Streams streams) {
        super(streams);
    }

    @Override
    void run() {
        var sink = new ConsoleSink(output, formatterProperties);
        var reading = new Reading(
                topic,
                partition == null ? Set.of() : Set.of(partition),
                start(),
                group,
                null,
                maxRecords < 0 ? Long.MAX_VALUE : maxRecords,
                false);
        try (var interruption = new Interruption(TIME_TO_COMMIT);
                Connection connection = connect(Map.of(
                        "client.id",
                        "console-consumer",
                        "isolation.level",
                        isolation,
                        "auto.offset.reset",
                        "latest"))) {
            RecordSender.createOnFirstUse(connection, topic);
            try (var reader = new RecordReader(connection, reading, sink)) {
                interruption.defer();
                sink.restartClock();
                reader.read(() -> interruption.hasCome()
                        || streams.readerLeft().getAsBoolean()
                        || (timeoutMs >= 0 && sink.quietMs() > timeoutMs));
            }
            printAside("Processed a total of " + sink.count() + " messages");
        }
    }

    /** Null leaves it to {@code auto.offset.reset}. */
    private @Nullable Position start() {
        if (offset == null) {
            return fromBeginning ? Position.BEGINNING : null;
        }
        require(
                partition != null && !fromBeginning,
                "--offset needs --partition, and does not go with --from-beginning.");
        require(offset.matches("earliest|latest|\\d{1,18}"), "--offset must be a number, earliest or latest.");
        return switch (offset) {
            case "earliest" -> Position.BEGINNING;
            case "latest" -> Position.END;
            default -> new Position.Offset(Long.parseLong(offset));
        };
    }
}
