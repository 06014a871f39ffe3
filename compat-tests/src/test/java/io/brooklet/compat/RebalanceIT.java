package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawMember;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class RebalanceIT extends GroupScenario {
    @Test
    void aJoinIsHeldUntilEveryMemberRejoinsAndOnlyTheLeaderSeesTheMembers() {
        leader.offering("leader's", RawMember.PROTOCOL).settleAlone();
        follower.offering("follower's", RawMember.PROTOCOL).startJoin();
        leader.awaitRebalance();
        assertThat(follower.wire().hasReply()).isFalse();

        var leaders = leader.join();
        var followers = follower.awaitJoin();

        assertThat(List.of(leaders, followers))
                .extracting(r -> r.generationId(), r -> r.leader())
                .containsOnly(tuple(2, leader.id()));
        assertThat(leaders.members())
                .extracting(m -> m.memberId(), m -> new String(m.metadata(), UTF_8))
                .containsExactlyInAnyOrder(tuple(leader.id(), "leader's"), tuple(follower.id(), "follower's"));
        assertThat(followers.members()).isEmpty();
    }

    @Test
    void aFollowersSyncIsHeldUntilTheLeadersArrives() {
        leader.settleAlone().admit(follower);
        follower.startSync();
        assertThat(group.describe().groupState()).isEqualTo("CompletingRebalance");
        assertThat(follower.wire().hasReply()).isFalse();

        assertThat(leader.sync(Map.of(leader.id(), "left", follower.id(), "right"))
                        .assignment())
                .asString()
                .isEqualTo("left");

        assertThat(follower.awaitSync().assignment()).asString().isEqualTo("right");
    }

    @Test
    void aMemberThatTheLeaderOmitsGetsEmptyBytes() {
        leader.settleAlone().admit(follower);

        leader.sync(Map.of(leader.id(), "all"));

        var reply = follower.sync(Map.of());
        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.assignment()).isEmpty();
    }

    @Test
    void aNewMemberBetweenJoinAndSyncRestartsTheRound() {
        leader.settleAlone().admit(follower);
        follower.startSync();

        newMember(group).startJoin();

        assertError(follower.awaitSync().errorCode(), Errors.REBALANCE_IN_PROGRESS);
        assertError(leader.sync(Map.of()).errorCode(), Errors.REBALANCE_IN_PROGRESS);
    }

    @Test
    void aFollowerThatRejoinsUnchangedStartsNoRebalance() {
        leader.settleAlone().settleWith(follower);

        assertThat(follower.join().generationId()).isEqualTo(2);
        assertThat(leader.heartbeat()).isEqualTo(Errors.NONE);
    }

    @Test
    void aFollowerWithNewMetadataStartsARebalance() {
        leader.settleAlone().settleWith(follower);

        assertThat(leader.admit(follower.offering("changed", RawMember.PROTOCOL))
                        .generationId())
                .isEqualTo(3);
    }

    @Test
    void aLeaderThatRejoinsStartsARebalance() {
        leader.settleAlone().settleWith(follower);

        follower.admit(leader);

        assertThat(leader.generation()).isEqualTo(3);
    }

    @Test
    void whenTheLeaderLeavesAnotherMemberLeads() {
        leader.settleAlone().settleWith(follower);

        assertThat(leader.leave(5)).isEqualTo(Errors.NONE);

        assertThat(follower.heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        var reply = follower.join();
        assertThat(reply.leader()).isEqualTo(follower.id());
        assertThat(reply.members()).hasSize(1);
    }

    @Test
    void theProtocolIsOneThatEveryMemberSupports() {
        leader.offering("metadata", RawMember.PROTOCOL, "second").settleAlone();

        assertThat(leader.admit(follower.offering("metadata", "third", "second"))
                        .protocolName())
                .isEqualTo("second");
    }

    @Test
    void aMemberWithNoProtocolInCommonIsRefused() {
        leader.settleAlone();
        var otherType = newMember(group);
        otherType.joinRequest().setProtocolType("other");

        assertError(
                follower.offering("metadata", "second").joinOnce(3).errorCode(), Errors.INCONSISTENT_GROUP_PROTOCOL);
        assertError(otherType.joinOnce(3).errorCode(), Errors.INCONSISTENT_GROUP_PROTOCOL);
        assertThat(leader.heartbeat()).isEqualTo(Errors.NONE);
    }

    @Test
    void aJoinNeedsAGroupIdAndAProtocol() {
        leader.joinRequest().setGroupId("");

        assertError(leader.joinOnce(3).errorCode(), Errors.INVALID_GROUP_ID);
        assertError(follower.offering("metadata").joinOnce(3).errorCode(), Errors.INCONSISTENT_GROUP_PROTOCOL);
    }

    @Test
    void aSyncThatNamesAnotherProtocolIsRefused() {
        leader.join();

        assertError(
                wire.call(leader.syncRequest(Map.of()).setProtocolName("second"), 5, SyncGroupResponseData.class)
                        .errorCode(),
                Errors.INCONSISTENT_GROUP_PROTOCOL);
    }
}
