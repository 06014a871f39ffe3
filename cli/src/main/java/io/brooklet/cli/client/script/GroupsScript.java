package io.brooklet.cli.client.script;

import io.brooklet.cli.client.Connection;
import io.brooklet.cli.client.Group;
import io.brooklet.cli.client.GroupOffsets;
import io.brooklet.cli.client.Groups;
import io.brooklet.cli.client.command.Arguments;
import io.brooklet.cli.text.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.GroupType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-consumer-groups}. */
@Command(
        name = "kafka-consumer-groups",
        description = "Lists, describes, resets and deletes consumer groups, as Kafka's script does.")
public final class GroupsScript extends Script {
    @Option(names = "--list")
    boolean list;

    @Option(names = "--describe")
    boolean describe;

    @Option(names = "--reset-offsets")
    boolean reset;

    @Option(names = "--delete")
    boolean delete;

    @Option(names = "--group", paramLabel = "GROUP")
    List<String> named = new ArrayList<>();

    @Option(names = "--all-groups")
    boolean allGroups;

    @Option(names = "--offsets")
    boolean offsets;

    @Option(names = "--members")
    boolean members;

    @Option(names = "--state")
    boolean state;

    @Option(names = "--topic", paramLabel = "NAME[:P,P]")
    List<String> topics = new ArrayList<>();

    @Option(names = "--all-topics")
    boolean allTopics;

    @Mixin
    OffsetTarget target = new OffsetTarget();

    @Option(names = "--execute")
    boolean execute;

    @Option(names = "--dry-run")
    boolean dryRun;

    public GroupsScript(Streams streams) {
        super(streams);
    }

    @Override
    void run() {
        check();
        try (Connection connection = connect(Map.of())) {
            var groups = new Groups(connection);
            if (list) {
                list(consumerGroups(groups));
                return;
            }
            List<String> ids = allGroups
                    ? consumerGroups(groups).stream().map(GroupListing::groupId).toList()
                    : named;
            if (delete) {
                delete(groups, ids);
            } else if (reset) {
                ids.forEach(id -> reset(connection, groups.find(id).orElseGet(() -> Group.absent(id))));
            } else {
                ids.forEach(id -> describe(connection, groups.describe(id)));
            }
        }
    }

    private void check() {
        requireOneOf("--list, --describe, --reset-offsets and --delete", list, describe, reset, delete);
        if (!list) {
            requireOneOf("--group and --all-groups", !named.isEmpty(), allGroups);
        }
        require(
                Stream.of(offsets, members, state).filter(given -> given).count() <= 1,
                "Choose one of --offsets, --members and --state.");
        require(reset || topics.isEmpty(), "--topic goes only with --reset-offsets.");
        if (reset) {
            requireOneOf("--topic and --all-topics", !topics.isEmpty(), allTopics);
            require(!(execute && dryRun), "Choose one of --execute and --dry-run.");
            target.check();
        }
    }

    private static List<GroupListing> consumerGroups(Groups groups) {
        return groups.list().stream()
                .filter(each -> Set.of(GroupType.CLASSIC, GroupType.CONSUMER).contains(Groups.typeOf(each))
                        && Set.of("", "consumer").contains(each.protocol()))
                .toList();
    }

    private void list(List<GroupListing> found) {
        var table = new Columns("GROUP:25 STATE");
        found.forEach(each -> table.add(each.groupId(), each.groupState().orElse(null)));
        (state ? table.lines() : found.stream().map(GroupListing::groupId).toList()).forEach(this::print);
    }

    private void delete(Groups groups, List<String> ids) {
        ids.forEach(id -> Groups.requireEmpty(groups.describe(id)));
        ids.forEach(groups::delete);
        print("Deletion of requested consumer groups ('" + String.join("', '", ids) + "') was successful.");
    }

    private void reset(Connection connection, Group group) {
        Groups.requireEmpty(group);
        var positions = new GroupOffsets(connection, group);
        List<GroupOffsets.Move> moves = target.plan(positions, Arguments.partitions(topics));
        if (execute) {
            positions.apply(moves);
        } else if (!dryRun) {
            output.remark("Nothing was changed: add --execute.");
        }
        var table = new Columns("GROUP:15 TOPIC:15 PARTITION:10 NEW-OFFSET");
        moves.forEach(move ->
                table.add(group.id(), move.partition().topic(), move.partition().partition(), move.to()));
        print(table);
    }

    private void describe(Connection connection, Group group) {
        if (group.members().isEmpty()) {
            printAside("Consumer group '" + group.id() + "' has no active members.");
        }
        print(
                members
                        ? membersOf(group)
                        : state
                                ? stateOf(group, new Groups(connection).coordination(group.id()))
                                : offsetsOf(connection, group));
    }

    private static Columns offsetsOf(Connection connection, Group group) {
        var table = new Columns(
                "GROUP:15 TOPIC:15 PARTITION:10 CURRENT-OFFSET:15 LOG-END-OFFSET:15 LAG:15 CONSUMER-ID:15 HOST:15 CLIENT-ID");
        for (GroupOffsets.Progress each : new GroupOffsets(connection, group).progress()) {
            Optional<Group.Member> owner = each.members().stream().findFirst();
            table.add(
                    group.id(),
                    each.partition().topic(),
                    each.partition().partition(),
                    each.offset(),
                    each.endOffset(),
                    each.lag(),
                    owner.map(Group.Member::id).orElse(null),
                    owner.map(Group.Member::host).orElse(null),
                    owner.map(Group.Member::clientId).orElse(null));
        }
        return table;
    }

    private static Columns membersOf(Group group) {
        var table = new Columns("GROUP:15 CONSUMER-ID:15 HOST:15 CLIENT-ID:15 #PARTITIONS");
        group.members()
                .forEach(member -> table.add(
                        group.id(),
                        member.id(),
                        member.host(),
                        member.clientId(),
                        member.partitions().size()));
        return table;
    }

    private static Columns stateOf(Group group, Groups.Coordination coordination) {
        var table = new Columns("GROUP:15 COORDINATOR_(ID):25 ASSIGNMENT-STRATEGY:20 STATE:20 #MEMBERS");
        var node = coordination.coordinator();
        table.add(
                group.id(),
                node.host() + ":" + node.port() + "  (" + node.id() + ")",
                coordination.assignor(),
                group.state(),
                group.members().size());
        return table;
    }

    private void print(Columns table) {
        print("");
        table.lines().forEach(this::print);
    }
}
