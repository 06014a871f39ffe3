package io.brooklet.compat;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.Topic;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** The base of scenarios that move consumer or Streams members by hand. Each test has a new group, and the same topics. */
abstract class EpochScenario extends Scenario {
    static final Set<Integer> ALL = Set.of(0, 1, 2, 3);

    /** Four partitions. */
    Topic topic;

    /** Three partitions. */
    Topic other;

    RawGroup group;

    /** The two members of {@link #members}. */
    EpochMember first;

    EpochMember second;

    @BeforeParameterizedClassInvocation
    final void createTopics() {
        openConnections();
        topic = topics.create(4);
        other = topics.create(3);
        // Kafka's coordinator hears of a topic a moment after its partitions have leaders.
        topics.awaitEarlierChanges();
        closeConnections();
    }

    @BeforeEach
    final void nameGroup() {
        group = newGroup();
    }

    /** Makes two members that read the topic, and have not joined. */
    final void members(GroupProtocol protocol) {
        first = protocol.member(group, "first", topic);
        second = protocol.member(group, "second", topic);
    }

    /** Makes a stable group at epoch 3, whose members have two partitions each. The first had all four at epoch 2. */
    final void stablePair(GroupProtocol protocol) {
        members(protocol);
        EpochMember.joinInTurn(first, second);
    }

    static Set<Integer> allBut(Set<Integer> partitions) {
        return ALL.stream().filter(index -> !partitions.contains(index)).collect(Collectors.toSet());
    }
}
