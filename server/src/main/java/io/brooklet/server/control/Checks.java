package io.brooklet.server.control;

import io.brooklet.coordinator.delivery.Standing;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.Reader;
import io.brooklet.server.journal.Positions;
import io.brooklet.server.journal.Reading;
import io.brooklet.server.node.Node;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Says what keeps a condition from holding, as a sentence that follows "but", or null if nothing does. */
record Checks(Node node, Positions positions) {
    @Nullable
    String obstacleTo(Condition condition) throws IOException {
        if (condition instanceof Condition.Records records) {
            return obstacleTo(records);
        }
        var progress = Progress.of(node);
        String groupId = condition instanceof Condition.Assigned assigned
                ? assigned.group()
                : ((Condition.Committed) condition).group();
        GroupView group = progress.find(groupId);
        if (group == null) {
            return "there is " + progress.absenceOf(groupId);
        }
        return condition instanceof Condition.Assigned assigned
                ? obstacleToAssignment(progress, group, assigned.members())
                : obstacleToCommit(progress, group);
    }

    private @Nullable String obstacleTo(Condition.Records wanted) throws IOException {
        if (!(node.partitions().find(wanted.topic()) instanceof Result.Ok<HostedTopic> found)) {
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

    private @Nullable String obstacleToAssignment(Progress progress, GroupView group, int members) {
        if (group.members().size() < members) {
            return "it has " + Words.count(group.members().size(), "member") + ".";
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
            return "nobody has " + Words.list(unassigned) + ".";
        }
        Map<TopicPartition, Standing> standings = group.isShareGroup() ? progress.standings(group) : Map.of();
        for (Reader member : group.members()) {
            for (TopicPartition partition : member.partitions()) {
                boolean positioned = group.isShareGroup()
                        ? standings.getOrDefault(partition, Standing.NOT_BEGUN).startOffset() >= 0
                        : isPositioned(progress, new Reading(member.clientId(), partition));
                if (!positioned) {
                    return "client " + Printable.of(member.clientId()) + " has not fetched from " + partition
                            + ". Is it polling?";
                }
            }
        }
        return null;
    }

    /** Members of several groups may have one client id, and then each must have been seen. */
    private boolean isPositioned(Progress progress, Reading reading) {
        long namesakes = progress.groups().stream()
                .filter(group -> !group.isShareGroup())
                .flatMap(group -> group.members().stream())
                .filter(member -> member.clientId().equals(reading.clientId())
                        && member.partitions().contains(reading.partition()))
                .count();
        return positions.count(reading) >= namesakes;
    }

    private static @Nullable String obstacleToCommit(Progress progress, GroupView group) throws IOException {
        if (!group.members().isEmpty() && !group.isStable()) {
            return "it is " + group.state() + ".";
        }
        Map<TopicPartition, Long> lag = progress.lag(group, 1);
        if (lag.isEmpty()) {
            return "it reads no topic that exists, and has committed nothing.";
        }
        lag.values().removeIf(records -> records == 0);
        return lag.isEmpty() ? null : "it is behind in " + Words.list(lag.keySet()) + ".";
    }
}
