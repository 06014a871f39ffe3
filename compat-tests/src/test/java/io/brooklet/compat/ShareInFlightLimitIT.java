package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.reject;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShareSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code share.partition.max.record.locks} bounds how far a group reads past its first unfinished record. */
class ShareInFlightLimitIT extends ShareScenario {
    private RawPartition log;
    private ShareSession session;

    @BeforeEach
    void limitToAHundred() {
        group.configure(set("share.partition.max.record.locks", "100"));
        log = queue(sharedLog(30, 30, 30, 30, 30, 30, 30, 30));
        session = newSession(log);
    }

    @Test
    void theLimitIsRoundedUpToABatchAndHoldsForTheWholeGroup() {
        assertThat(session.acquire()).isEqualTo("0-119x1");

        assertThat(session.poll()).isEmpty();
        assertThat(newSession(log).poll()).isEmpty();
    }

    @Test
    void onlyFinishingTheOldestRecordsMakesRoom() {
        assertThat(session.acquire()).isEqualTo("0-119x1");

        session.acknowledge(accept(1, 59));
        assertThat(session.poll()).isEmpty();

        session.acknowledge(reject(0, 0));
        assertThat(session.acquire()).isEqualTo("120-179x1");
    }

    @Test
    void aReleasedRecordIsDeliveredAgainThoughThereIsNoRoom() {
        assertThat(session.acquire()).isEqualTo("0-119x1");

        session.acknowledge(release(60, 60));

        assertThat(session.acquire()).isEqualTo("60-60x2");
    }

    @Test
    void theRecordLimitModeStopsAtTheLimitItself() {
        assertThat(session.acquireAtMost(500)).isEqualTo("0-99x1");
    }
}
