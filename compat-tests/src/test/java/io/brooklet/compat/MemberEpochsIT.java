package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.EpochMember.Reply;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.GroupProtocol.Summary;
import io.brooklet.compat.harness.BrokerKind;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How epochs move and partitions change hands, in consumer and Streams groups alike. */
class MemberEpochsIT extends EpochScenario {
    @ParameterizedTest
    @EnumSource
    void theFirstMemberGetsEverythingAtEpochTwoAndIsNotToldAgain(GroupProtocol protocol) {
        members(protocol);

        assertThat(first.join()).extracting(Reply::epoch, Reply::partitions).containsExactly(2, ALL);
        assertThat(first.acknowledge())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(2, null);
        assertThat(first.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(2, null);
        assertThat(protocol.describe(group)).isEqualTo(new Summary(Errors.NONE, "Stable", 2, 2, Set.of("first")));
    }

    @ParameterizedTest
    @EnumSource
    void aPartitionMovesOnlyAfterItsOwnerReportsThatItHasLetGo(GroupProtocol protocol) {
        members(protocol);
        first.join();

        assertThat(second.join()).extracting(Reply::epoch, Reply::partitions).containsExactly(3, Set.of());
        assertThat(first.heartbeat().epoch()).isEqualTo(2);
        Set<Integer> kept = first.partitions();
        assertThat(kept).hasSize(2);

        assertThat(first.heartbeat().epoch()).isEqualTo(2);
        assertThat(first.heartbeat(2, ALL).epoch()).isEqualTo(2);
        assertThat(second.acknowledge().error()).isEqualTo(Errors.NONE);
        assertThat(second.partitions()).isEmpty();
        assertThat(protocol.describe(group).state()).isEqualTo("Reconciling");

        assertThat(first.heartbeat(2, kept).epoch()).isEqualTo(3);
        assertThat(second.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(3, allBut(kept));
        assertThat(protocol.describe(group).state()).isEqualTo("Stable");
    }

    @ParameterizedTest
    @EnumSource
    void aLeaveFreesThePartitionsAndTheNextHeartbeatAssignsThem(GroupProtocol protocol) {
        stablePair(protocol);

        assertThat(second.leave()).isEqualTo(new Reply(Errors.NONE, -1, 0, null));

        assertThat(protocol.describe(group)).isEqualTo(new Summary(Errors.NONE, "Assigning", 4, 3, Set.of("first")));
        assertThat(first.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(4, ALL);
        assertThat(second.heartbeat().error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);

        first.leave();
        assertThat(protocol.describe(group)).isEqualTo(new Summary(Errors.NONE, "Empty", 5, 5, Set.of()));
    }

    @ParameterizedTest
    @EnumSource
    void aMemberThatLeavesWhileRevokingFreesAllItHeld(GroupProtocol protocol) {
        members(protocol);
        first.join();
        second.join();
        first.heartbeat();

        first.leave();

        assertThat(second.heartbeat().partitions()).isEqualTo(ALL);
    }

    @ParameterizedTest
    @EnumSource
    void thePreviousEpochPassesOnlyWithPartitionsThatAreStillTheMembers(GroupProtocol protocol) {
        stablePair(protocol);
        Set<Integer> kept = first.partitions();

        assertThat(first.heartbeat(2, ALL).error()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);
        assertThat(first.heartbeat(2, null).error()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);
        // The member has missed a reply, so Brooklet repeats the assignment.
        assertThat(first.heartbeat(2, kept))
                .extracting(Reply::error, Reply::epoch, Reply::partitions)
                .containsExactly(Errors.NONE, 3, kind == BrokerKind.KAFKA ? null : kept);
    }

    @ParameterizedTest
    @EnumSource
    void anyOtherEpochIsFencedAndTheGroupStaysAsItWas(GroupProtocol protocol) {
        stablePair(protocol);
        Summary before = protocol.describe(group);

        assertThat(first.heartbeat(1, first.partitions()).error()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);
        assertThat(first.heartbeat(4, first.partitions()).error()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);

        assertThat(protocol.describe(group)).isEqualTo(before);
        assertThat(first.heartbeat().error()).isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void aKnownMemberThatJoinsAgainGetsItsEpochAndPartitionsBack(GroupProtocol protocol) {
        stablePair(protocol);

        assertThat(protocol.member(group, "first", topic).join())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(3, first.partitions());
        assertThat(protocol.describe(group))
                .extracting(Summary::state, Summary::epoch)
                .containsExactly("Stable", 3);
    }

    @ParameterizedTest
    @EnumSource
    void onlyAJoinCreatesAGroupOrAMember(GroupProtocol protocol) {
        members(protocol);

        assertThat(first.heartbeat(1, null).error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(first.leave().error()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertThat(group.type()).isEqualTo("none");

        first.join();
        assertThat(second.heartbeat(2, null).error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(second.leave().error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(protocol.describe(group).members()).containsExactly("first");
    }
}
