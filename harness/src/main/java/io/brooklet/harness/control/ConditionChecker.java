package io.brooklet.harness.control;

import io.brooklet.admin.operation.CommittedRecords;
import io.brooklet.admin.operation.GroupAdmin;
import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.harness.journal.ClientPartition;
import io.brooklet.harness.journal.FetchedPartitions;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@link WaitCondition}. It gives the reason why it does not hold yet, as words that follow "but", or null if
 * it holds.
 */
record ConditionChecker(GroupAdmin groups, Partitions topics, FetchedPartitions positions) {
    @Nullable
    String unmetReasonOf(WaitCondition condition) throws IOException {
        if (condition instanceof WaitCondition.Records records) {
            return unmetReasonOf(records);
        }
        var progress = groups.progress();
        String groupId = condition instanceof WaitCondition.Assigned assigned
                ? assigned.group()
                : ((WaitCondition.Committed) condition).group();
        GroupView group = progress.find(groupId);
        if (group == null) {
            return "there is " + progress.absenceOf(groupId);
        }
        return condition instanceof WaitCondition.Assigned assigned
                ? obstacleToAssignment(progress, group, assigned.members())
                : obstacleToCommit(progress, group);
    }

    private @Nullable String unmetReasonOf(WaitCondition.Records wanted) throws IOException {
        if (!(topics.find(wanted.topic()) instanceof Result.Ok<HostedTopic> found)) {
            return "there is no such topic.";
        }
        List<Partition> partitions = found.value().open();
        long atMost = partitions.stream()
                .map(Partition::offsets)
                .mapToLong(each -> each.lastStable() - each.start())
                .sum();
        long missing = wanted.count();
        for (int i = 0; atMost >= wanted.count() && missing > 0 && i < partitions.size(); i++) {
            missing -= new CommittedRecords(partitions.get(i), 0).count(missing);
        }
        return missing > 0 ? "it has fewer." : null;
    }

    private @Nullable String obstacleToAssignment(GroupProgress progress, GroupView group, int members) {
        if (group.members().size() < members) {
            return "it has " + Phrases.count(group.members().size(), "member") + ".";
        }
        if (!group.isStable()) {
            return "it is " + group.state() + ".";
        }
        SortedSet<TopicPartition> unassigned = progress.toBeRead(group);
        if (unassigned.isEmpty()) {
            return "none of its topics exists.";
        }
        group.members().forEach(member -> unassigned.removeAll(member.partitions()));
        if (!unassigned.isEmpty()) {
            return "nobody has " + Phrases.list(unassigned) + ".";
        }
        Map<TopicPartition, SharePartitionOffset> shareOffsets =
                group.isShareGroup() ? progress.shareOffsets(group) : Map.of();
        for (MemberView member : group.members()) {
            for (TopicPartition partition : member.partitions()) {
                boolean positioned = group.isShareGroup()
                        ? shareOffsets
                                        .getOrDefault(partition, SharePartitionOffset.NOT_BEGUN)
                                        .startOffset()
                                >= 0
                        : isPositioned(progress, new ClientPartition(member.clientId(), partition));
                if (!positioned) {
                    return "client " + Printable.of(member.clientId()) + " has not fetched from " + partition
                            + ". Is it polling?";
                }
            }
        }
        return null;
    }

    /** Members of several groups may have one client id, and then each must have been seen. */
    private boolean isPositioned(GroupProgress progress, ClientPartition reading) {
        long similarNames = progress.groups().stream()
                .filter(group -> !group.isShareGroup())
                .flatMap(group -> group.members().stream())
                .filter(member -> member.clientId().equals(reading.clientId())
                        && member.partitions().contains(reading.partition()))
                .count();
        return positions.count(reading) >= similarNames;
    }

    private static @Nullable String obstacleToCommit(GroupProgress progress, GroupView group) throws IOException {
        if (!group.members().isEmpty() && !group.isStable()) {
            return "it is " + group.state() + ".";
        }
        Map<TopicPartition, Long> lag = progress.lag(group, 1);
        if (lag.isEmpty()) {
            return "it reads no topic that exists, and has committed nothing.";
        }
        lag.values().removeIf(records -> records == 0);
        return lag.isEmpty() ? null : "it is behind in " + Phrases.list(lag.keySet()) + ".";
    }
}
