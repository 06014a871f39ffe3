package io.brooklet.cli.client.script;

import static io.brooklet.cli.dump.InternalTopicSchemas.FIRST_OFFSET_KEY;
import static io.brooklet.cli.dump.InternalTopicSchemas.OFFSETS;
import static io.brooklet.cli.dump.InternalTopicSchemas.SHARES;
import static io.brooklet.cli.dump.InternalTopicSchemas.TRANSACTIONS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.cli.dump.InternalTopicSchemas;
import io.brooklet.cli.text.Fields;
import io.brooklet.cli.text.JsonWriter;
import io.brooklet.cli.text.Output;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.coordinator.transaction.TransactionState;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.ShareSnapshotKey;
import io.brooklet.wire.stored.ShareUpdateKey;
import io.brooklet.wire.stored.TransactionLogKey;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The console consumer's JSON formatters for internal topics. Like Kafka's, they print no record separator. */
record InternalTopicFormatter(Output output, InternalTopicSchemas schemas, Set<Short> types)
        implements RecordFormatter {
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

    /** Takes the class name of Kafka's formatter without {@code org.apache.kafka.tools.consumer}. Null if unknown. */
    static @Nullable InternalTopicFormatter named(String name, Output output) {
        return switch (name) {
            case "OffsetsMessageFormatter" ->
                new InternalTopicFormatter(output, OFFSETS, Set.of(FIRST_OFFSET_KEY, OffsetCommitKey.KEY));
            case "GroupMetadataMessageFormatter" ->
                new InternalTopicFormatter(output, OFFSETS, Set.of(GroupMetadataKey.KEY));
            case "TransactionLogMessageFormatter" ->
                new InternalTopicFormatter(output, TRANSACTIONS, Set.of(TransactionLogKey.KEY));
            case "group.share.ShareGroupStateMessageFormatter" ->
                new InternalTopicFormatter(output, SHARES, Set.of(ShareSnapshotKey.KEY, ShareUpdateKey.KEY));
            default -> null;
        };
    }

    @Override
    public void print(ConsumerRecord<byte[], byte[]> record) {
        if (record.key() == null) {
            return;
        }
        byte[] value = record.value();
        var stored = new StoredRecord(bytesOf(record.key()), value == null ? null : bytesOf(value));
        if (types.contains(stored.type())) {
            Map<String, @Nullable Object> decoded = schemas.decode(stored).values();
            Fields whole = new Fields()
                    .with("key", part("type", stored.type(), decoded.get("key")))
                    .with(
                            "value",
                            value == null
                                    ? null
                                    : part("version", ByteBuffer.wrap(value).getShort(), decoded.get("payload")));
            output.bytes(JsonWriter.toJson(whole).getBytes(UTF_8));
        }
    }

    private static Fields part(String name, short number, @Nullable Object data) {
        return new Fields().with(name, number).with("data", inKafkaFormat(data));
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
