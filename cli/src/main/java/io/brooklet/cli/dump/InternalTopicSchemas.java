package io.brooklet.cli.dump;

import io.brooklet.cli.text.Fields;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentValue;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataValue;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMetadataValue;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMemberValue;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMetadataValue;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.GroupMetadataValue;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import io.brooklet.wire.stored.ShareGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.ShareGroupCurrentMemberAssignmentValue;
import io.brooklet.wire.stored.ShareGroupMemberMetadataKey;
import io.brooklet.wire.stored.ShareGroupMemberMetadataValue;
import io.brooklet.wire.stored.ShareGroupMetadataKey;
import io.brooklet.wire.stored.ShareGroupMetadataValue;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMemberValue;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMetadataValue;
import io.brooklet.wire.stored.ShareSnapshotKey;
import io.brooklet.wire.stored.ShareSnapshotValue;
import io.brooklet.wire.stored.ShareUpdateKey;
import io.brooklet.wire.stored.ShareUpdateValue;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentValue;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataKey;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import io.brooklet.wire.stored.StreamsGroupMetadataKey;
import io.brooklet.wire.stored.StreamsGroupMetadataValue;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMemberValue;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMetadataValue;
import io.brooklet.wire.stored.StreamsGroupTopologyKey;
import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import java.util.List;

/** The record types of one internal topic, such as {@code __consumer_offsets}, with their decoders. */
public record InternalTopicSchemas(List<Layout> layouts) {
    /** The key version of an offset commit before Kafka 0.9. Its fields are the same. */
    public static final short FIRST_OFFSET_KEY = 0;

    public static final InternalTopicSchemas OFFSETS = new InternalTopicSchemas(List.of(
            new Layout(
                    FIRST_OFFSET_KEY, OffsetCommitKey::read, OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read),
            new Layout(
                    OffsetCommitKey.KEY,
                    OffsetCommitKey::read,
                    OffsetCommitValue.NEWEST_VERSION,
                    OffsetCommitValue::read),
            new Layout(
                    GroupMetadataKey.KEY,
                    GroupMetadataKey::read,
                    GroupMetadataValue.NEWEST_VERSION,
                    GroupMetadataValue::read),
            new Layout(
                    ConsumerGroupMetadataKey.KEY, ConsumerGroupMetadataKey::read, 0, ConsumerGroupMetadataValue::read),
            new Layout(
                    ConsumerGroupMemberMetadataKey.KEY,
                    ConsumerGroupMemberMetadataKey::read,
                    0,
                    ConsumerGroupMemberMetadataValue::read),
            new Layout(
                    ConsumerGroupTargetAssignmentMetadataKey.KEY,
                    ConsumerGroupTargetAssignmentMetadataKey::read,
                    0,
                    ConsumerGroupTargetAssignmentMetadataValue::read),
            new Layout(
                    ConsumerGroupTargetAssignmentMemberKey.KEY,
                    ConsumerGroupTargetAssignmentMemberKey::read,
                    0,
                    ConsumerGroupTargetAssignmentMemberValue::read),
            new Layout(
                    ConsumerGroupCurrentMemberAssignmentKey.KEY,
                    ConsumerGroupCurrentMemberAssignmentKey::read,
                    0,
                    ConsumerGroupCurrentMemberAssignmentValue::read),
            new Layout(StreamsGroupMetadataKey.KEY, StreamsGroupMetadataKey::read, 0, StreamsGroupMetadataValue::read),
            new Layout(
                    StreamsGroupMemberMetadataKey.KEY,
                    StreamsGroupMemberMetadataKey::read,
                    0,
                    StreamsGroupMemberMetadataValue::read),
            new Layout(
                    StreamsGroupTargetAssignmentMetadataKey.KEY,
                    StreamsGroupTargetAssignmentMetadataKey::read,
                    0,
                    StreamsGroupTargetAssignmentMetadataValue::read),
            new Layout(
                    StreamsGroupTargetAssignmentMemberKey.KEY,
                    StreamsGroupTargetAssignmentMemberKey::read,
                    0,
                    StreamsGroupTargetAssignmentMemberValue::read),
            new Layout(
                    StreamsGroupCurrentMemberAssignmentKey.KEY,
                    StreamsGroupCurrentMemberAssignmentKey::read,
                    0,
                    StreamsGroupCurrentMemberAssignmentValue::read),
            new Layout(ShareGroupMetadataKey.KEY, ShareGroupMetadataKey::read, 0, ShareGroupMetadataValue::read),
            new Layout(
                    ShareGroupMemberMetadataKey.KEY,
                    ShareGroupMemberMetadataKey::read,
                    0,
                    ShareGroupMemberMetadataValue::read),
            new Layout(
                    ShareGroupTargetAssignmentMetadataKey.KEY,
                    ShareGroupTargetAssignmentMetadataKey::read,
                    0,
                    ShareGroupTargetAssignmentMetadataValue::read),
            new Layout(
                    ShareGroupTargetAssignmentMemberKey.KEY,
                    ShareGroupTargetAssignmentMemberKey::read,
                    0,
                    ShareGroupTargetAssignmentMemberValue::read),
            new Layout(
                    ShareGroupCurrentMemberAssignmentKey.KEY,
                    ShareGroupCurrentMemberAssignmentKey::read,
                    0,
                    ShareGroupCurrentMemberAssignmentValue::read),
            new Layout(
                    StreamsGroupTopologyKey.KEY, StreamsGroupTopologyKey::read, 0, StreamsGroupTopologyValue::read)));
    public static final InternalTopicSchemas TRANSACTIONS = new InternalTopicSchemas(List.of(new Layout(
            TransactionLogKey.KEY,
            TransactionLogKey::read,
            TransactionLogValue.NEWEST_VERSION,
            TransactionLogValue::read)));
    public static final InternalTopicSchemas SHARES = new InternalTopicSchemas(List.of(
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

    /** The key and value decoders for one record type. */
    public record Layout(short type, StoredRecord.Decoder<?> keys, int newestVersion, StoredRecord.Decoder<?> values) {}

    /** Names the layout after its key class, less "Key". Throws {@link MalformedException} for an unknown type. */
    public Fields decode(StoredRecord record) {
        Layout layout = layouts.stream()
                .filter(each -> each.type == record.type())
                .findAny()
                .orElseThrow(record::unknownType);
        Object key = record.readKey(layout.keys);
        return new Fields()
                .with("layout", key.getClass().getSimpleName().replaceFirst("Key$", ""))
                .with("key", key)
                .with("payload", record.readValue((short) layout.newestVersion, layout.values));
    }
}
