package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.EpochMember.Reply;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.GroupProtocol.Summary;
import io.brooklet.compat.fixture.RawStreamsMember;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Static members of consumer and Streams groups. */
class InstanceIdsIT extends EpochScenario {
    private static final String INSTANCE = "instance";

    @ParameterizedTest
    @EnumSource
    void aMemberThatLeavesForNowKeepsItsPartitionsFromTheOthers(GroupProtocol protocol) {
        staticAndDynamic(protocol);

        assertThat(first.leaveForNow()).isEqualTo(new Reply(Errors.NONE, -2, 0, null));

        assertThat(second.heartbeat())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(3, null);
        assertThat(protocol.describe(group).members()).containsExactlyInAnyOrder("first", "second");
        assertThat(first.heartbeat().error()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);
        assertThat(first.commit(3, topic, 0, 1)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
    }

    @ParameterizedTest
    @EnumSource
    void itsSuccessorTakesItsPlaceWithoutARebalanceAndFencesIt(GroupProtocol protocol) {
        staticAndDynamic(protocol);
        first.leaveForNow();

        assertThat(successor(protocol).join())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(3, first.partitions());

        assertThat(protocol.describe(group))
                .isEqualTo(new Summary(Errors.NONE, "Stable", 3, 3, Set.of("successor", "second")));
        assertThat(first.heartbeat().error()).isEqualTo(Errors.FENCED_INSTANCE_ID);
        assertThat(first.leaveForNow().error()).isEqualTo(Errors.FENCED_INSTANCE_ID);
    }

    @ParameterizedTest
    @EnumSource
    void anInstanceIdThatIsInUseCannotJoin(GroupProtocol protocol) {
        staticAndDynamic(protocol);
        Summary before = protocol.describe(group);

        assertThat(successor(protocol).tryJoin().error()).isEqualTo(Errors.UNRELEASED_INSTANCE_ID);

        assertThat(protocol.describe(group)).isEqualTo(before);
        assertThat(first.heartbeat().error()).isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void anUnknownInstanceIdIsAnUnknownMember(GroupProtocol protocol) {
        staticAndDynamic(protocol);

        assertThat(first.asInstance("another").heartbeat().error()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @ParameterizedTest
    @EnumSource
    void anOrdinaryLeaveRemovesAStaticMemberAndFreesItsInstanceId(GroupProtocol protocol) {
        staticAndDynamic(protocol);

        assertThat(first.leave().error()).isEqualTo(Errors.NONE);

        assertThat(second.heartbeat().partitions()).isEqualTo(ALL);
        assertThat(successor(protocol).join())
                .extracting(Reply::epoch, Reply::partitions)
                .containsExactly(5, Set.of());
    }

    private void staticAndDynamic(GroupProtocol protocol) {
        members(protocol);
        EpochMember.joinInTurn(first.asInstance(INSTANCE), second);
    }

    /** A Streams member comes back with the process id that its state folder holds. */
    private EpochMember successor(GroupProtocol protocol) {
        EpochMember member = protocol.member(group, "successor", topic).asInstance(INSTANCE);
        return member instanceof RawStreamsMember streams ? streams.inProcess("process of first") : member;
    }
}
