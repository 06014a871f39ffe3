package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.Versions;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which records a ShareFetch acquires, in the mode that takes whole batches and in the one that keeps to a number. */
class ShareAcquireIT extends ShareScenario {
    private RawPartition log;
    private ShareSession session;

    @BeforeEach
    void startOnFourBatchesOfFive() {
        log = queue(sharedLog(5, 5, 5, 5));
        session = newSession(log);
    }

    @ParameterizedTest
    @Versions(ApiKeys.SHARE_FETCH)
    void everyVersionReturnsTheRecordsThatItLocksAndForHowLong(int version) {
        var reply = session.awaitRecords(version, () -> session.fetchRequest(5));

        assertThat(reply.acquisitionLockTimeoutMs()).isEqualTo(30_000);
        assertThat(reply.responses())
                .extracting("topicId")
                .containsExactly(log.topic().id());
        assertThat(Deliveries.exactly(Deliveries.ranges(reply))).isEqualTo("0-4x1");
        assertThat(Batches.values(Deliveries.batches(Deliveries.only(reply))))
                .containsExactly("v0", "v1", "v2", "v3", "v4");
    }

    @Test
    void theNumberIsRoundedUpToTheEndOfABatch() {
        assertThat(session.acquire(1)).isEqualTo("0-4x1");
        assertThat(session.acquire(7)).isEqualTo("5-14x1");
        assertThat(session.acquire(100)).isEqualTo("15-19x1");
        assertThat(session.poll()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2, 0-4x1 5-9x1 10-14x1 15-19x1", "7, 0-9x1 10-19x1", "15, 0-14x1 15-19x1", "500, 0-19x1"})
    void aRangeEndsWithTheBatchThatBringsItToTheBatchSize(int batchSize, String ranges) {
        var reply = session.awaitRecords(VERSION, () -> session.fetchRequest(20).setBatchSize(batchSize));

        assertThat(Deliveries.exactly(Deliveries.ranges(reply))).isEqualTo(ranges);
    }

    @Test
    void aByteLimitBelowOneBatchStillGivesOne() {
        assertThat(session.acquire(() -> session.fetchRequest(20).setMaxBytes(10)))
                .isEqualTo("0-4x1");
    }

    @Test
    void theRecordLimitModeCutsBatchesAndTheOtherModeFinishesThem() {
        assertThat(session.acquireAtMost(2)).isEqualTo("0-1x1");
        assertThat(session.acquireAtMost(2)).isEqualTo("2-3x1");
        assertThat(session.acquireAtMost(7)).isEqualTo("4-10x1");
        assertThat(session.acquire(1)).isEqualTo("11-14x1");
    }

    @Test
    void aPartOfABatchComesWithTheWholeBatch() {
        assertThat(session.acquireAtMost(6)).isEqualTo("0-5x1");

        var reply = session.awaitRecords(VERSION, () -> session.fetchRequest(2).setShareAcquireMode((byte) 1));

        assertThat(Deliveries.exactly(Deliveries.ranges(reply))).isEqualTo("6-7x1");
        assertThat(Batches.values(Deliveries.batches(Deliveries.only(reply))))
                .containsExactly("v5", "v6", "v7", "v8", "v9");
    }

    @Test
    void consumersOfOneGroupGetDifferentRecordsAndAnotherGroupGetsThemAll() {
        var other = newSession(log);

        assertThat(session.acquire(5)).isEqualTo("0-4x1");
        assertThat(other.acquireAtMost(3)).isEqualTo("5-7x1");
        assertThat(session.acquire()).isEqualTo("8-19x1");
        assertThat(other.poll()).isEmpty();

        var otherGroup = RawShareGroup.create(wire).startAt(log, 0);
        assertThat(new ShareSession(connect(), otherGroup, log).acquire()).isEqualTo("0-19x1");
    }

    @Test
    void releasedRecordsComeFirstAndNewOnesFollowInTheSameReply() {
        assertThat(session.acquire(10)).isEqualTo("0-9x1");
        session.acknowledge(release(1, 2), release(4, 4));

        var reply = session.awaitRecords(VERSION, () -> session.fetchRequest(100));

        assertThat(Deliveries.joined(Deliveries.ranges(reply))).isEqualTo("1-2x2 4-4x2 10-19x1");
        assertThat(Batches.values(Deliveries.batches(Deliveries.only(reply)))).contains("v1", "v2", "v4", "v10", "v19");
    }

    @Test
    void theRecordLimitModeAlsoCountsReleasedRecords() {
        assertThat(session.acquire(5)).isEqualTo("0-4x1");
        assertThat(session.acquire(5)).isEqualTo("5-9x1");
        assertThat(session.acquire(5)).isEqualTo("10-14x1");
        session.acknowledge(release(0, 4), release(10, 14));

        assertThat(session.acquireAtMost(3)).isEqualTo("0-2x2");
        assertThat(session.acquireAtMost(4)).isEqualTo("3-4x2 10-11x2");
        assertThat(session.acquireAtMost(5)).isEqualTo("12-14x2 15-16x1");
    }
}
