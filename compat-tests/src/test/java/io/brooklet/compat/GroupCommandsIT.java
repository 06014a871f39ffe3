package io.brooklet.compat;

import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.ClassPath;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kafka's tools for groups and their settings. Each command starts a JVM. */
@Tag("full")
class GroupCommandsIT extends EpochScenario {
    private static final String CONSUMER_GROUPS = "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand";
    private static final String STREAMS_GROUPS = "org.apache.kafka.tools.streams.StreamsGroupCommand";
    private static final String GROUPS = "org.apache.kafka.tools.GroupsCommand";
    private static final String CONFIGS = "org.apache.kafka.tools.ConfigCommand";

    @Test
    void consumerGroupsShowsLagEpochsAndTargetsAndResetsAnEmptyGroup() throws Exception {
        Topic orders = topicWithThreeRecords();
        var member = new RawConsumer(group, "member", orders);
        member.join();
        member.commit(2, orders, 0, 1);

        assertThat(onGroup(CONSUMER_GROUPS, "--describe"))
                .containsExactly(
                        "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID",
                        "<group> <topic> 0 1 3 2 member /127.0.0.1 wire-client");
        assertThat(onGroup(CONSUMER_GROUPS, "--describe", "--members", "--verbose"))
                .containsExactly(
                        "GROUP CONSUMER-ID HOST CLIENT-ID #PARTITIONS CURRENT-EPOCH CURRENT-ASSIGNMENT TARGET-EPOCH TARGET-ASSIGNMENT",
                        "<group> member /127.0.0.1 wire-client 1 2 <topic>:0 2 <topic>:0");
        assertThat(onGroup(CONSUMER_GROUPS, "--describe", "--state", "--verbose"))
                .containsExactly(
                        "GROUP COORDINATOR (ID) ASSIGNMENT-STRATEGY STATE GROUP-EPOCH TARGET-ASSIGNMENT-EPOCH #MEMBERS",
                        "<group> <broker> (1) uniform Stable 2 2 1");

        member.leave();
        onGroup(CONSUMER_GROUPS, "--reset-offsets", "--all-topics", "--to-latest", "--execute");
        assertThat(group.committed(orders, 0).offset()).isEqualTo(3);
    }

    @Test
    void streamsGroupsShowsLagEpochsAndTasksAndDeletesAGroupWithItsInternalTopics() throws Exception {
        String changelog =
                topics.create(group.id() + "-totals-changelog", 1, Map.of()).name();
        Topic orders = topicWithThreeRecords();
        var member = new RawStreamsMember(
                group, "member", reading("0", orders).setStateChangelogTopics(List.of(internal(changelog))));
        member.inProcess("process").join();
        member.commit(2, orders, 0, 1);

        assertThat(onGroup(STREAMS_GROUPS, "--describe"))
                .containsExactly("GROUP TOPIC PARTITION OFFSET-LAG", "<group> <topic> 0 2");
        assertThat(onGroup(STREAMS_GROUPS, "--describe", "--members", "--verbose"))
                .containsExactly(
                        "GROUP TARGET-ASSIGNMENT-EPOCH TOPOLOGY-EPOCH MEMBER MEMBER-PROTOCOL MEMBER-EPOCH PROCESS CLIENT-ID ASSIGNMENTS",
                        "<group> 2 0 member streams 2 process wire-client ACTIVE: 0:[0]; TARGET-ACTIVE: 0:[0];");
        assertThat(onGroup(STREAMS_GROUPS, "--describe", "--state", "--verbose"))
                .containsExactly(
                        "GROUP COORDINATOR (ID) ASSIGNOR STATE GROUP-EPOCH TARGET-ASSIGNMENT-EPOCH #MEMBERS",
                        "<group> <broker> (1) sticky Stable 2 2 1");

        member.leave();
        onGroup(STREAMS_GROUPS, "--delete", "--delete-all-internal-topics");
        assertThat(group.type()).isEqualTo("none");
        topics.awaitGone(changelog);
    }

    @Test
    void groupsListsEachGroupWithItsTypeAndProtocol() throws Exception {
        RawGroup streams = newGroup();
        RawGroup classic = newGroup();
        GroupProtocol.CONSUMER.member(group, "member", topic).join();
        GroupProtocol.STREAMS.member(streams, "member", topic).join();
        newMember(classic).settleAlone();

        assertThat(run(GROUPS, "--list"))
                .contains(
                        group.id() + " Consumer consumer",
                        streams.id() + " Streams streams",
                        classic.id() + " Classic opaque");
    }

    @Test
    void configsChangesAndShowsAGroupsSettings() throws Exception {
        onGroup(CONFIGS, "--alter", "--add-config", "consumer.session.timeout.ms=50000");
        group.configs().awaitOwn(Map.of("consumer.session.timeout.ms", "50000"));

        assertThat(onGroup(CONFIGS, "--describe"))
                .containsExactly(
                        "Dynamic configs for group <group> are:",
                        "consumer.session.timeout.ms=50000 sensitive=false synonyms={"
                                + "DYNAMIC_GROUP_CONFIG:consumer.session.timeout.ms=50000, "
                                + "DEFAULT_CONFIG:group.consumer.session.timeout.ms=45000}");
    }

    private Topic topicWithThreeRecords() {
        RawPartition partition = newPartition();
        partition.append(Batches.of("a", "b", "c"));
        topics.awaitEarlierChanges();
        return partition.topic();
    }

    /** The names that change from run to run are replaced by words in angle brackets. */
    private List<String> onGroup(String tool, String... command) throws Exception {
        return run(
                        tool,
                        Stream.concat(Stream.of("--group", group.id()), Stream.of(command))
                                .toArray(String[]::new))
                .stream()
                .map(line -> line.replace(group.id(), "<group>")
                        .replace(broker.address(), "<broker>")
                        .replaceAll("topic-[\\w-]+", "<topic>"))
                .toList();
    }

    /** The lines that the command prints, with one space between columns. */
    private List<String> run(String tool, String... command) throws Exception {
        String[] arguments = Stream.concat(Stream.of("--bootstrap-server", broker.address()), Stream.of(command))
                .toArray(String[]::new);
        return ClassPath.KAFKA
                .run(tool, arguments)
                .outputOrThrow()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().replaceAll("\\s+", " "))
                .toList();
    }
}
