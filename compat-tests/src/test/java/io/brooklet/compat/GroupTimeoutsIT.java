package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.RawMember;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
class GroupTimeoutsIT extends GroupScenario {
    /** Short enough to wait out, and long enough for a few requests on a busy machine. */
    private static final int SHORT_MS = 1500;

    @ParameterizedTest
    @ValueSource(ints = {Brokers.MIN_SESSION_TIMEOUT_MS - 1, 1_800_001})
    void aSessionTimeoutOutsideTheBrokersBoundsIsRefused(int timeoutMs) {
        leader.joinRequest().setSessionTimeoutMs(timeoutMs);

        assertError(leader.joinOnce(9).errorCode(), Errors.INVALID_SESSION_TIMEOUT);
    }

    @Test
    void aSilentMemberExpiresAndTheOthersRebalance() {
        follower.joinRequest().setSessionTimeoutMs(SHORT_MS);
        leader.settleAlone().settleWith(follower);

        leader.awaitRebalance();

        assertThat(leader.join().members()).extracting(m -> m.memberId()).containsExactly(leader.id());
        assertThat(follower.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void heartbeatsKeepAMemberAliveAndSoDoesAParkedJoin() {
        leader.joinRequest().setSessionTimeoutMs(SHORT_MS);
        follower.joinRequest().setSessionTimeoutMs(SHORT_MS);
        leader.settleAlone().settleWith(follower);
        follower.offering("changed", RawMember.PROTOCOL).startJoin();

        eventually()
                .during(Duration.ofMillis(SHORT_MS + 500))
                .until(() -> leader.heartbeat() == Errors.REBALANCE_IN_PROGRESS);

        assertThat(leader.join().members()).hasSize(2);
        assertError(follower.awaitJoin().errorCode(), Errors.NONE);
    }

    @Test
    void aMemberThatDoesNotRejoinInTimeIsDropped() {
        leader.joinRequest().setRebalanceTimeoutMs(SHORT_MS);
        follower.joinRequest().setRebalanceTimeoutMs(SHORT_MS);
        leader.settleAlone();

        assertThat(follower.join().members()).extracting(m -> m.memberId()).containsExactly(follower.id());
        assertThat(leader.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void inVersionZeroTheSessionTimeoutIsTheRebalanceTimeout() {
        leader.joinRequest().setSessionTimeoutMs(SHORT_MS);
        follower.joinRequest().setSessionTimeoutMs(SHORT_MS);
        leader.joinOnce(0);
        leader.sync(Map.of());
        long startNanos = System.nanoTime();

        follower.wire().send(follower.joinRequest(), 0);

        eventually().until(() -> leader.heartbeat() == Errors.UNKNOWN_MEMBER_ID);
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(SHORT_MS - 100));
        assertThat(follower.awaitJoin().leader()).isEqualTo(follower.id());
    }

    @Test
    void aLeaderThatNeverSyncsIsDropped() {
        leader.joinRequest().setRebalanceTimeoutMs(SHORT_MS);
        follower.joinRequest().setRebalanceTimeoutMs(SHORT_MS);
        leader.settleAlone().admit(follower);

        assertError(follower.sync(Map.of()).errorCode(), Errors.REBALANCE_IN_PROGRESS);
        assertThat(leader.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    /** librdkafka sometimes asks for a member id and never uses it. */
    @Test
    void anUnusedMemberIdHoldsUpARebalanceNoLongerThanItsSessionTimeout() {
        leader.settleAlone();
        follower.joinRequest().setSessionTimeoutMs(300);
        assertError(follower.joinOnce(9).errorCode(), Errors.MEMBER_ID_REQUIRED);

        assertThat(leader.join().members()).hasSize(1);
    }

    @Test
    void aMemberIdThatIsNeverUsedDoesNotStallTheFirstMemberOfAnEmptyGroup() {
        follower.joinRequest().setSessionTimeoutMs(1_800_000);
        assertError(follower.joinOnce(9).errorCode(), Errors.MEMBER_ID_REQUIRED);
        leader.joinRequest().setRebalanceTimeoutMs(1_800_000);

        assertThat(leader.join().members()).hasSize(1);
    }
}
