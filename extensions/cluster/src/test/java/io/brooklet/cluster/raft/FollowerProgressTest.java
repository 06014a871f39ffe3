package io.brooklet.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import org.junit.jupiter.api.Test;

class FollowerProgressTest {
    private final FollowerProgress progress = new FollowerProgress();

    @Test
    void onlyResponsesToLaterRequestsConfirmTheLeader() {
        progress.acknowledge(2, 5, 100);
        var confirmed = progress.awaitResponsesSince(100, 1);
        progress.acknowledge(3, 5, 99);
        assertThat(confirmed).isNotDone();

        progress.acknowledge(3, -1, 101);

        assertThat(confirmed).isCompletedWithValue(ErrorCode.NONE);
    }

    @Test
    void anEntryNeedsThatManyDifferentFollowersAndAHeartbeatTakesNothingBack() {
        var replicated = progress.awaitEntry(5, 2);
        progress.acknowledge(2, 5, 1);
        progress.acknowledge(2, 6, 2);
        progress.acknowledge(2, -1, 3);
        progress.acknowledge(3, 4, 4);
        assertThat(replicated).isNotDone();

        progress.acknowledge(3, 5, 5);

        assertThat(replicated).isCompletedWithValue(ErrorCode.NONE);
    }

    @Test
    void theEndOfTheTermFailsEveryWaitEvenThatOfAnOnlyReplica() {
        var waiting = progress.awaitEntry(5, 1);
        assertThat(progress.awaitResponsesSince(0, 0)).isCompletedWithValue(ErrorCode.NONE);

        progress.end();

        assertThat(waiting).isCompletedWithValue(ErrorCode.NOT_LEADER_OR_FOLLOWER);
        assertThat(progress.awaitResponsesSince(0, 0)).isCompletedWithValue(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }
}
