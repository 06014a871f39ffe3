package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.ACCEPT;
import static io.brooklet.compat.fixture.Acknowledgement.GAP;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acknowledgement;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a share group gets of transactions. A marker is acquired like a record, and the client acknowledges it as a gap. */
class ShareTransactionsIT extends ShareScenario {
    private RawPartition log;
    private Transactor transactor;

    /** Offsets 0-1 are committed, 3-4 aborted and 6-7 open. The markers are at 2 and 5. */
    @BeforeEach
    void writeThreeTransactions() {
        log = queue(newPartition());
        transactor = newTransactor(TransactionProtocol.V2);
        transactor.write(log, "a", "b").commit();
        transactor.write(log, "c", "d").abort();
        transactor.write(log, "e", "f");
    }

    @Test
    void byDefaultAbortedAndOpenRecordsAreDelivered() {
        assertThat(newSession(log).acquire()).isEqualTo("0-7x1");
    }

    @Test
    void readCommittedSkipsAbortedRecordsAndWaitsForACommit() {
        var session = readCommitted();

        assertThat(session.acquire()).isEqualTo("0-2x1 5-5x1");
        assertThat(session.poll()).isEmpty();
        session.acknowledge(release(0, 2), release(5, 5));
        assertThat(session.acquire()).isEqualTo("0-2x2 5-5x2");

        transactor.commit();

        assertThat(session.gather(3)).isEqualTo("6-8x1");
    }

    @Test
    void abortedRecordsAreFinishedWithoutAnAcknowledgement() {
        transactor.abort();
        var session = readCommitted();

        assertThat(session.gather(5)).isEqualTo("0-2x1 5-5x1 8-8x1");
        session.acknowledge(
                Acknowledgement.of(0, 2, ACCEPT, ACCEPT, GAP),
                Acknowledgement.of(5, 5, GAP),
                Acknowledgement.of(8, 8, GAP));

        group.awaitLag(log, 0);
    }

    @Test
    void theRecordLimitModePassesAbortedRecordsToo() {
        var session = readCommitted();

        assertThat(session.acquireAtMost(2)).isEqualTo("0-1x1");
        assertThat(session.acquireAtMost(1)).isEqualTo("2-2x1");
        assertThat(session.acquireAtMost(1)).isEqualTo("5-5x1");
    }

    private ShareSession readCommitted() {
        group.configure(set("share.isolation.level", "read_committed"));
        return newSession(log);
    }
}
