package io.brooklet.cli.client.script;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.brooklet.cli.client.GroupDetails;
import io.brooklet.cli.client.GroupOffsets;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberAssignment;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;

/** The tables of {@code kafka-consumer-groups --describe}. */
record GroupTables(boolean verbose) {
    ColumnTable offsets(GroupDetails group, GroupOffsets offsets) {
        var table = new ColumnTable(
                "GROUP:15 TOPIC:15 PARTITION:10 LEADER-EPOCH:15 CURRENT-OFFSET:15 LOG-END-OFFSET:15 LAG:15"
                        + " CONSUMER-ID:15 HOST:15 CLIENT-ID");
        for (GroupOffsets.PartitionLag each : offsets.progress()) {
            Optional<GroupDetails.Member> owner = each.members().stream().findFirst();
            table.add(
                    group.id(),
                    each.partition().topic(),
                    each.partition().partition(),
                    offsets.leaderEpoch(each.partition()),
                    each.offset(),
                    each.endOffset(),
                    each.offset() == null || each.endOffset() == null ? null : each.endOffset() - each.offset(),
                    owner.map(GroupDetails.Member::id).orElse(null),
                    owner.map(GroupDetails.Member::host).orElse(null),
                    owner.map(GroupDetails.Member::clientId).orElse(null));
        }
        group.members().stream()
                .filter(member -> member.partitions().isEmpty())
                .forEach(idle -> table.add(
                        group.id(), null, null, null, null, null, null, idle.id(), idle.host(), idle.clientId()));
        return table.showIf(verbose, "LEADER-EPOCH");
    }

    ColumnTable members(ConsumerGroupDescription group) {
        var table = new ColumnTable("GROUP:15 CONSUMER-ID:15 GROUP-INSTANCE-ID:17 HOST:15 CLIENT-ID:15 #PARTITIONS:15"
                + " CURRENT-EPOCH:15 CURRENT-ASSIGNMENT:20 TARGET-EPOCH:15 TARGET-ASSIGNMENT:20 UPGRADED");
        for (MemberDescription member : group.members()) {
            table.add(
                    group.groupId(),
                    member.consumerId(),
                    member.groupInstanceId().orElse(null),
                    member.host(),
                    member.clientId(),
                    member.assignment().topicPartitions().size(),
                    member.memberEpoch().orElse(null),
                    textOf(member.assignment()),
                    group.targetAssignmentEpoch().orElse(null),
                    member.targetAssignment().map(GroupTables::textOf).orElse(null),
                    member.upgraded().orElse(null));
        }
        boolean anyStatic = group.members().stream()
                .anyMatch(member -> member.groupInstanceId().isPresent());
        boolean mixed = group.members().stream()
                        .flatMap(member -> member.upgraded().stream())
                        .distinct()
                        .count()
                > 1;
        return table.showIf(anyStatic, "GROUP-INSTANCE-ID")
                .showIf(verbose, "CURRENT-EPOCH", "CURRENT-ASSIGNMENT", "TARGET-EPOCH", "TARGET-ASSIGNMENT")
                .showIf(verbose && mixed, "UPGRADED");
    }

    ColumnTable state(ConsumerGroupDescription group) {
        var table = new ColumnTable("GROUP:15 COORDINATOR_(ID):25 ASSIGNMENT-STRATEGY:20 STATE:20 GROUP-EPOCH:15"
                + " TARGET-ASSIGNMENT-EPOCH:25 #MEMBERS");
        Node node = group.coordinator();
        table.add(
                group.groupId(),
                node.host() + ":" + node.port() + "  (" + node.id() + ")",
                group.partitionAssignor(),
                group.groupState(),
                group.groupEpoch().orElse(null),
                group.targetAssignmentEpoch().orElse(null),
                group.members().size());
        return table.showIf(verbose, "GROUP-EPOCH", "TARGET-ASSIGNMENT-EPOCH");
    }

    private static String textOf(MemberAssignment assignment) {
        return assignment.topicPartitions().stream()
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .collect(groupingBy(
                        TopicPartition::topic,
                        TreeMap::new,
                        mapping(each -> Integer.toString(each.partition()), joining(","))))
                .entrySet()
                .stream()
                .map(topic -> topic.getKey() + ":" + topic.getValue())
                .collect(joining(";"));
    }
}
