package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.Connection;
import io.brooklet.cli.client.RecordSender;
import io.brooklet.cli.client.command.BadInput;
import io.brooklet.cli.client.command.Lines;
import io.brooklet.cli.text.Streams;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kafka-console-producer}. */
@Command(
        name = "kafka-console-producer",
        description = "Sends each line of standard input as a record, as Kafka's script does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ProducerScript extends Script {
    private static final List<String> PROPERTIES = List.of("parse.key", "key.separator", "null.marker", "ignore.error");

    @Option(names = "--topic", required = true, paramLabel = "NAME")
    String topic;

    @Option(
            names = {"--property", "--reader-property"},
            paramLabel = "KEY=VALUE",
            description = "parse.key, key.separator, null.marker or ignore.error.")
    Map<String, String> readerProperties = new HashMap<>();

    @Option(names = "--request-required-acks", paramLabel = "ACKS")
    String acks = "-1";

    @Option(names = "--compression-codec", arity = "0..1", fallbackValue = "gzip", paramLabel = "CODEC")
    String codec = "none";

    @Option(names = "--sync", description = "Wait for each record's acknowledgement.")
    boolean sync;

    public ProducerScript(Streams streams) {
        super(streams);
    }

    @Override
    void run() {
        Format format = Format.of(readerProperties, PROPERTIES);
        try (Connection connection =
                        connect(Map.of("client.id", "console-producer", "acks", acks, "compression.type", codec));
                var sender = new RecordSender(connection, topic, receipt -> {})) {
            var lines = new Lines(streams.in(), RecordSender.MAX_RECORD_BYTES, () -> {
                sender.settle();
                prompt();
            });
            long number = 1;
            try {
                for (byte[] line = lines.next(); line != null; number++, line = lines.next()) {
                    sender.send(number, recordOf(new String(line, UTF_8).replaceFirst("\r\\z", ""), format));
                    if (sync) {
                        sender.settle();
                    }
                }
            } catch (BadInput | IOException e) {
                throw new ClientFailure(
                        ClientFailure.Kind.FAILED,
                        "Line " + number + " cannot be sent (" + e.getMessage()
                                + "): correct it, and send from there on.");
            } finally {
                sender.settle();
            }
        }
    }

    private void prompt() {
        if (streams.source() == Streams.Kind.TERMINAL) {
            output.bytes(new byte[] {'>'});
            output.flush();
        }
    }

    private ProducerRecord<byte[], byte[]> recordOf(String line, Format format) throws BadInput {
        boolean keyed = format.flag("parse.key", false);
        String separator = format.text("key.separator", "\t");
        int at = keyed ? line.indexOf(separator) : -1;
        if (at >= 0) {
            return new ProducerRecord<>(
                    topic,
                    bytesOf(line.substring(0, at), format),
                    bytesOf(line.substring(at + separator.length()), format));
        }
        if (keyed && !format.flag("ignore.error", false)) {
            throw new BadInput("it has no key separator");
        }
        return new ProducerRecord<>(topic, bytesOf(line, format));
    }

    private static byte @Nullable [] bytesOf(String text, Format format) {
        return text.equals(format.properties().get("null.marker")) ? null : text.getBytes(UTF_8);
    }
}
