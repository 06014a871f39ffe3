package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.client.ClientConfigFile;
import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.client.RecordSender;
import io.brooklet.cli.client.command.BadInputException;
import io.brooklet.cli.client.command.LineReader;
import io.brooklet.cli.text.StandardStreams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The replacement for {@code kafka-console-producer.sh}. */
@Command(
        name = "kafka-console-producer",
        description = "Sends each line of standard input as a record, as Kafka's script does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ProducerScript extends KafkaScript {
    private static final String LINE_READER = "org.apache.kafka.tools.LineMessageReader";

    @Option(names = "--topic", required = true, paramLabel = "NAME")
    String topic;

    @Option(
            names = {"--property", "--reader-property"},
            paramLabel = "KEY=VALUE",
            description = "parse.key, key.separator, parse.headers, headers.delimiter, headers.separator,"
                    + " headers.key.separator, null.marker or ignore.error.")
    List<String> readerProperties = new ArrayList<>();

    @Option(names = "--reader-config", paramLabel = "FILE", description = "A properties file of those.")
    @Nullable
    Path readerFile;

    @Option(names = "--line-reader", paramLabel = "CLASS", description = "Only Kafka's LineMessageReader.")
    String reader = LINE_READER;

    @Mixin
    ProducerOptions options = new ProducerOptions();

    @Option(names = "--sync", description = "Wait for each record's acknowledgement.")
    boolean sync;

    public ProducerScript(StandardStreams streams) {
        super(streams);
    }

    @Override
    void run() {
        require(reader.equals(LINE_READER), "--line-reader can only be " + LINE_READER + ": no other class is here.");
        var parser = new LineParser(
                topic, new ScriptProperties(properties(ClientConfigFile.read(readerFile), readerProperties), output));
        Map<String, String> settings = settings();
        settings.putIfAbsent("client.id", "console-producer");
        settings.putIfAbsent("max.block.ms", "60000");
        settings.putAll(options.settings());
        if (settings.getOrDefault("acks", "").strip().equals("0")) {
            output.notice("Sending with acks=1, since acks=0 would hide a record that the broker refuses.");
        }
        try (ClusterConnection connection = connect(settings, requireNonNullElse(options.maxBlockMs, Long.MAX_VALUE));
                var sender = new RecordSender(connection, parser.topic(), ack -> {})) {
            var lines = new LineReader(streams.in(), RecordSender.MAX_RECORD_BYTES, LineReader.Ending.ANY, () -> {
                sender.awaitAcks();
                prompt();
            });
            long number = 1;
            try {
                for (byte[] line = lines.next(); line != null; number++, line = lines.next()) {
                    try {
                        sender.send(number, parser.parse(line));
                    } catch (BadInputException e) {
                        e.rethrowUnlessBlank(line);
                    }
                    if (sync) {
                        sender.awaitAcks();
                    }
                }
            } catch (BadInputException | IOException e) {
                sender.awaitAcks();
                throw new ClientFailure(
                        ClientFailure.Kind.FAILED,
                        "Line " + number + " cannot be sent (" + e.getMessage()
                                + "): correct it, and send from there on. Records stored: " + sender.stored() + ".");
            }
            sender.awaitAcks();
        }
    }

    private void prompt() {
        if (streams.source() == StandardStreams.Kind.TERMINAL) {
            output.bytes(new byte[] {'>'});
            output.flush();
        }
    }
}
