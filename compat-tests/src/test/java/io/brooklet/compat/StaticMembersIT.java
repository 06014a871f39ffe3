package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StaticMembersIT extends GroupScenario {
    @BeforeEach
    void nameTheInstances() {
        leader.asInstance("one").settleAlone();
        follower.asInstance("two");
    }

    @Test
    void aReturningFollowerKeepsItsAssignmentWithoutARebalanceAndFencesItsOldSelf() {
        leader.settleWith(follower);
        var returned = newMember(group).asInstance("two");

        var reply = returned.join();

        assertThat(reply.generationId()).isEqualTo(2);
        assertThat(reply.memberId()).isNotEqualTo(follower.id());
        assertThat(returned.sync(Map.of()).assignment()).asString().isEqualTo("right");
        assertThat(leader.heartbeat()).isEqualTo(Errors.NONE);
        assertThat(follower.heartbeat()).isEqualTo(Errors.FENCED_INSTANCE_ID);
        assertError(follower.sync(Map.of()).errorCode(), Errors.FENCED_INSTANCE_ID);
        assertThat(follower.commit(topics.create(1), 1)).isEqualTo(Errors.FENCED_INSTANCE_ID);
        assertThat(follower.leave(5)).isEqualTo(Errors.FENCED_INSTANCE_ID);
        assertError(follower.joinOnce(9).errorCode(), Errors.FENCED_INSTANCE_ID);
    }

    @Test
    void aReturningLeaderIsToldToSkipAssignment() {
        leader.settleWith(follower);
        var returned = newMember(group).asInstance("one");

        var reply = returned.join();

        assertThat(reply.skipAssignment()).isTrue();
        assertThat(reply.leader()).isEqualTo(returned.id());
        assertThat(reply.members()).extracting(m -> m.groupInstanceId()).containsExactlyInAnyOrder("one", "two");
        assertThat(returned.sync(Map.of()).assignment()).asString().isEqualTo("left");
    }

    @Test
    void beforeVersionNineAReturningLeaderIsNotToldThatItLeads() {
        leader.settleWith(follower);

        var reply = newMember(group).asInstance("one").joinOnce(8);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.leader()).isEqualTo(leader.id()).isNotEqualTo(reply.memberId());
        assertThat(reply.members()).isEmpty();
    }

    @Test
    void aReturnBetweenJoinAndSyncRestartsTheRound() {
        leader.admit(follower);
        follower.startSync();
        var returned = newMember(group).asInstance("two");

        var reply = leader.admit(returned);

        assertError(follower.awaitSync().errorCode(), Errors.FENCED_INSTANCE_ID);
        assertThat(reply.generationId()).isEqualTo(3);
        assertThat(reply.members()).extracting(m -> m.memberId()).containsExactlyInAnyOrder(leader.id(), returned.id());
    }

    @Test
    void anInstanceCanBeRemovedByItsIdAlone() {
        leader.settleWith(follower);

        assertThat(newMember(group).asInstance("three").leave(3)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(newMember(group).asInstance("two").leave(3)).isEqualTo(Errors.NONE);

        assertThat(leader.join().members()).extracting(m -> m.groupInstanceId()).containsExactly("one");
    }

    @Test
    void aSilentInstanceExpiresLikeAnyMember() {
        follower.joinRequest().setSessionTimeoutMs(1500);
        leader.settleWith(follower);

        leader.awaitRebalance();

        assertThat(leader.join().members()).extracting(m -> m.groupInstanceId()).containsExactly("one");
    }
}
