package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SpreadLeaders
class ConsumerGroupsIT extends Scenario {
    private Topic topic;
    private String group;

    @BeforeEach
    void createTopicAndGroup() {
        topic = topics.create(4);
        group = unique("group");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"RangeAssignor, 4", "RoundRobinAssignor, 4", "StickyAssignor, 4", "CooperativeStickyAssignor, 2"})
    void membersShareTheTopicAndHandOverWithoutLossOrRepeats(String assignor, int revokedOnJoin) {
        var settings = Map.of(
                "group.id", group, "partition.assignment.strategy", "org.apache.kafka.clients.consumer." + assignor);
        var first = clients.pollingConsumer(topic, settings);
        List<String> sent = new ArrayList<>(sendToEachPartition("alone"));
        eventually().until(() -> first.values().size() >= 4);

        var second = clients.pollingConsumer(topic, settings);
        second.awaitOwning(2);
        first.awaitOwning(2);
        assertThat(first.owned()).doesNotContainAnyElementsOf(second.owned());
        assertThat(first.revoked()).hasSize(revokedOnJoin);
        sent.addAll(sendToEachPartition("shared"));
        eventually().until(() -> first.values().size() >= 6 && second.values().size() >= 2);

        first.close();
        sent.addAll(sendToEachPartition("inherited"));
        eventually().until(() -> second.values().size() >= 6);

        assertThat(Stream.concat(first.values().stream(), second.values().stream()))
                .containsExactlyInAnyOrderElementsOf(sent);
        assertThat(clients.everOwnedTwice(group)).isEmpty();
    }

    @Test
    void aStaticMemberComesBackToItsPartitionsWithoutDisturbingTheOther() {
        var staying = clients.pollingConsumer(topic, Map.of("group.id", group, "group.instance.id", "staying"));
        staying.awaitOwning(4);
        var settings = Map.of("group.id", group, "group.instance.id", "restarting");
        var restarting = clients.pollingConsumer(topic, settings);
        restarting.awaitOwning(2);
        staying.awaitOwning(2);
        Set<Integer> owned = restarting.owned();
        List<Integer> revoked = staying.revoked();

        restarting.close();
        var returned = clients.pollingConsumer(topic, settings);
        returned.awaitOwning(2);

        assertThat(returned.owned()).isEqualTo(owned);
        assertThat(staying.revoked()).isEqualTo(revoked);
    }

    @Test
    void theAdminClientShowsAGroupAndResetsItOnlyWhenEmpty() throws Exception {
        sendToEachPartition("record");
        var member = clients.pollingConsumer(topic, Map.of("group.id", group, "client.id", "reader"));
        eventually().until(() -> member.values().size() == 4);
        Admin admin = clients.admin();
        var reset = Map.of(topic.partition(2), new OffsetAndMetadata(0));

        var described = admin.describeConsumerGroups(List.of(group)).all().get().get(group);

        assertThat(described.groupState()).isEqualTo(GroupState.STABLE);
        assertThat(described.partitionAssignor()).isEqualTo("range");
        assertThat(described.members())
                .extracting(
                        m -> m.clientId(), m -> m.assignment().topicPartitions().size())
                .containsExactly(tuple("reader", 4));
        assertThat(admin.listGroups().all().get())
                .extracting(GroupListing::groupId)
                .contains(group);
        assertFails(admin.alterConsumerGroupOffsets(group, reset).all(), Errors.UNKNOWN_MEMBER_ID);
        assertFails(admin.deleteConsumerGroups(List.of(group)).all(), Errors.NON_EMPTY_GROUP);

        member.close();
        admin.alterConsumerGroupOffsets(group, reset).all().get();

        var successor = clients.consumer(Map.of("group.id", group));
        successor.subscribe(List.of(topic.name()));
        assertThat(Clients.readValues(successor, 1)).containsExactly("record 2");
    }

    @Test
    void aMemberPicksUpAddedPartitions() throws Exception {
        var member = clients.pollingConsumer(topic, Map.of("group.id", group, "metadata.max.age.ms", 100));
        member.awaitOwning(4);

        clients.admin()
                .createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(5)))
                .all()
                .get();

        eventually().untilAsserted(() -> assertThat(member.owned()).containsExactlyInAnyOrder(0, 1, 2, 3, 4));
    }

    private List<String> sendToEachPartition(String label) {
        List<String> values =
                IntStream.range(0, 4).mapToObj(index -> label + " " + index).toList();
        for (int index = 0; index < 4; index++) {
            new RawPartition(wire, topic, index).append(Batches.of(values.get(index)));
        }
        return values;
    }
}
