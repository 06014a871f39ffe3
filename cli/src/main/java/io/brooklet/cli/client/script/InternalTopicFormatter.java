package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.JsonWriter;
import io.brooklet.cli.text.Output;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.coordinator.transaction.TransactionState;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.GroupMetadataValue;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import io.brooklet.wire.stored.ShareSnapshotKey;
import io.brooklet.wire.stored.ShareSnapshotValue;
import io.brooklet.wire.stored.ShareUpdateKey;
import io.brooklet.wire.stored.ShareUpdateValue;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The console consumer's JSON formatters for internal topics. Like Kafka's, they print no record separator. */
record InternalTopicFormatter(Output output, List<Layout> layouts) implements RecordFormatter {
    /** The key version of an offset commit before Kafka 0.9. Its fields are the same. */
    private static final short FIRST_OFFSET_KEY = 0;

    /** By the names of Kafka's formatters, without {@code org.apache.kafka.tools.consumer}. */
    static final Map<String, List<Layout>> LAYOUTS = Map.of(
            "OffsetsMessageFormatter",
            Stream.of(FIRST_OFFSET_KEY, OffsetCommitKey.KEY)
                    .map(type -> new Layout(
                            type, OffsetCommitKey::read, OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read))
                    .toList(),
            "GroupMetadataMessageFormatter",
            List.of(new Layout(
                    GroupMetadataKey.KEY,
                    GroupMetadataKey::read,
                    GroupMetadataValue.NEWEST_VERSION,
                    GroupMetadataValue::read)),
            "TransactionLogMessageFormatter",
            List.of(new Layout(
                    TransactionLogKey.KEY,
                    TransactionLogKey::read,
                    TransactionLogValue.NEWEST_VERSION,
                    TransactionLogValue::read)),
            "group.share.ShareGroupStateMessageFormatter",
            List.of(
                    new Layout(
                            ShareSnapshotKey.KEY,
                            ShareSnapshotKey::read,
                            ShareSnapshotValue.NEWEST_VERSION,
                            ShareSnapshotValue::read),
                    new Layout(
                            ShareUpdateKey.KEY,
                            ShareUpdateKey::read,
                            ShareUpdateValue.NEWEST_VERSION,
                            ShareUpdateValue::read)));

    /** Fields that are tagged or obsolete, which Kafka prints only when they have another value than this. */
    private static final Map<String, Object> UNSET = Map.of(
            "expireTimestamp",
            -1L,
            "topicId",
            Uuid.ZERO,
            "previousProducerId",
            -1L,
            "nextProducerId",
            -1L,
            "nextProducerEpoch",
            (short) -1,
            "clientTransactionVersion",
            (short) 0,
            "deliveryCompleteCount",
            -1);

    /** The key and value decoders for one record type. */
    record Layout(short type, StoredRecord.Decoder<?> keys, short newestVersion, StoredRecord.Decoder<?> values) {}

    @Override
    public void print(ConsumerRecord<byte[], byte[]> record) {
        if (record.key() == null) {
            return;
        }
        byte[] value = record.value();
        var stored = new StoredRecord(bytesOf(record.key()), value == null ? null : bytesOf(value));
        for (Layout layout : layouts) {
            if (layout.type() == stored.type()) {
                Fields key = part("type", layout.type(), stored.readKey(layout.keys()));
                Object data = stored.readValue(layout.newestVersion(), layout.values());
                Fields whole = new Fields()
                        .with("key", key)
                        .with(
                                "value",
                                data == null
                                        ? null
                                        : part("version", ByteBuffer.wrap(value).getShort(), data));
                output.bytes(JsonWriter.toJson(whole).getBytes(UTF_8));
            }
        }
    }

    private static Fields part(String name, short number, Object data) {
        return new Fields().with(name, number).with("data", inKafkaFormat(Fields.of(data)));
    }

    private static @Nullable Object inKafkaFormat(@Nullable Object value) {
        if (value instanceof Fields fields) {
            var kept = new Fields();
            fields.values().forEach((name, each) -> {
                if (name.equals("transactionStatus") && each instanceof Byte status) {
                    kept.with(name, TransactionState.of(status).title());
                } else if (each == null || !each.equals(UNSET.get(name))) {
                    kept.with(name, inKafkaFormat(each));
                }
            });
            return kept;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(InternalTopicFormatter::inKafkaFormat).toList();
        }
        return value instanceof Bytes bytes ? Base64.getEncoder().encodeToString(bytes.toArray()) : value;
    }

    private static Bytes bytesOf(byte[] bytes) {
        return Bytes.copyOf(ByteBuffer.wrap(bytes));
    }
}
