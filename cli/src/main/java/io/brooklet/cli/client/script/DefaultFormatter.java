package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.text.Output;
import io.brooklet.wire.Printable;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** The console consumer's default formatter: prints the fields that the {@code print.*} properties select. */
final class DefaultFormatter implements RecordFormatter {
    private final Output output;
    private final List<Field> fields = new ArrayList<>();
    private final byte[] fieldSeparator;
    private final byte[] headerSeparator;
    private final byte[] lineSeparator;
    private final byte[] nullLiteral;

    private interface Field {
        byte[] of(ConsumerRecord<byte[], byte[]> record);
    }

    DefaultFormatter(Output output, ScriptProperties format) {
        this.output = output;
        fieldSeparator = format.text("key.separator", "\t").getBytes(UTF_8);
        headerSeparator = format.text("headers.separator", ",").getBytes(UTF_8);
        lineSeparator = format.text("line.separator", "\n").getBytes(UTF_8);
        nullLiteral = format.text("null.literal", "null").getBytes(UTF_8);
        Deserializer<?> headers = deserializer(format, "headers");
        Deserializer<?> keys = deserializer(format, "key");
        Deserializer<?> values = deserializer(format, "value");

        var all = new LinkedHashMap<String, Field>();
        all.put("print.timestamp", record -> text(timestampOf(record)));
        all.put("print.partition", record -> text("Partition:" + record.partition()));
        all.put("print.offset", record -> text("Offset:" + record.offset()));
        // Kafka's console consumer hands its formatter neither of these, whatever the broker sent.
        all.put("print.delivery", record -> text("Delivery:NOT_PRESENT"));
        all.put("print.epoch", record -> text("Epoch:NOT_PRESENT"));
        all.put("print.headers", record -> headersOf(record, headers));
        all.put("print.key", record -> contents(record, record.key(), keys));
        all.put("print.value", record -> contents(record, record.value(), values));
        all.forEach((name, field) -> {
            if (format.flag(name, name.equals("print.value"))) {
                fields.add(field);
            }
        });
    }

    @Override
    public void print(ConsumerRecord<byte[], byte[]> record) {
        List<byte[]> cells = fields.stream().map(field -> field.of(record)).toList();
        for (int i = 0; i < cells.size(); i++) {
            output.contents(cells.get(i));
            output.bytes(i < cells.size() - 1 ? fieldSeparator : lineSeparator);
        }
    }

    private byte[] headersOf(ConsumerRecord<byte[], byte[]> record, @Nullable Deserializer<?> deserializer) {
        var all = new ByteArrayOutputStream();
        for (Header header : record.headers()) {
            if (all.size() > 0) {
                all.writeBytes(headerSeparator);
            }
            all.writeBytes(text(header.key() + ":"));
            all.writeBytes(contents(record, header.value(), deserializer));
        }
        return all.size() == 0 ? text("NO_HEADERS") : all.toByteArray();
    }

    /** Kafka deserializes the null literal too, and so shows a tombstone as the integer 1853189228. This does not. */
    private byte[] contents(
            ConsumerRecord<byte[], byte[]> record, byte @Nullable [] bytes, @Nullable Deserializer<?> deserializer) {
        if (bytes == null || deserializer == null) {
            return requireNonNullElse(bytes, nullLiteral);
        }
        Object value = deserializer.deserialize(record.topic(), record.headers(), bytes);
        return value instanceof byte[] raw ? raw : text(String.valueOf(value));
    }

    private static @Nullable Deserializer<?> deserializer(ScriptProperties format, String part) {
        String name = format.text(part + ".deserializer", "").strip();
        if (name.isEmpty()) {
            return null;
        }
        try {
            Deserializer<?> deserializer = Class.forName(name)
                    .asSubclass(Deserializer.class)
                    .getConstructor()
                    .newInstance();
            deserializer.configure(format.under(part + ".deserializer."), part.equals("key"));
            return deserializer;
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw ClientFailure.badUsage("There is no deserializer " + Printable.of(name)
                    + " here: choose one from org.apache.kafka.common.serialization.");
        }
    }

    private static String timestampOf(ConsumerRecord<?, ?> record) {
        return record.timestampType() == TimestampType.NO_TIMESTAMP_TYPE
                ? "NO_TIMESTAMP"
                : record.timestampType() + ":" + record.timestamp();
    }

    private static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }
}
