package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawMember;
import java.util.List;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Classic, consumer and Streams groups share one space of names, one list, and one way to be deleted. */
class GroupTypesIT extends EpochScenario {
    @ParameterizedTest
    @EnumSource
    void theListShowsTheTypeAndStateAndFiltersByBoth(GroupProtocol protocol) {
        stablePair(protocol);
        String type = protocol.type();

        assertThat(list(5, List.of(protocol.name()), List.of("stable")))
                .extracting(g -> g.protocolType(), g -> g.groupType(), g -> g.groupState())
                .containsExactly(tuple(type, type, "Stable"));
        assertThat(list(5, List.of("classic", "share"), List.of())).isEmpty();
        assertThat(list(5, List.of(), List.of("Assigning"))).isEmpty();
        assertThat(list(0, List.of(), List.of()))
                .extracting(g -> g.protocolType())
                .containsExactly(type);

        second.leave();
        assertThat(list(5, List.of(), List.of("Assigning"))).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void onlyAnEmptyGroupIsDeletedAndItsOffsetsAndEpochGoWithIt(GroupProtocol protocol) {
        members(protocol);
        first.join();
        assertThat(first.commit(2, topic, 0, 5)).isEqualTo(Errors.NONE);
        assertThat(group.delete(2)).isEqualTo(Errors.NON_EMPTY_GROUP);

        first.leave();
        assertThat(group.delete(2)).isEqualTo(Errors.NONE);

        assertThat(protocol.describe(group).error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(group.allCommitted(9)).isEmpty();
        assertThat(second.join().epoch()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void theClassicDescribeDoesNotKnowTheGroup(GroupProtocol protocol) {
        protocol.member(group, "member", topic).join();

        assertError(group.describe(6).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(group.describe(5).errorCode(), Errors.NONE);
        assertThat(group.describe(5).groupState()).isEqualTo("Dead");
    }

    @ParameterizedTest
    @CsvSource({"CONSUMER, STREAMS", "STREAMS, CONSUMER"})
    void consumerAndStreamsGroupsNeverBecomeEachOther(GroupProtocol protocol, GroupProtocol another) {
        members(protocol);
        first.join();
        EpochMember stranger = another.member(group, "stranger", topic);

        assertThat(stranger.tryJoin().error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(another.describe(group).error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        first.leave();
        assertThat(stranger.tryJoin().error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(group.type()).isEqualTo(protocol.type());
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyGroupChangesFromAndToClassicAndKeepsItsOffsets(GroupProtocol protocol) {
        members(protocol);
        group.commit(topic, 0, 5);
        assertThat(protocol.describe(group).error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);

        assertThat(first.join().partitions()).isEqualTo(ALL);
        assertThat(group.type()).isEqualTo(protocol.type());
        first.leave();

        assertThat(newMember(group).settleAlone().generation()).isOne();
        assertThat(group.type()).isEqualTo("classic");
        assertThat(group.committed(topic, 0).offset()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void aLiveClassicGroupOfAnotherProtocolTypeIsLeftAlone(GroupProtocol protocol) {
        RawMember resident = newMember(group).settleAlone();

        assertThat(protocol.member(group, "stranger", topic).tryJoin().error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);

        assertThat(resident.heartbeat()).isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void aClassicMemberOfAnotherProtocolTypeCannotJoinALiveGroup(GroupProtocol protocol) {
        protocol.member(group, "resident", topic).join();

        assertError(newMember(group).joinOnce(3).errorCode(), Errors.INCONSISTENT_GROUP_PROTOCOL);

        assertThat(protocol.describe(group).members()).containsExactly("resident");
    }

    private List<ListedGroup> list(int version, List<String> types, List<String> states) {
        var request = new ListGroupsRequestData().setTypesFilter(types).setStatesFilter(states);
        return wire.call(request, version, ListGroupsResponseData.class).groups().stream()
                .filter(listed -> listed.groupId().equals(group.id()))
                .toList();
    }
}
