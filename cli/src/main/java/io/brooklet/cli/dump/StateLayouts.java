package io.brooklet.cli.dump;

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

/** The records of the internal topics. Each method throws {@link MalformedException} for one that it does not know. */
final class StateLayouts {
    /** Before Kafka 0.9, an offset's key had this type and the same layout. */
    private static final short FIRST_OFFSET_KEY = 0;

    private StateLayouts() {}

    static Fields ofOffsets(StoredRecord record) {
        return switch (record.type()) {
            case FIRST_OFFSET_KEY, OffsetCommitKey.KEY ->
                fields(record, OffsetCommitKey::read, OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read);
            case GroupMetadataKey.KEY ->
                fields(record, GroupMetadataKey::read, GroupMetadataValue.NEWEST_VERSION, GroupMetadataValue::read);
            case ConsumerGroupMetadataKey.KEY ->
                fields(
                        record,
                        ConsumerGroupMetadataKey::read,
                        ConsumerGroupMetadataValue.NEWEST_VERSION,
                        ConsumerGroupMetadataValue::read);
            case ConsumerGroupMemberMetadataKey.KEY ->
                fields(
                        record,
                        ConsumerGroupMemberMetadataKey::read,
                        ConsumerGroupMemberMetadataValue.NEWEST_VERSION,
                        ConsumerGroupMemberMetadataValue::read);
            case ConsumerGroupTargetAssignmentMetadataKey.KEY ->
                fields(
                        record,
                        ConsumerGroupTargetAssignmentMetadataKey::read,
                        ConsumerGroupTargetAssignmentMetadataValue.NEWEST_VERSION,
                        ConsumerGroupTargetAssignmentMetadataValue::read);
            case ConsumerGroupTargetAssignmentMemberKey.KEY ->
                fields(
                        record,
                        ConsumerGroupTargetAssignmentMemberKey::read,
                        ConsumerGroupTargetAssignmentMemberValue.NEWEST_VERSION,
                        ConsumerGroupTargetAssignmentMemberValue::read);
            case ConsumerGroupCurrentMemberAssignmentKey.KEY ->
                fields(
                        record,
                        ConsumerGroupCurrentMemberAssignmentKey::read,
                        ConsumerGroupCurrentMemberAssignmentValue.NEWEST_VERSION,
                        ConsumerGroupCurrentMemberAssignmentValue::read);
            case StreamsGroupMetadataKey.KEY ->
                fields(
                        record,
                        StreamsGroupMetadataKey::read,
                        StreamsGroupMetadataValue.NEWEST_VERSION,
                        StreamsGroupMetadataValue::read);
            case StreamsGroupMemberMetadataKey.KEY ->
                fields(
                        record,
                        StreamsGroupMemberMetadataKey::read,
                        StreamsGroupMemberMetadataValue.NEWEST_VERSION,
                        StreamsGroupMemberMetadataValue::read);
            case StreamsGroupTargetAssignmentMetadataKey.KEY ->
                fields(
                        record,
                        StreamsGroupTargetAssignmentMetadataKey::read,
                        StreamsGroupTargetAssignmentMetadataValue.NEWEST_VERSION,
                        StreamsGroupTargetAssignmentMetadataValue::read);
            case StreamsGroupTargetAssignmentMemberKey.KEY ->
                fields(
                        record,
                        StreamsGroupTargetAssignmentMemberKey::read,
                        StreamsGroupTargetAssignmentMemberValue.NEWEST_VERSION,
                        StreamsGroupTargetAssignmentMemberValue::read);
            case StreamsGroupCurrentMemberAssignmentKey.KEY ->
                fields(
                        record,
                        StreamsGroupCurrentMemberAssignmentKey::read,
                        StreamsGroupCurrentMemberAssignmentValue.NEWEST_VERSION,
                        StreamsGroupCurrentMemberAssignmentValue::read);
            case ShareGroupMetadataKey.KEY ->
                fields(
                        record,
                        ShareGroupMetadataKey::read,
                        ShareGroupMetadataValue.NEWEST_VERSION,
                        ShareGroupMetadataValue::read);
            case ShareGroupMemberMetadataKey.KEY ->
                fields(
                        record,
                        ShareGroupMemberMetadataKey::read,
                        ShareGroupMemberMetadataValue.NEWEST_VERSION,
                        ShareGroupMemberMetadataValue::read);
            case ShareGroupTargetAssignmentMetadataKey.KEY ->
                fields(
                        record,
                        ShareGroupTargetAssignmentMetadataKey::read,
                        ShareGroupTargetAssignmentMetadataValue.NEWEST_VERSION,
                        ShareGroupTargetAssignmentMetadataValue::read);
            case ShareGroupTargetAssignmentMemberKey.KEY ->
                fields(
                        record,
                        ShareGroupTargetAssignmentMemberKey::read,
                        ShareGroupTargetAssignmentMemberValue.NEWEST_VERSION,
                        ShareGroupTargetAssignmentMemberValue::read);
            case ShareGroupCurrentMemberAssignmentKey.KEY ->
                fields(
                        record,
                        ShareGroupCurrentMemberAssignmentKey::read,
                        ShareGroupCurrentMemberAssignmentValue.NEWEST_VERSION,
                        ShareGroupCurrentMemberAssignmentValue::read);
            case StreamsGroupTopologyKey.KEY ->
                fields(
                        record,
                        StreamsGroupTopologyKey::read,
                        StreamsGroupTopologyValue.NEWEST_VERSION,
                        StreamsGroupTopologyValue::read);
            default -> throw record.unknownType();
        };
    }

    static Fields ofTransactions(StoredRecord record) {
        if (record.type() != TransactionLogKey.KEY) {
            throw record.unknownType();
        }
        return fields(record, TransactionLogKey::read, TransactionLogValue.NEWEST_VERSION, TransactionLogValue::read);
    }

    static Fields ofShares(StoredRecord record) {
        if (record.type() != ShareSnapshotKey.KEY) {
            throw record.unknownType();
        }
        return fields(record, ShareSnapshotKey::read, ShareSnapshotValue.NEWEST_VERSION, ShareSnapshotValue::read);
    }

    /** A layout is named as its key is, without the ending. */
    private static Fields fields(
            StoredRecord record, StoredRecord.Decoder<?> keys, short newestVersion, StoredRecord.Decoder<?> values) {
        Object key = record.readKey(keys);
        return new Fields()
                .with("layout", key.getClass().getSimpleName().replaceFirst("Key$", ""))
                .with("key", key)
                .with("payload", record.readValue(newestVersion, values));
    }
}
