package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.renew;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShareSession;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Locks that time out. A test changes the group's duration between steps, so that only the locks it means are short. */
class ShareLocksIT extends ShareScenario {
    /** The least that Kafka allows. */
    private static final int SHORT_MS = 1000;

    private static final int LONG_MS = 60_000;

    private RawPartition log;
    private ShareSession slow;

    @BeforeEach
    void startOnOneBatch() {
        log = queue(sharedLog(10));
        slow = newSession(log);
    }

    @Test
    void anExpiredLockWakesAWaitingFetchAndItsHolderCanNoLongerAcknowledge() {
        lockFor(SHORT_MS);
        assertThat(slow.awaitRecords(VERSION, () -> slow.fetchRequest(10)).acquisitionLockTimeoutMs())
                .isEqualTo(SHORT_MS);
        var other = newSession(log);

        var reply = other.fetch(other.fetchRequest(10).setMaxWaitMs(2 * LONG_MS));

        assertThat(Deliveries.joined(Deliveries.ranges(reply))).isEqualTo("0-9x2");
        assertThat(slow.attempt(accept(0, 9))).isEqualTo(Errors.INVALID_RECORD_STATE);
    }

    @Test
    void aRenewalStartsANewLockForOnlyItsOffsets() {
        lockFor(LONG_MS);
        assertThat(slow.acquire()).isEqualTo("0-9x1");
        lockFor(SHORT_MS);

        slow.acknowledge(renew(3, 4));

        assertThat(newSession(log).gather(2)).isEqualTo("3-4x2");
        slow.acknowledge(accept(0, 2), accept(5, 9));
    }

    @Test
    @Tag("full")
    void aRenewedRecordOutlastsItsFirstLockAndAnAcceptedOneNeverReturns() {
        lockFor(5 * SHORT_MS);
        assertThat(slow.acquire()).isEqualTo("0-9x1");
        lockFor(LONG_MS);

        slow.acknowledge(renew(0, 2), accept(3, 5));

        assertThat(newSession(log).gather(4)).isEqualTo("6-9x2");
        slow.acknowledge(accept(0, 2));
        group.awaitLag(log, 4);
    }

    private void lockFor(int durationMs) {
        group.configure(set("share.record.lock.duration.ms", Integer.toString(durationMs)));
    }
}
