package io.brooklet.coordinator.consumer;

import io.brooklet.coordinator.membership.CurrentAssignment;
import io.brooklet.coordinator.membership.GroupRecordLayout;
import io.brooklet.coordinator.membership.GroupRecordLayout.RecordType;
import io.brooklet.coordinator.membership.GroupRecordLayout.Stamp;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentValue;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentValue.TopicPartitions;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataValue;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMetadataValue;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMemberValue;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMetadataValue;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Encodes and decodes a consumer group's records in {@code __consumer_offsets}. */
final class ConsumerGroupRecords {
    static final GroupRecordLayout<ConsumerGroupMemberMetadataValue, TopicIdPartition> LAYOUT = new GroupRecordLayout<>(
            new RecordType<>(
                    ConsumerGroupMetadataKey.KEY,
                    stamp -> new ConsumerGroupMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ConsumerGroupMetadataValue.read(in, version);
                        return new Stamp(value.epoch(), value.metadataHash());
                    }),
            new RecordType<>(
                    ConsumerGroupMemberMetadataKey.KEY, metadata -> metadata, ConsumerGroupMemberMetadataValue::read),
            new RecordType<>(
                    ConsumerGroupTargetAssignmentMetadataKey.KEY,
                    stamp -> new ConsumerGroupTargetAssignmentMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ConsumerGroupTargetAssignmentMetadataValue.read(in, version);
                        return new Stamp(value.assignmentEpoch(), value.assignmentTimestamp());
                    }),
            new RecordType<>(
                    ConsumerGroupTargetAssignmentMemberKey.KEY,
                    target -> new ConsumerGroupTargetAssignmentMemberValue(TopicIdPartition.byTopic(
                            target, ConsumerGroupTargetAssignmentMemberValue.TopicPartition::new)),
                    (in, version) -> TopicIdPartition.flatten(
                            ConsumerGroupTargetAssignmentMemberValue.read(in, version)
                                    .topicPartitions(),
                            topic -> topic.topicId(),
                            topic -> topic.partitions())),
            new RecordType<>(
                    ConsumerGroupCurrentMemberAssignmentKey.KEY,
                    ConsumerGroupRecords::encode,
                    (in, version) -> decode(ConsumerGroupCurrentMemberAssignmentValue.read(in, version))));

    private static final int FIRST_STATE_CODE = 0;

    private ConsumerGroupRecords() {}

    private static Message encode(CurrentAssignment<TopicIdPartition> assignment) {
        return new ConsumerGroupCurrentMemberAssignmentValue(
                assignment.epoch(),
                assignment.previousEpoch(),
                assignment.state().stored(FIRST_STATE_CODE),
                encode(assignment.assigned()),
                encode(assignment.revoking()));
    }

    private static List<TopicPartitions> encode(SortedMap<TopicIdPartition, Integer> epochs) {
        return TopicIdPartition.byTopic(
                epochs.keySet(),
                (topicId, indexes) -> new TopicPartitions(
                        topicId,
                        indexes,
                        indexes.stream()
                                .map(index -> epochs.get(new TopicIdPartition(topicId, index)))
                                .toList()));
    }

    private static CurrentAssignment<TopicIdPartition> decode(ConsumerGroupCurrentMemberAssignmentValue value) {
        return new CurrentAssignment<>(
                value.memberEpoch(),
                value.previousMemberEpoch(),
                CurrentAssignment.MemberState.of(value.state(), FIRST_STATE_CODE),
                decode(value.assignedPartitions(), value.memberEpoch()),
                decode(value.partitionsPendingRevocation(), value.memberEpoch()));
    }

    private static SortedMap<TopicIdPartition, Integer> decode(List<TopicPartitions> topics, int memberEpoch) {
        var units = new TreeMap<TopicIdPartition, Integer>();
        for (TopicPartitions topic : topics) {
            CurrentAssignment.addStored(
                    units,
                    topic.partitions(),
                    index -> new TopicIdPartition(topic.topicId(), index),
                    topic.assignmentEpochs(),
                    memberEpoch);
        }
        return units;
    }
}
