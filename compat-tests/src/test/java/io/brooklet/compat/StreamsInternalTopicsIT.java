package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawStreamsMember;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.CopartitionGroup;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.KeyValue;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.Subtopology;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.TopicInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The changelog and repartition topics that a join creates, and how many partitions each gets. */
class StreamsInternalTopicsIT extends EpochScenario {
    private TopicInfo changelog;
    private TopicInfo repartition;

    @BeforeEach
    void nameInternalTopics() {
        changelog = internal(unique("changelog"));
        repartition = internal(unique("repartition"));
    }

    @Test
    void aChangelogIsAsWideAsTheWidestSourceAndHasTheSettingsThatWereSent() {
        changelog.setTopicConfigs(
                List.of(new KeyValue().setKey("cleanup.policy").setValue("compact")));

        var member = run(reading("0", other, topic).setStateChangelogTopics(List.of(changelog)));

        assertThat(member.active()).isEqualTo(Map.of("0", ALL));
        assertThat(partitionsOf(changelog)).isEqualTo(4);
        RawConfigs.ofTopic(wire, changelog.name()).awaitOwn(Map.of("cleanup.policy", "compact"));
    }

    @Test
    void aRepartitionTopicIsAsWideAsItsWriterAllAlongAChain() {
        TopicInfo next = internal(unique("repartition"));

        var member = run(
                reading("2").setRepartitionSourceTopics(List.of(next)).setStateChangelogTopics(List.of(changelog)),
                reading("1")
                        .setRepartitionSourceTopics(List.of(repartition))
                        .setRepartitionSinkTopics(List.of(next.name())),
                writer());

        assertThat(member.active()).isEqualTo(Map.of("0", ALL, "1", ALL, "2", ALL));
        assertThat(List.of(repartition, next, changelog))
                .extracting(this::partitionsOf)
                .containsExactly(4, 4, 4);
    }

    @Test
    void aRepartitionTopicKeepsAnExplicitCountAndPassesItOn() {
        repartition.setPartitions(2);

        var member = run(
                writer(),
                reading("1")
                        .setRepartitionSourceTopics(List.of(repartition))
                        .setStateChangelogTopics(List.of(changelog)));

        assertThat(member.active()).isEqualTo(Map.of("0", ALL, "1", Set.of(0, 1)));
        assertThat(List.of(repartition, changelog))
                .extracting(this::partitionsOf)
                .containsExactly(2, 2);
    }

    @Test
    void aRepartitionTopicThatIsJoinedWithASourceTakesThatSourcesCount() {
        var both = new CopartitionGroup().setSourceTopics(List.of((short) 0)).setRepartitionSourceTopics(List.of((short)
                0));

        var member = run(
                writer(),
                reading("1", other)
                        .setRepartitionSourceTopics(List.of(repartition))
                        .setCopartitionGroups(List.of(both)));

        assertThat(member.active()).isEqualTo(Map.of("0", ALL, "1", Set.of(0, 1, 2)));
        assertThat(partitionsOf(repartition)).isEqualTo(3);
    }

    @Test
    void anInternalTopicThatIsDeletedIsCreatedAgain() throws Exception {
        var member = run(reading("0", topic).setStateChangelogTopics(List.of(changelog)));
        Uuid deleted = topics.await(changelog.name(), 4).id();

        clients.admin().deleteTopics(List.of(changelog.name())).all().get();

        eventually().untilAsserted(() -> {
            member.acknowledge();
            assertThat(topics.describe(changelog.name()).topicId()).isNotIn(deleted, Uuid.ZERO_UUID);
        });
        member.awaitStatuses();
    }

    private Subtopology writer() {
        return reading("0", topic).setRepartitionSinkTopics(List.of(repartition.name()));
    }

    private RawStreamsMember run(Subtopology... subtopologies) {
        var member = new RawStreamsMember(group, "member", subtopologies);
        member.join();
        member.awaitStatuses();
        return member;
    }

    private int partitionsOf(TopicInfo internal) {
        return topics.describe(internal.name()).partitions().size();
    }
}
