package io.brooklet.coordinator.share;

import io.brooklet.coordinator.membership.CurrentAssignment;
import io.brooklet.coordinator.membership.GroupRecordLayout;
import io.brooklet.coordinator.membership.GroupRecordLayout.RecordType;
import io.brooklet.coordinator.membership.GroupRecordLayout.Stamp;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicIdPartition;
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
import java.util.Set;
import java.util.TreeMap;

/** Encodes and decodes a share group's records in {@code __consumer_offsets}. */
final class ShareGroupRecords {
    static final GroupRecordLayout<ShareGroupMemberMetadataValue, TopicIdPartition> LAYOUT = new GroupRecordLayout<>(
            new RecordType<>(
                    ShareGroupMetadataKey.KEY,
                    stamp -> new ShareGroupMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ShareGroupMetadataValue.read(in, version);
                        return new Stamp(value.epoch(), value.metadataHash());
                    }),
            new RecordType<>(
                    ShareGroupMemberMetadataKey.KEY, metadata -> metadata, ShareGroupMemberMetadataValue::read),
            new RecordType<>(
                    ShareGroupTargetAssignmentMetadataKey.KEY,
                    stamp -> new ShareGroupTargetAssignmentMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ShareGroupTargetAssignmentMetadataValue.read(in, version);
                        return new Stamp(value.assignmentEpoch(), value.assignmentTimestamp());
                    }),
            new RecordType<>(
                    ShareGroupTargetAssignmentMemberKey.KEY,
                    target -> new ShareGroupTargetAssignmentMemberValue(TopicIdPartition.byTopic(
                            target, ShareGroupTargetAssignmentMemberValue.TopicPartition::new)),
                    (in, version) -> TopicIdPartition.flatten(
                            ShareGroupTargetAssignmentMemberValue.read(in, version)
                                    .topicPartitions(),
                            topic -> topic.topicId(),
                            topic -> topic.partitions())),
            new RecordType<>(
                    ShareGroupCurrentMemberAssignmentKey.KEY,
                    ShareGroupRecords::encode,
                    (in, version) -> decode(ShareGroupCurrentMemberAssignmentValue.read(in, version))));

    private ShareGroupRecords() {}

    private static Message encode(CurrentAssignment<TopicIdPartition> assignment) {
        return ShareGroupCurrentMemberAssignmentValue.DEFAULT
                .withMemberEpoch(assignment.epoch())
                .withPreviousMemberEpoch(assignment.previousEpoch())
                .withAssignedPartitions(TopicIdPartition.byTopic(
                        assignment.units(), ShareGroupCurrentMemberAssignmentValue.TopicPartitions::new));
    }

    private static CurrentAssignment<TopicIdPartition> decode(ShareGroupCurrentMemberAssignmentValue value) {
        Set<TopicIdPartition> units = TopicIdPartition.flatten(
                value.assignedPartitions(), topic -> topic.topicId(), topic -> topic.partitions());
        return new CurrentAssignment<>(
                value.memberEpoch(),
                value.previousMemberEpoch(),
                CurrentAssignment.MemberState.STABLE,
                CurrentAssignment.since(value.memberEpoch(), units),
                new TreeMap<>());
    }
}
