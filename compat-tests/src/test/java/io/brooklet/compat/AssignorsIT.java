package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawConsumer;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two assignors of consumer groups. Which partition the uniform one picks is its own affair, so these count. */
class AssignorsIT extends EpochScenario {
    @Test
    void uniformIsTheDefaultAndBalancesAcrossTopics() {
        RawConsumer[] members = {both("c"), both("a"), both("b")};

        EpochMember.joinInTurn(members);

        assertThat(group.describeAsConsumer(1).assignorName()).isEqualTo("uniform");
        assertThat(members).extracting(RawConsumer::load).containsExactlyInAnyOrder(3, 2, 2);
        assertEachPartitionHasOneOwner(members);
    }

    @Test
    void uniformMovesOnlyWhatANewcomerNeedsOrALeaverHad() {
        stablePair(GroupProtocol.CONSUMER);
        Set<Integer> ofFirst = first.partitions();
        Set<Integer> ofSecond = second.partitions();
        var third = new RawConsumer(group, "third", topic);

        third.join();
        EpochMember.settle(first, second, third);
        assertThat(third.partitions()).hasSize(1);
        assertThat(first.partitions()).isNotEmpty().isSubsetOf(ofFirst);
        assertThat(second.partitions()).isNotEmpty().isSubsetOf(ofSecond);

        ofSecond = second.partitions();
        Set<Integer> ofThird = third.partitions();
        first.leave();
        EpochMember.settle(second, third);
        assertThat(second.partitions()).hasSize(2).containsAll(ofSecond);
        assertThat(third.partitions()).hasSize(2).containsAll(ofThird);
    }

    @Test
    void uniformBalancesMembersWithDifferentSubscriptions() {
        RawConsumer[] members = {new RawConsumer(group, "c", topic), both("a"), new RawConsumer(group, "b", other)};

        EpochMember.joinInTurn(members);

        assertThat(members).extracting(RawConsumer::load).containsExactlyInAnyOrder(3, 2, 2);
        assertThat(members[0].partitions(other)).isEmpty();
        assertThat(members[2].partitions(topic)).isEmpty();
        assertEachPartitionHasOneOwner(members);
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "range"})
    void aMemberBeyondTheNumberOfPartitionsIsIdle(String assignor) {
        RawConsumer[] members = Stream.of("a", "b", "c", "d")
                .map(id -> new RawConsumer(group, id, other).preferring(assignor))
                .toArray(RawConsumer[]::new);

        EpochMember.joinInTurn(members);

        assertThat(members).extracting(RawConsumer::load).containsExactlyInAnyOrder(1, 1, 1, 0);
        assertThat(group.describeAsConsumer(1).groupState()).isEqualTo("Stable");
    }

    @Test
    void rangeCutsEachTopicInTheOrderOfTheMemberIds() {
        RawConsumer[] members = {
            both("c").preferring("range"),
            both("a").preferring("range"),
            both("b").preferring("range")
        };

        EpochMember.joinInTurn(members);

        assertThat(members)
                .extracting(RawConsumer::id, m -> m.partitions(topic), m -> m.partitions(other))
                .containsExactlyInAnyOrder(
                        tuple("a", Set.of(0, 1), Set.of(0)),
                        tuple("b", Set.of(2), Set.of(1)),
                        tuple("c", Set.of(3), Set.of(2)));
    }

    @Test
    void rangeOrdersStaticMembersByInstanceIdSoThatARestartKeepsTheOrder() {
        var a = both("a").preferring("range").asInstance("instance 2");
        var b = both("b").preferring("range").asInstance("instance 1");

        EpochMember.joinInTurn(a, b);

        assertThat(b.partitions()).containsExactlyInAnyOrder(0, 1);
        assertThat(a.partitions()).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void theGroupUsesTheAssignorThatMostMembersName() {
        EpochMember.joinInTurn(both("silent"), both("a").preferring("range"));
        assertThat(group.describeAsConsumer(1).assignorName()).isEqualTo("range");

        both("b").preferring("uniform").join();
        both("c").preferring("uniform").join();
        assertThat(group.describeAsConsumer(1).assignorName()).isEqualTo("uniform");
    }

    private RawConsumer both(String id) {
        return new RawConsumer(group, id, topic, other);
    }

    private void assertEachPartitionHasOneOwner(RawConsumer... members) {
        assertThat(Stream.of(members).flatMap(m -> m.partitions(topic).stream()))
                .containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(Stream.of(members).flatMap(m -> m.partitions(other).stream()))
                .containsExactlyInAnyOrder(0, 1, 2);
    }
}
