package io.brooklet.coordinator.group;

import static io.brooklet.coordinator.group.TestGroup.REBALANCE_MS;
import static io.brooklet.coordinator.group.TestGroup.SESSION_MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.group.TestGroup.Client;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "late appends: {0}")
@ValueSource(booleans = {false, true})
class ClassicGroupTest {
    private final TestGroup group;
    private final Client a;
    private final Client b;
    private final Client c;

    ClassicGroupTest(boolean lateAppends) {
        group = new TestGroup(lateAppends);
        a = group.new Client("a", null);
        b = group.new Client("b", null);
        c = group.new Client("c", null);
    }

    @Test
    void joinAndSyncAreBarriers() {
        group.stabilize(a);

        var joining = b.join();
        assertThat(joining).isNotDone();
        assertThat(a.heartbeat()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(group.now(a.join()).members()).hasSize(2);
        assertThat(group.now(joining).members()).isEmpty();

        var syncing = b.sync();
        assertThat(syncing).isNotDone();
        assertThat(a.heartbeat()).isEqualTo(ErrorCode.NONE);
        a.sync();
        assertThat(group.now(syncing).assignment()).isEqualTo(Bytes.utf8(b.id));
    }

    @Test
    void aNewMemberBetweenJoinAndSyncRestartsTheRebalance() {
        group.stabilize(a);
        b.join();
        a.join();
        var syncing = b.sync();

        c.join();

        assertThat(group.now(syncing).errorCode()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(group.now(a.sync()).errorCode()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
    }

    @Test
    void aSilentMemberIsDroppedWhenItsSessionEnds() {
        group.stabilize(a, b);

        group.advance(SESSION_MS - 1);
        assertThat(a.heartbeat()).isEqualTo(ErrorCode.NONE);
        group.advance(1);

        assertThat(a.heartbeat()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(b.heartbeat()).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
    }

    @Test
    void aPendingJoinOutlivesItsSessionAndAMemberThatOnlyHeartbeatsMissesTheRebalance() {
        group.stabilize(a, b);
        var joining = a.join();

        heartbeatFor(REBALANCE_MS, b);

        assertThat(group.now(joining).members()).hasSize(1);
        assertThat(group.memberNames()).containsExactly("a");
    }

    @Test
    void aLeaderThatNeverSyncsIsDropped() {
        group.stabilize(a);
        b.join();
        a.join();
        var syncing = b.sync();

        heartbeatFor(REBALANCE_MS, a);

        assertThat(group.now(syncing).errorCode()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(group.now(b.join()).leader()).isEqualTo(b.id);
    }

    @Test
    void anAbandonedIdDoesNotStallTheFirstMemberOfAnEmptyGroup() {
        b.modern = true;
        assertThat(group.now(b.join()).errorCode()).isEqualTo(ErrorCode.MEMBER_ID_REQUIRED);
        group.advance(100);

        assertThat(group.now(a.join()).members()).hasSize(1);

        b.join();
        assertThat(group.memberNames()).containsExactly(a.name, b.name);
    }

    @Test
    void anAbandonedIdHoldsUpARebalanceOnlyBrieflyAndThenExpires() {
        group.stabilize(a);
        b.modern = true;
        assertThat(group.now(b.join()).errorCode()).isEqualTo(ErrorCode.MEMBER_ID_REQUIRED);
        var joining = a.join();
        assertThat(joining).isNotDone();

        group.advance(100);
        assertThat(group.now(joining).members()).hasSize(1);

        group.advance(SESSION_MS - 100);
        assertThat(group.now(b.join()).errorCode()).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
    }

    @Test
    void theOldestOfTooManyPendingMemberIdsIsEvicted() {
        for (Client early : List.of(a, b)) {
            early.modern = true;
            group.now(early.join());
        }
        c.modern = true;
        for (int i = 0; i < 9_999; i++) {
            c.id = "";
            assertThat(group.now(c.join()).errorCode()).isEqualTo(ErrorCode.MEMBER_ID_REQUIRED);
        }

        assertThat(group.now(a.join()).errorCode()).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
        b.join();
        assertThat(group.memberNames()).containsExactly(b.name);
    }

    @Test
    void theProtocolIsTheFavouriteOfMostAmongThoseThatAllSupport() {
        a.protocols = List.of("range", "sticky");
        b.protocols = List.of("custom", "sticky", "range");
        c.protocols = List.of("sticky", "range");
        group.stabilize(a, b, c);
        Client stranger = group.new Client("stranger", null);
        stranger.protocols = List.of("custom");

        assertThat(a.joined.protocolName()).isEqualTo("sticky");
        assertThat(group.now(stranger.join()).errorCode()).isEqualTo(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
    }

    @Test
    void aStableGroupCarriesOnAfterARestartAndDropsWhoeverDoesNotReturn() {
        group.stabilize(a, b);

        group.restart();

        assertThat(group.now(b.sync()).assignment()).isEqualTo(Bytes.utf8(b.id));
        heartbeatFor(SESSION_MS, b);
        assertThat(group.memberNames()).containsExactly("b");
    }

    @Test
    void theLastMemberToLeaveEmptiesTheGroupForGood() {
        group.stabilize(a);

        assertThat(a.leave()).isEqualTo(ErrorCode.NONE);
        group.restart();

        assertThat(group.describe().groupState()).isEqualTo("Empty");
        assertThat(group.now(b.join()).generationId()).isEqualTo(a.joined.generationId() + 2);
    }

    @Test
    void aStaticMemberRejoinsWithoutARebalanceAndFencesItsOldMemberId() {
        Client old = group.new Client("old", "pod-1");
        group.stabilize(old, b);
        Client fresh = group.new Client("fresh", "pod-1");
        fresh.modern = true;

        assertThat(group.now(fresh.join()).skipAssignment()).isTrue();
        group.restart();

        assertThat(group.now(fresh.sync()).assignment()).isEqualTo(Bytes.utf8(old.id));
        assertThat(b.heartbeat()).isEqualTo(ErrorCode.NONE);
        assertThat(old.heartbeat()).isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
    }

    @Test
    void aStaticMemberThatReturnsBeforeTheSyncRestartsTheRebalance() {
        Client old = group.new Client("old", "pod-1");
        group.stabilize(a, old);
        a.join();
        old.join();
        var syncing = old.sync();

        group.new Client("fresh", "pod-1").join();

        assertThat(group.now(syncing).errorCode()).isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
        assertThat(a.heartbeat()).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
    }

    @Test
    void anInitialDelayGathersMembersIntoOneGeneration() {
        group.restart(3_000, 2);

        var first = a.join();
        group.advance(2_000);
        b.join();
        assertThat(group.now(c.join()).errorCode()).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
        group.advance(3_999);
        assertThat(first).isNotDone();
        group.advance(1);

        assertThat(group.now(first).members()).hasSize(2);
    }

    @Test
    void anAssignmentThatCannotBeStoredIsNeverHandedOut() {
        group.stabilize(a);
        b.join();
        a.join();
        group.log.holdAppends();
        group.commitsWhenIdle = false;
        var syncs = List.of(b.sync(), a.sync());
        assertThat(syncs).noneMatch(CompletableFuture::isDone);

        group.log.failAll(ErrorCode.KAFKA_STORAGE_ERROR);

        assertThat(syncs)
                .allSatisfy(sync -> assertThat(group.now(sync).errorCode()).isEqualTo(ErrorCode.NOT_COORDINATOR));
        assertThat(group.memberNames()).containsExactly("a");
    }

    @Test
    void unloadingAShardFailsItsPendingRequests() {
        group.stabilize(a);
        var joining = b.join();

        group.coordinator.unload(0);

        assertThat(group.now(joining).errorCode()).isEqualTo(ErrorCode.NOT_COORDINATOR);
        assertThat(a.heartbeat()).isEqualTo(ErrorCode.NOT_COORDINATOR);
    }

    private void heartbeatFor(int durationMs, Client client) {
        for (int elapsedMs = 0; elapsedMs < durationMs; elapsedMs += 1_000) {
            client.heartbeat();
            group.advance(1_000);
        }
    }
}
