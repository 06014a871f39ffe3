package io.brooklet.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.PartitionedRecord;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record to write, or one that is stored. It is immutable. Text is UTF-8, and a null value is a tombstone. */
public final class KafkaRecord {
    private static final int NONE = -1;

    private final int partition;
    private final LogRecord record;

    private KafkaRecord(int partition, LogRecord record) {
        this.partition = partition;
        this.record = record;
    }

    /** It goes to the partition that Kafka's Java producer would choose for its key, or to the first if it has none. */
    public static KafkaRecord of(@Nullable String key, @Nullable String value) {
        return ofBytes(key == null ? null : key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8));
    }

    /** Like {@link #of}. The arrays are copied. */
    public static KafkaRecord ofBytes(byte @Nullable [] key, byte @Nullable [] value) {
        return new KafkaRecord(
                PartitionedRecord.ANY_PARTITION, new LogRecord(NONE, NONE, copyOf(key), copyOf(value), List.of()));
    }

    public KafkaRecord withPartition(int index) {
        if (index < 0) {
            throw new IllegalArgumentException("There is no partition " + index + ".");
        }
        return new KafkaRecord(index, record);
    }

    /** Without one it gets the time at which it is written. */
    public KafkaRecord withTimestamp(long epochMs) {
        if (epochMs < 0) {
            throw new IllegalArgumentException("A timestamp cannot be negative, as " + epochMs + " is.");
        }
        return new KafkaRecord(
                partition, new LogRecord(record.offset(), epochMs, record.key(), record.value(), record.headers()));
    }

    public KafkaRecord withHeader(String name, String value) {
        return withHeaderBytes(name, value.getBytes(UTF_8));
    }

    public KafkaRecord withHeaderBytes(String name, byte @Nullable [] value) {
        var headers = new ArrayList<>(record.headers());
        headers.add(new LogRecord.Header(requireNonNull(name, "name"), copyOf(value)));
        return new KafkaRecord(
                partition, new LogRecord(record.offset(), record.timestampMs(), record.key(), record.value(), headers));
    }

    public @Nullable String key() {
        return textOf(record.key());
    }

    public @Nullable String value() {
        return textOf(record.value());
    }

    public byte @Nullable [] keyBytes() {
        return arrayOf(record.key());
    }

    public byte @Nullable [] valueBytes() {
        return arrayOf(record.value());
    }

    /** In order. A name comes as often as the record has it. */
    public List<String> headerNames() {
        return record.headers().stream().map(LogRecord.Header::key).toList();
    }

    /** The value of the last header with that name, or null if there is none. */
    public @Nullable String header(String name) {
        return textOf(lastHeader(name));
    }

    public byte @Nullable [] headerBytes(String name) {
        return arrayOf(lastHeader(name));
    }

    /** Like the offset and the timestamp, it is -1 until it has been given or the record is stored. */
    public int partition() {
        return partition;
    }

    public long offset() {
        return record.offset();
    }

    /** In milliseconds since the Unix epoch. */
    public long timestamp() {
        return record.timestampMs();
    }

    /** Compares the key, value, headers, timestamp, partition and offset. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KafkaRecord that && partition == that.partition && record.equals(that.record);
    }

    @Override
    public int hashCode() {
        return 31 * partition + record.hashCode();
    }

    @Override
    public String toString() {
        return key() + "=" + value()
                + (offset() == NONE ? "" : " (partition " + partition + ", offset " + offset() + ")");
    }

    PartitionedRecord toPartitionedRecord() {
        return new PartitionedRecord(partition, record);
    }

    static List<KafkaRecord> all(List<PartitionedRecord> stored) {
        return stored.stream()
                .map(each -> new KafkaRecord(each.partition(), each.record()))
                .toList();
    }

    private @Nullable Bytes lastHeader(String name) {
        Bytes value = null;
        for (LogRecord.Header header : record.headers()) {
            value = header.key().equals(name) ? header.value() : value;
        }
        return value;
    }

    private static @Nullable Bytes copyOf(byte @Nullable [] array) {
        return array == null ? null : Bytes.copyOf(ByteBuffer.wrap(array));
    }

    private static byte @Nullable [] arrayOf(@Nullable Bytes bytes) {
        return bytes == null ? null : bytes.toArray();
    }

    private static @Nullable String textOf(@Nullable Bytes bytes) {
        return bytes == null ? null : new String(bytes.toArray(), UTF_8);
    }
}
