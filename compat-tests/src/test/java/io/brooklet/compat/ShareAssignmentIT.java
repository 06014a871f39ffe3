package io.brooklet.compat;

import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which members of a share group read which partitions. */
class ShareAssignmentIT extends ShareScenario {
    @BeforeEach
    void assignAtOnce() {
        group.configure(ASSIGN_AT_ONCE);
    }

    @Test
    void everyPartitionIsReadAndLoadsDifferByOneAtMostAsMembersComeAndGo() {
        Topic topic = sharedTopic(3);
        List<RawShareMember> members = new ArrayList<>();

        while (members.size() < 7) {
            members.add(new RawShareMember(group).join(topic));
            awaitBalance(topic, members);
        }
        while (members.size() > 1) {
            members.remove(0).leave();
            awaitBalance(topic, members);
        }
    }

    @Test
    void aNewMemberGetsPartitionsBeforeTheOldOneHasHeardOfIt() {
        Topic topic = sharedTopic(3);
        var first = new RawShareMember(group).join(topic);

        var second = new RawShareMember(group).join(topic);

        assertThat(first.partitions(topic)).containsExactly(0, 1, 2);
        first.heartbeat();
        assertThat(first.partitions(topic)).isNotEmpty().doesNotContainAnyElementsOf(second.partitions(topic));
    }

    @Test
    void membersKeepWhatTheyHaveWhenAnotherLeaves() {
        Topic topic = sharedTopic(3);
        var members = Stream.generate(() -> new RawShareMember(group).join(topic))
                .limit(3)
                .toList();
        awaitBalance(topic, members);
        var staying = members.subList(1, 3);
        var before = staying.stream().map(member -> member.partitions(topic)).toList();

        members.get(0).leave();
        awaitBalance(topic, staying);

        assertThat(staying.get(0).partitions(topic)).containsAll(before.get(0));
        assertThat(staying.get(1).partitions(topic)).containsAll(before.get(1));
    }

    @Test
    void aMemberGetsOnlyTheTopicsOfItsPresentSubscription() {
        Topic wide = sharedTopic(3);
        Topic narrow = sharedTopic(1, 10);
        var first = new RawShareMember(group).join(wide);
        var second = new RawShareMember(group).join(narrow);

        first.awaitPartitions(wide, 0, 1, 2);
        assertThat(first.partitions(narrow)).isEmpty();
        assertThat(second.partitions(wide)).isEmpty();

        first.subscribe(narrow).awaitPartitions(narrow, 0);
        assertThat(first.partitions(wide)).isEmpty();

        second.subscribe().awaitPartitions(narrow);
    }

    @Test
    void theAssignmentFollowsATopicThatIsCreatedGrownAndDeleted() throws Exception {
        Topic awaited = Topic.unknown();
        var member = new RawShareMember(group).subscribe(awaited);

        Topic topic = topics.create(awaited.name(), 1, Map.of());
        member.awaitPartitions(topic, 0);

        clients.admin()
                .createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(2)))
                .all()
                .get();
        member.awaitPartitions(topic, 0, 1);

        clients.admin().deleteTopics(List.of(topic.name())).all().get();
        member.awaitPartitions(topic);
    }

    private void awaitBalance(Topic topic, List<RawShareMember> members) {
        int most = (members.size() + 2) / 3;
        // After a member leaves, Kafka may leave a partition with fewer readers than the others.
        int least = kind == BrokerKind.KAFKA ? 1 : most;
        eventually().untilAsserted(() -> {
            members.forEach(RawShareMember::heartbeat);
            var shares =
                    members.stream().map(member -> member.partitions(topic)).toList();
            var loads = shares.stream().mapToInt(List::size).summaryStatistics();
            assertThat(loads.getMin())
                    .as("least of %s", shares)
                    .isPositive()
                    .isGreaterThanOrEqualTo(loads.getMax() - 1);
            assertThat(List.of(0, 1, 2))
                    .as("readers in %s", shares)
                    .allSatisfy(index -> assertThat(shares)
                            .filteredOn(share -> share.contains(index))
                            .hasSizeBetween(least, most));
        });
    }
}
