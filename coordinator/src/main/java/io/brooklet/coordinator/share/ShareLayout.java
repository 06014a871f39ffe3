package io.brooklet.coordinator.share;

import io.brooklet.coordinator.membership.Holding;
import io.brooklet.coordinator.membership.Layout;
import io.brooklet.coordinator.membership.Layout.Part;
import io.brooklet.coordinator.membership.Layout.Stamp;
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

/** How a share group is stored. */
final class ShareLayout {
    static final Layout<ShareGroupMemberMetadataValue, TopicIdPartition> LAYOUT = new Layout<>(
            new Part<>(
                    ShareGroupMetadataKey.KEY,
                    stamp -> new ShareGroupMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ShareGroupMetadataValue.read(in, version);
                        return new Stamp(value.epoch(), value.metadataHash());
                    }),
            new Part<>(ShareGroupMemberMetadataKey.KEY, profile -> profile, ShareGroupMemberMetadataValue::read),
            new Part<>(
                    ShareGroupTargetAssignmentMetadataKey.KEY,
                    stamp -> new ShareGroupTargetAssignmentMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = ShareGroupTargetAssignmentMetadataValue.read(in, version);
                        return new Stamp(value.assignmentEpoch(), value.assignmentTimestamp());
                    }),
            new Part<>(
                    ShareGroupTargetAssignmentMemberKey.KEY,
                    target -> new ShareGroupTargetAssignmentMemberValue(TopicIdPartition.byTopic(
                            target, ShareGroupTargetAssignmentMemberValue.TopicPartition::new)),
                    (in, version) -> TopicIdPartition.flatten(
                            ShareGroupTargetAssignmentMemberValue.read(in, version)
                                    .topicPartitions(),
                            topic -> topic.topicId(),
                            topic -> topic.partitions())),
            new Part<>(
                    ShareGroupCurrentMemberAssignmentKey.KEY,
                    ShareLayout::encode,
                    (in, version) -> decode(ShareGroupCurrentMemberAssignmentValue.read(in, version))));

    private ShareLayout() {}

    private static Message encode(Holding<TopicIdPartition> holding) {
        return ShareGroupCurrentMemberAssignmentValue.DEFAULT
                .withMemberEpoch(holding.epoch())
                .withPreviousMemberEpoch(holding.previousEpoch())
                .withAssignedPartitions(TopicIdPartition.byTopic(
                        holding.units(), ShareGroupCurrentMemberAssignmentValue.TopicPartitions::new));
    }

    private static Holding<TopicIdPartition> decode(ShareGroupCurrentMemberAssignmentValue value) {
        Set<TopicIdPartition> units = TopicIdPartition.flatten(
                value.assignedPartitions(), topic -> topic.topicId(), topic -> topic.partitions());
        return new Holding<>(
                value.memberEpoch(),
                value.previousMemberEpoch(),
                Holding.Progress.STABLE,
                Holding.since(value.memberEpoch(), units),
                new TreeMap<>());
    }
}
