package io.brooklet.cli.client.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A mutable record that {@code brooklet produce} fills from an input line and its options. */
final class InputRecord {
    byte @Nullable [] key;
    byte @Nullable [] value;

    @Nullable
    Integer partition;

    @Nullable
    Long timestamp;

    final List<Header> headers = new ArrayList<>();

    static InputRecord of(byte[] value) {
        var parsed = new InputRecord();
        parsed.value = value;
        return parsed;
    }

    /** Splits the line at the first separator. */
    static InputRecord keyed(byte[] line, String separator) throws BadInputException {
        byte[] separatorBytes = separator.getBytes(UTF_8);
        for (int at = 0; at + separatorBytes.length <= line.length; at++) {
            if (Arrays.equals(line, at, at + separatorBytes.length, separatorBytes, 0, separatorBytes.length)) {
                InputRecord parsed = of(Arrays.copyOfRange(line, at + separatorBytes.length, line.length));
                parsed.key = at == 0 ? null : Arrays.copyOf(line, at);
                return parsed;
            }
        }
        throw new BadInputException("it has no " + Printable.of(separator.replace("\t", "\\t")) + " after a key");
    }

    ProducerRecord<byte[], byte[]> to(String topic) {
        return new ProducerRecord<>(topic, partition, timestamp, key, value, headers);
    }
}
