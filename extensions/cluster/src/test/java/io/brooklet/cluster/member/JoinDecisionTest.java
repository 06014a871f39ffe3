package io.brooklet.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.cluster.peer.MembershipState;
import io.brooklet.cluster.peer.RaftPosition;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinDecisionTest {
    private static final MembershipState EMPTY =
            new MembershipState(MembershipState.Kind.NOTHING, "provisional", 0, Optional.empty());
    private static final MembershipState ALONE =
            new MembershipState(MembershipState.Kind.OWN_DATA, "solo", 4, Optional.empty());

    @Test
    void theLowestIdFoundsAClusterOnceEveryNodeHasSaidThatItIsEmpty() throws IOException {
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY))).isNull();
        assertThat(decide(2, 3, EMPTY, Map.of(1, EMPTY, 3, EMPTY))).isNull();
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY, 3, EMPTY)).clusterId()).isEqualTo("provisional");
    }

    @Test
    void aNodeWithDataFoundsItInsteadWhateverItsId() throws IOException {
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY, 3, ALONE))).isNull();

        JoinDecision.Outcome outcome = decide(3, 3, ALONE, Map.of(1, EMPTY, 2, EMPTY));

        assertThat(outcome.clusterId()).isEqualTo("solo");
        assertThat(outcome.membership().baseEpoch()).isEqualTo(4);
    }

    @Test
    void aNodeThatLostItsDiskWaitsForSomeoneOfEveryMajorityAndTakesTheirHighestTermAndLog() throws IOException {
        MembershipState behind = member(new RaftPosition(7, 5, 90));
        MembershipState ahead = member(new RaftPosition(6, 6, 80));

        assertThat(decide(3, 3, EMPTY, Map.of(1, behind))).isNull();
        assertThat(decide(3, 3, EMPTY, Map.of(1, behind, 2, ahead)).membership().floors())
                .containsExactly(new RaftPosition(7, 6, 80));
    }

    @Test
    void amongFiveThreeOthersAreEnough() throws IOException {
        MembershipState member = member(RaftPosition.START);

        assertThat(decide(5, 5, EMPTY, Map.of(1, member, 2, member))).isNull();
        assertThat(decide(5, 5, EMPTY, Map.of(1, member, 2, member, 3, member)).clusterId())
                .isEqualTo("ours");
    }

    @Test
    void aMemberWhoseRaftLogsAreNotOpenYetIsWaitedFor() throws IOException {
        var starting = new MembershipState(MembershipState.Kind.MEMBERSHIP, "ours", 0, Optional.empty());

        assertThat(decide(3, 3, EMPTY, Map.of(1, member(RaftPosition.START), 2, starting)))
                .isNull();
    }

    @Test
    void aNodeWithoutAVoteJoinsThroughAnyMemberAndNeverFoundsOrBringsData() throws IOException {
        assertThat(decide(4, 3, EMPTY, Map.of(1, EMPTY, 2, EMPTY, 3, EMPTY))).isNull();
        assertThat(decide(4, 3, EMPTY, Map.of(2, member(RaftPosition.START))).clusterId())
                .isEqualTo("ours");
        assertThatThrownBy(() -> decide(4, 3, ALONE, Map.of())).hasMessageContaining("only a voter can bring data");
    }

    @Test
    void dataCannotBeBroughtToAClusterThatExists() {
        assertThatThrownBy(() -> decide(3, 3, ALONE, Map.of(1, member(RaftPosition.START))))
                .hasMessageContainingAll("the cluster solo", "the cluster ours", "an empty data directory");
    }

    private static MembershipState member(RaftPosition position) {
        return new MembershipState(MembershipState.Kind.MEMBERSHIP, "ours", 0, Optional.of(position));
    }

    private static JoinDecision.Outcome decide(
            int self, int nodes, MembershipState own, Map<Integer, MembershipState> responses) throws IOException {
        String voters = IntStream.rangeClosed(1, nodes)
                .mapToObj(id -> id + "@localhost:" + id)
                .collect(Collectors.joining(","));
        BrokerSettings settings = new SettingsBuilder()
                .set("node.id", self)
                .set("process.roles", self > nodes ? "broker" : "broker,controller")
                .set("controller.quorum.voters", voters)
                .build(warning -> {});
        return new JoinDecision(QuorumVoters.of(settings), own, false).decide(new TreeMap<>(responses));
    }
}
