package io.brooklet.admin.operation;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.group.CommitContext;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.TopicPermissions;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestTopics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Administers the groups that this node coordinates: reads their progress and coordinator, resets their offsets, and deletes them. */
public record GroupAdmin(
        GroupCoordinator groups,
        ShareCoordinatorClient shares,
        Leadership leadership,
        TopicAdmin topics,
        Leaders leaders) {
    private static final TopicPermissions ALL_RIGHTS = new TopicPermissions() {
        @Override
        public boolean mayDescribe(String topic) {
            return true;
        }

        @Override
        public boolean mayRead(String topic) {
            return true;
        }

        @Override
        public boolean mayCreate(String topic) {
            return true;
        }
    };

    public GroupProgress progress() {
        return new GroupProgress(topics.partitions(), leaders, shares, Await.valueOf(groups.views()));
    }

    /** In a cluster, only one node knows a group. */
    void requireCoordinatorOf(String groupId) {

        int coordinator = leadership.leaderOf(groups.partitionOf(groupId)).nodeId();
        if (coordinator == Leadership.NOBODY) {
            throw OperationException.unable(
                    "Group " + Printable.of(groupId) + " has no coordinator until a leader is elected: try again.");
        }
        if (!leadership.isLocal(coordinator)) {
            throw OperationException.unable("Node " + coordinator + " is the coordinator for group "
                    + Printable.of(groupId) + ", and this is node " + leadership.localNodeId() + ": ask that one.");
        }
    }

    /** Those of the partitions for which an open transaction has sent an offset of the group. */
    Set<TopicPartition> pendingCommits(String groupId, Set<TopicPartition> partitions) {
        var wanted = new ArrayList<OffsetFetchRequestTopics>();
        TopicPartition.byTopic(partitions)
                .forEach((name, indexes) -> wanted.add(new OffsetFetchRequestTopics(name, Uuid.ZERO, indexes)));
        OffsetFetchRequestGroup request =
                OffsetFetchRequestGroup.DEFAULT.withGroupId(groupId).withTopics(wanted);
        return Await.of(groups.fetchOffsets(request, /* requireStable= */ true)).topics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .filter(each -> each.errorCode() == ErrorCode.UNSTABLE_OFFSET_COMMIT)
                        .map(each -> new TopicPartition(topic.name(), each.partitionIndex())))
                .collect(Collectors.toSet());
    }

    GroupView findEmpty(String groupId) {
        requireCoordinatorOf(groupId);
        GroupView group = progress().require(groupId);
        if (!group.members().isEmpty()) {
            throw OperationException.unable("Group " + Printable.of(groupId) + " has "
                    + Phrases.count(group.members().size(), "member") + ": stop its consumers first.");
        }
        return group;
    }

    Map<TopicPartition, Long> offsetsOf(GroupView group) {
        var offsets = new HashMap<>(group.offsets());
        if (group.isShareGroup()) {
            progress().shareOffsets(group).forEach((id, shareOffset) -> offsets.put(id, shareOffset.startOffset()));
        }
        return offsets;
    }

    void commit(GroupView group, List<OffsetReset.Move> moves) {
        if (group.isShareGroup()) {
            var starts = new HashMap<TopicIdPartition, Long>();
            moves.forEach(
                    move -> starts.put(new TopicIdPartition(idOf(move.topic()), move.partition()), move.offset()));
            Await.valueOf(groups.requireEmptyShareGroup(group.id(), /* create= */ false));
            Await.valueOf(shares.reset(group.id(), starts));
            return;
        }
        var offsets = new HashMap<TopicPartition, Long>();
        moves.forEach(move -> offsets.put(new TopicPartition(move.topic(), move.partition()), move.offset()));
        commit(group.id(), offsets);
    }

    /** Commits offsets for a consumer group that has no members, which is created if need be. */
    public void commit(String groupId, Map<TopicPartition, Long> offsets) {
        List<OffsetCommitRequest.OffsetCommitRequestTopic> wanted = offsets.entrySet().stream()
                .map(each -> new OffsetCommitRequest.OffsetCommitRequestTopic(
                        each.getKey().topic(),
                        Uuid.ZERO,
                        List.of(OffsetCommitRequest.OffsetCommitRequestPartition.DEFAULT
                                .withPartitionIndex(each.getKey().partition())
                                .withCommittedOffset(each.getValue()))))
                .toList();
        OffsetCommitRequest request =
                OffsetCommitRequest.DEFAULT.withGroupId(groupId).withTopics(wanted);
        Await.of(groups.commitOffsets(request, CommitContext.plain(/* knowsEpochs= */ true, ALL_RIGHTS)))
                .topics()
                .forEach(topic -> topic.partitions().forEach(each -> requireNone(groupId, each.errorCode())));
    }

    void delete(String groupId) {
        findEmpty(groupId);
        requireNone(groupId, Await.of(groups.delete(groupId)));
        Await.valueOf(shares.delete(groupId, topicId -> true));
    }

    private Uuid idOf(String topic) {
        return topics.find(topic).topic().id();
    }

    private static void requireNone(String groupId, ErrorCode error) {
        if (error != ErrorCode.NONE) {
            throw OperationException.unable(
                    "Group " + Printable.of(groupId) + " refused the change with " + error.name() + ".");
        }
    }
}
