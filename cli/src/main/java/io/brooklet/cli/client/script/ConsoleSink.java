package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.client.RecordSink;
import io.brooklet.cli.text.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Prints records in the layout of Kafka's console consumer. */
final class ConsoleSink implements RecordSink {
    private static final List<String> PROPERTIES = List.of(
            "print.timestamp",
            "print.partition",
            "print.offset",
            "print.headers",
            "print.key",
            "print.value",
            "key.separator",
            "line.separator",
            "headers.separator",
            "null.literal",
            "key.deserializer",
            "value.deserializer");

    private final Output output;
    private final Format format;
    private long count;
    private long lastNanos;

    ConsoleSink(Output output, Map<String, String> properties) {
        this.output = output;
        format = Format.of(properties, PROPERTIES);
        for (String name : List.of("key.deserializer", "value.deserializer")) {
            Script.require(
                    format.text(name, ".StringDeserializer").endsWith(".StringDeserializer"),
                    name + " can only be Kafka's StringDeserializer.");
        }
    }

    long count() {
        return count;
    }

    void restartClock() {
        lastNanos = System.nanoTime();
    }

    long quietMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastNanos);
    }

    @Override
    public void accept(ConsumerRecord<byte[], byte[]> record) {
        var fields = new LinkedHashMap<String, Runnable>();
        fields.put("print.timestamp", () -> text(record.timestampType() + ":" + record.timestamp()));
        fields.put("print.partition", () -> text("Partition:" + record.partition()));
        fields.put("print.offset", () -> text("Offset:" + record.offset()));
        fields.put("print.headers", () -> headers(record.headers().toArray()));
        fields.put("print.key", () -> contents(record.key()));
        fields.put("print.value", () -> contents(record.value()));
        String gap = "";
        for (Map.Entry<String, Runnable> field : fields.entrySet()) {
            if (format.flag(field.getKey(), field.getKey().equals("print.value"))) {
                text(gap);
                field.getValue().run();
                gap = format.text("key.separator", "\t");
            }
        }
        text(format.text("line.separator", "\n"));
        count++;
        restartClock();
    }

    @Override
    public void flush() {
        output.flush();
    }

    @Override
    public void remark(String sentence) {
        output.remark(sentence);
    }

    private void headers(Header[] headers) {
        text(headers.length == 0 ? "NO_HEADERS" : "");
        for (int i = 0; i < headers.length; i++) {
            text(i == 0 ? "" : format.text("headers.separator", ","));
            contents((headers[i].key() + ":").getBytes(UTF_8));
            contents(headers[i].value());
        }
    }

    private void contents(byte @Nullable [] bytes) {
        output.contents(
                bytes != null ? bytes : format.text("null.literal", "null").getBytes(UTF_8));
    }

    private void text(String text) {
        output.bytes(text.getBytes(UTF_8));
    }
}
