package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNull;

import io.brooklet.cli.client.ClientConfigFile;
import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.client.ReadPosition;
import io.brooklet.cli.client.SubscriptionReader;
import io.brooklet.cli.client.command.ShutdownDelay;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.wire.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The replacement for {@code kafka-console-consumer.sh}. Unlike Kafka's, it creates no group unless given one. */
@Command(name = "kafka-console-consumer", description = "Prints a topic's records, as Kafka's script does.")
public final class ConsumerScript extends KafkaScript {
    private static final Duration TIME_TO_COMMIT = Duration.ofSeconds(5);
    private static final String FORMATTERS = "org.apache.kafka.tools.consumer.";

    @Option(names = "--topic", paramLabel = "NAME")
    @Nullable
    String topic;

    @Option(
            names = {"--include", "--whitelist"},
            paramLabel = "REGEX",
            description = "Read the topics that match.")
    @Nullable
    String include;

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
    @Nullable
    String isolation;

    @Option(
            names = {"--property", "--formatter-property"},
            paramLabel = "KEY=VALUE",
            description = "print.key, key.separator and the like.")
    List<String> formatterProperties = new ArrayList<>();

    @Option(names = "--formatter-config", paramLabel = "FILE", description = "A properties file of those.")
    @Nullable
    Path formatterFile;

    @Option(names = "--formatter", paramLabel = "CLASS", description = "One of Kafka's own formatters.")
    String formatter = FORMATTERS + "DefaultMessageFormatter";

    @Option(names = "--key-deserializer", paramLabel = "CLASS", description = "One that kafka-clients has.")
    String keyDeserializer = "";

    @Option(names = "--value-deserializer", paramLabel = "CLASS")
    String valueDeserializer = "";

    @Option(names = "--skip-message-on-error", description = "Go on after a record that cannot be deserialized.")
    boolean skipsErrors;

    @Option(names = "--enable-systest-events", description = "Print shutdown_complete at the end.")
    boolean printsEvents;

    public ConsumerScript(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        requireOneOf("--topic and --include", topic != null, include != null);
        require(partition == null || topic != null, "--partition needs --topic.");
        Pattern pattern = include == null ? null : pattern("--include", include);
        ReadPosition start = start();
        ConsoleSink sink = sink();
        try (var shutdown = new ShutdownDelay(TIME_TO_COMMIT);
                ClusterConnection connection =
                        connect(consumerSettings(), timeoutMs < 0 ? Long.MAX_VALUE : timeoutMs)) {
            try (var reader = new SubscriptionReader(connection, sink)) {
                if (pattern != null) {
                    reader.subscribe(pattern);
                } else if (partition != null) {
                    reader.assign(new TopicPartition(topic, partition), start);
                } else {
                    reader.subscribe(requireNonNull(topic));
                }
                shutdown.defer();
                sink.restartClock();
                reader.read(
                        maxRecords == -1 ? Long.MAX_VALUE : maxRecords,
                        () -> shutdown.isRequested()
                                || streams.pipeClosed().getAsBoolean()
                                || (timeoutMs >= 0 && sink.quietMs() > timeoutMs));
            }
            printError("Processed a total of " + sink.count() + " messages");
            if (printsEvents) {
                print("shutdown_complete");
                output.flush();
            }
        }
    }

    private ConsoleSink sink() {
        Map<String, String> properties = ClientConfigFile.read(formatterFile).toMap();
        if (!keyDeserializer.isEmpty()) {
            properties.put("key.deserializer", keyDeserializer);
        }
        if (!valueDeserializer.isEmpty()) {
            properties.put("value.deserializer", valueDeserializer);
        }
        properties.putAll(properties(ClientConfigFile.read(null), formatterProperties));
        var format = new ScriptProperties(properties, output);
        var sink = new ConsoleSink(output, formatterOf(format), skipsErrors);
        format.warnOfUnread();
        return sink;
    }

    private RecordFormatter formatterOf(ScriptProperties format) {
        String name = formatter.startsWith(FORMATTERS) ? formatter.substring(FORMATTERS.length()) : "";
        if (name.equals("DefaultMessageFormatter") || name.equals("LoggingMessageFormatter")) {
            return new DefaultFormatter(output, format);
        }
        if (name.equals("NoOpMessageFormatter")) {
            return record -> {};
        }
        RecordFormatter internal = InternalTopicFormatter.named(name, output);
        if (internal == null) {
            throw ClientFailure.badUsage(
                    "There is no formatter " + Printable.of(formatter) + " here: leave out --formatter."
                            + " brooklet dump-log --print-data-log decodes every record of the internal topics.");
        }
        return internal;
    }

    private Map<String, String> consumerSettings() {
        Map<String, String> settings = settings();
        settings.putIfAbsent("client.id", "console-consumer");
        if (isolation != null) {
            settings.put("isolation.level", isolation);
        }
        if (group != null) {
            require(!group.isBlank(), "--group cannot be empty.");
            imply(settings, "--group", "group.id", group);
        }
        if (fromBeginning) {
            imply(settings, "--from-beginning", "auto.offset.reset", "earliest");
        }
        require(
                partition == null || settings.getOrDefault("group.id", "").isEmpty(),
                "A group chooses its members' partitions: leave out the group or --partition.");
        return settings;
    }

    private static void imply(Map<String, String> settings, String option, String name, String value) {
        require(
                settings.computeIfAbsent(name, unused -> value).strip().equals(value.strip()),
                option + " and the setting " + name + " disagree: leave one out.");
    }

    /** The start position for {@code --partition}. */
    private ReadPosition start() {
        if (offset == null) {
            return fromBeginning ? ReadPosition.BEGINNING : ReadPosition.END;
        }
        require(
                partition != null && !fromBeginning,
                "--offset needs --partition, and does not go with --from-beginning.");
        require(offset.matches("(?i)earliest|latest|\\+?\\d{1,18}"), "--offset must be a number, earliest or latest.");
        return switch (offset.toLowerCase(Locale.ROOT)) {
            case "earliest" -> ReadPosition.BEGINNING;
            case "latest" -> ReadPosition.END;
            default -> new ReadPosition.Offset(Long.parseLong(offset));
        };
    }
}
