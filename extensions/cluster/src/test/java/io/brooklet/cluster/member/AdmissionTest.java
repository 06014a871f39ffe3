package io.brooklet.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.cluster.peer.Position;
import io.brooklet.cluster.peer.Standing;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.SettingsBuilder;
import io.brooklet.server.settings.Voters;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private static final Standing EMPTY = new Standing(Standing.Kind.NOTHING, "provisional", 0, List.of());
    private static final Standing ALONE = new Standing(Standing.Kind.OWN_DATA, "solo", 4, List.of());

    @Test
    void theLowestIdFoundsAClusterOnceEveryNodeHasSaidThatItIsEmpty() throws IOException {
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY))).isNull();
        assertThat(decide(2, 3, EMPTY, Map.of(1, EMPTY, 3, EMPTY))).isNull();
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY, 3, EMPTY)).clusterId()).isEqualTo("provisional");
    }

    @Test
    void aNodeWithDataFoundsItInsteadWhateverItsId() throws IOException {
        assertThat(decide(1, 3, EMPTY, Map.of(2, EMPTY, 3, ALONE))).isNull();

        Admission.Outcome outcome = decide(3, 3, ALONE, Map.of(1, EMPTY, 2, EMPTY));

        assertThat(outcome.clusterId()).isEqualTo("solo");
        assertThat(outcome.membership().baseEpoch()).isEqualTo(4);
    }

    @Test
    void aNodeThatLostItsDiskWaitsForSomeoneOfEveryMajorityAndTakesTheirHighestTermAndLog() throws IOException {
        Standing behind = member(3, new Position(7, 5, 90));
        Standing ahead = member(3, new Position(6, 6, 80));

        assertThat(decide(3, 3, EMPTY, Map.of(1, behind))).isNull();
        assertThat(decide(3, 3, EMPTY, Map.of(1, behind, 2, ahead)).membership().floors())
                .hasSize(4)
                .containsOnly(new Position(7, 6, 80));
    }

    @Test
    void amongFiveThreeOthersAreEnough() throws IOException {
        Standing member = member(5, Position.START);

        assertThat(decide(5, 5, EMPTY, Map.of(1, member, 2, member))).isNull();
        assertThat(decide(5, 5, EMPTY, Map.of(1, member, 2, member, 3, member)).clusterId())
                .isEqualTo("ours");
    }

    @Test
    void aMemberWhoseRaftLogsAreNotOpenYetIsWaitedFor() throws IOException {
        var starting = new Standing(Standing.Kind.MEMBERSHIP, "ours", 0, List.of());

        assertThat(decide(3, 3, EMPTY, Map.of(1, member(3, Position.START), 2, starting)))
                .isNull();
    }

    @Test
    void dataCannotBeBroughtToAClusterThatExists() {
        assertThatThrownBy(() -> decide(3, 3, ALONE, Map.of(1, member(3, Position.START))))
                .hasMessageContainingAll("the cluster solo", "the cluster ours", "an empty data folder");
    }

    private static Standing member(int nodes, Position position) {
        return new Standing(Standing.Kind.MEMBERSHIP, "ours", 0, Collections.nCopies(nodes + 1, position));
    }

    private static Admission.Outcome decide(int self, int nodes, Standing own, Map<Integer, Standing> heard)
            throws IOException {
        String voters = IntStream.rangeClosed(1, nodes)
                .mapToObj(id -> id + "@localhost:" + id)
                .collect(Collectors.joining(","));
        BrokerSettings settings = new SettingsBuilder()
                .set("node.id", self)
                .set("controller.quorum.voters", voters)
                .build(warning -> {});
        return new Admission(Voters.of(settings), own, false).decide(new TreeMap<>(heard));
    }
}
