package io.brooklet.coordinator.consumer;

import io.brooklet.coordinator.membership.Holding;
import io.brooklet.coordinator.membership.Layout;
import io.brooklet.coordinator.membership.Layout.Part;
import io.brooklet.coordinator.membership.Layout.Stamp;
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

/** How a consumer group is stored. */
final class ConsumerLayout {
    static final Layout<ConsumerGroupMemberMetadataValue, TopicIdPartition> LAYOUT = new Layout<>(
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
                    ConsumerLayout::encode,
                    (in, version) -> decode(ConsumerGroupCurrentMemberAssignmentValue.read(in, version))));

    private static final int FIRST_PROGRESS = 0;

    private ConsumerLayout() {}

    private static Message encode(Holding<TopicIdPartition> holding) {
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

    private static Holding<TopicIdPartition> decode(ConsumerGroupCurrentMemberAssignmentValue value) {
        return new Holding<>(
                value.memberEpoch(),
                value.previousMemberEpoch(),
                Holding.Progress.of(value.state(), FIRST_PROGRESS),
                decode(value.assignedPartitions(), value.memberEpoch()),
                decode(value.partitionsPendingRevocation(), value.memberEpoch()));
    }

    private static SortedMap<TopicIdPartition, Integer> decode(List<TopicPartitions> topics, int memberEpoch) {
        var units = new TreeMap<TopicIdPartition, Integer>();
        for (TopicPartitions topic : topics) {
            Holding.addStored(
                    units,
                    topic.partitions(),
                    index -> new TopicIdPartition(topic.topicId(), index),
                    topic.assignmentEpochs(),
                    memberEpoch);
        }
        return units;
    }
}
