package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.ACCEPT;
import static io.brooklet.compat.fixture.Acknowledgement.GAP;
import static io.brooklet.compat.fixture.Acknowledgement.REJECT;
import static io.brooklet.compat.fixture.Acknowledgement.RELEASE;
import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.reject;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.Acknowledgement.renew;
import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acknowledgement;
import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of acknowledgement does to a record, and that a refused one does nothing. */
class ShareAcknowledgeIT extends ShareScenario {
    private RawPartition log;
    private ShareSession session;

    @BeforeEach
    void acquireHalf() {
        log = queue(sharedLog(5, 5, 5, 5));
        session = newSession(log);
        assertThat(session.acquire(10)).isEqualTo("0-9x1");
    }

    @ParameterizedTest
    @Versions(ApiKeys.SHARE_ACKNOWLEDGE)
    void inEveryVersionOnlyReleasedRecordsComeAgain(int version) {
        var request =
                session.acknowledgeRequest(accept(0, 1), release(2, 3), reject(4, 6), Acknowledgement.of(7, 9, GAP));

        assertThat(session.attempt(version, request)).isEqualTo(Errors.NONE);

        assertThat(session.acquire()).isEqualTo("2-3x2 10-19x1");
        group.awaitLag(log, 12);
    }

    @Test
    void aRangeMayHaveATypeForEachOffset() {
        session.acknowledge(Acknowledgement.of(3, 8, RELEASE, ACCEPT, RELEASE, REJECT, GAP, RELEASE));

        assertThat(session.acquire()).isEqualTo("3-3x2 5-5x2 8-8x2 10-19x1");
        group.awaitLag(log, 17);
    }

    @Test
    void aFetchCarriesAcknowledgementsAndReportsTheirErrorApartFromItsOwn() {
        var refused = Deliveries.only(session.fetch(session.fetchRequest(0, accept(100, 100))));
        var accepted = Deliveries.only(session.fetch(session.fetchRequest(0, accept(0, 7), release(8, 9))));

        assertError(refused.errorCode(), Errors.NONE);
        assertError(refused.acknowledgeErrorCode(), Errors.INVALID_REQUEST);
        assertError(accepted.acknowledgeErrorCode(), Errors.NONE);
        assertThat(session.acquire()).isEqualTo("8-9x2 10-19x1");
    }

    @Test
    void aMalformedAcknowledgementUndoesTheGoodOneBeforeIt() {
        assertThat(List.of(
                        accept(6, 5),
                        accept(1, 1),
                        Acknowledgement.of(5, 5),
                        Acknowledgement.of(5, 5, 5),
                        Acknowledgement.of(5, 5, -1),
                        Acknowledgement.of(5, 5, ACCEPT, ACCEPT),
                        Acknowledgement.of(5, 7, ACCEPT, ACCEPT)))
                .allSatisfy(
                        bad -> assertThat(session.attempt(accept(2, 3), bad)).isEqualTo(Errors.INVALID_REQUEST));

        assertStillHoldsEverything();
    }

    @Test
    void offsetsThatWereNeverAcquiredCannotBeAcknowledged() {
        assertThat(List.of(accept(10, 11), accept(100, 101), accept(9, 12)))
                .allSatisfy(
                        bad -> assertThat(session.attempt(accept(2, 3), bad)).isEqualTo(Errors.INVALID_REQUEST));

        assertStillHoldsEverything();
    }

    @Test
    void onlyItsHolderCanAcknowledgeARecord() {
        var other = newSession(log);
        assertThat(other.acquire(5)).isEqualTo("10-14x1");

        assertThat(List.of(accept(0, 9), release(0, 0), reject(4, 5), renew(9, 9), accept(9, 10)))
                .allSatisfy(bad -> assertThat(other.attempt(bad)).isEqualTo(Errors.INVALID_RECORD_STATE));
        assertThat(session.attempt(accept(0, 9), accept(10, 10))).isEqualTo(Errors.INVALID_RECORD_STATE);

        assertStillHoldsEverything();
        other.acknowledge(accept(10, 14));
    }

    @ParameterizedTest
    @ValueSource(ints = {GAP, ACCEPT, RELEASE, REJECT})
    void aRecordIsAcknowledgedOncePerDelivery(int type) {
        session.acknowledge(Acknowledgement.of(4, 4, type));

        assertThat(session.attempt(accept(3, 3), accept(4, 4))).isEqualTo(Errors.INVALID_RECORD_STATE);

        session.acknowledge(accept(3, 3));
    }

    @Test
    void offsetsBelowTheFirstUnfinishedRecordAreIgnored() {
        session.acknowledge(accept(0, 1));

        session.acknowledge(release(0, 1));
        session.acknowledge(release(1, 2));

        assertThat(session.acquire()).isEqualTo("2-2x2 10-19x1");
    }

    @Test
    void aRenewedRecordStaysWithItsHolderAndIsNotCountedAgain() {
        var reply = session.send(VERSION, session.acknowledgeRequest(renew(0, 9)));

        assertThat(reply.acquisitionLockTimeoutMs()).isEqualTo(30_000);
        assertError(reply.responses().iterator().next().partitions().get(0).errorCode(), Errors.NONE);
        assertThat(newSession(log).acquire()).isEqualTo("10-19x1");
        assertStillHoldsEverything();
    }

    @Test
    void aRenewalMustBeAnnouncedAndAFetchThatCarriesOneMustAskForNothing() {
        assertThat(session.attempt(
                        VERSION, session.acknowledgeRequest(renew(0, 0)).setIsRenewAck(false)))
                .isEqualTo(Errors.INVALID_REQUEST);
        assertThat(session.attempt(1, session.acknowledgeRequest(renew(0, 0)).setIsRenewAck(false)))
                .isEqualTo(Errors.INVALID_REQUEST);
        assertError(
                session.fetch(session.fetchRequest(10, renew(0, 0)).setIsRenewAck(true))
                        .errorCode(),
                Errors.INVALID_REQUEST);

        var reply = session.fetch(session.fetchRequest(0, renew(0, 0))
                .setIsRenewAck(true)
                .setMinBytes(0)
                .setMaxBytes(0));

        assertError(Deliveries.only(reply).acknowledgeErrorCode(), Errors.NONE);
        assertThat(Deliveries.ranges(reply)).isEmpty();
    }

    @Test
    void aGroupCanForbidRenewals() {
        group.configure(set("share.renew.acknowledge.enable", "false"));

        assertThat(session.attempt(accept(0, 0), renew(1, 1))).isEqualTo(Errors.INVALID_RECORD_STATE);

        assertStillHoldsEverything();
    }

    private void assertStillHoldsEverything() {
        session.acknowledge(release(0, 9));
        assertThat(session.acquireAtMost(10)).isEqualTo("0-9x2");
    }
}
