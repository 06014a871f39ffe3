package io.brooklet.coordinator.consumer;

import io.brooklet.coordinator.membership.CurrentAssignment;
import io.brooklet.coordinator.membership.GroupRecordLayout;
import io.brooklet.coordinator.membership.GroupRecordLayout.Part;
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
            new Part<>(
                    ConsumerGroupMetadataKey.KEY,
                    stamp -> new ConsumerGroupMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ConsumerGroupMetadataValue.read(in, version);
                        return new Stamp(value.epoch(), value.metadataHash());
                    }),
            new Part<>(ConsumerGroupMemberMetadataKey.KEY, profile -> profile, ConsumerGroupMemberMetadataValue::read),
            new Part<>(
                    ConsumerGroupTargetAssignmentMetadataKey.KEY,
                    stamp -> new ConsumerGroupTargetAssignmentMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ConsumerGroupTargetAssignmentMetadataValue.read(in, version);
                        return new Stamp(value.assignmentEpoch(), value.assignmentTimestamp());
                    }),
            new Part<>(
                    ConsumerGroupTargetAssignmentMemberKey.KEY,
                    target -> new ConsumerGroupTargetAssignmentMemberValue(TopicIdPartition.byTopic(
                            target, ConsumerGroupTargetAssignmentMemberValue.TopicPartition::new)),
                    (in, version) -> TopicIdPartition.flatten(
                            ConsumerGroupTargetAssignmentMemberValue.read(in, version)
                                    .topicPartitions(),
                            topic -> topic.topicId(),
                            topic -> topic.partitions())),
            new Part<>(
                    ConsumerGroupCurrentMemberAssignmentKey.KEY,
                    ConsumerGroupRecords::encode,
                    (in, version) -> decode(ConsumerGroupCurrentMemberAssignmentValue.read(in, version))));

    private static final int FIRST_PROGRESS = 0;

    private ConsumerGroupRecords() {}

    private static Message encode(CurrentAssignment<TopicIdPartition> holding) {
        return new ConsumerGroupCurrentMemberAssignmentValue(
                holding.epoch(),
                holding.previousEpoch(),
                holding.progress().stored(FIRST_PROGRESS),
                encode(holding.assigned()),
                encode(holding.revoking()));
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
                CurrentAssignment.MemberState.of(value.state(), FIRST_PROGRESS),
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
