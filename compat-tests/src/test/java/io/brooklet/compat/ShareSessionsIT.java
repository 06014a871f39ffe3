package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ShareSession.CLOSE;
import static io.brooklet.compat.fixture.ShareSession.OPEN;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.harness.WireClient;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A share session's epochs, and what becomes of its records when it ends. */
class ShareSessionsIT extends ShareScenario {
    private RawPartition log;
    private ShareSession session;

    @BeforeEach
    void acquireEverything() {
        log = queue(sharedLog(10));
        session = newSession(log);
        assertThat(session.acquire()).isEqualTo("0-9x1");
    }

    @Test
    void bothApisCountOnOneEpochAndAWrongOneLeavesTheSessionAsItWas() {
        session.acknowledge(accept(0, 0));
        int next = session.fetchRequest(1).shareSessionEpoch();

        for (int wrong : List.of(next - 1, next + 1, -2)) {
            assertRefused(wrong, Errors.INVALID_SHARE_SESSION_EPOCH);
        }

        session.acknowledge(release(1, 9));
        assertThat(session.acquire()).isEqualTo("1-9x2");
    }

    @Test
    void aRequestThatOpensASessionCannotAcknowledge() {
        var fetch = session.fetchRequest(1, accept(0, 9)).setShareSessionEpoch(OPEN);
        var acknowledge = session.acknowledgeRequest(accept(0, 9)).setShareSessionEpoch(OPEN);

        assertError(session.fetch(fetch).errorCode(), Errors.INVALID_REQUEST);
        assertError(session.send(VERSION, acknowledge).errorCode(), Errors.INVALID_SHARE_SESSION_EPOCH);

        session.acknowledge(release(0, 9));
        assertThat(session.acquire()).isEqualTo("0-9x2");
    }

    @Test
    void aRequestNeedsAGroupAndAMemberIdOfAtMost36Characters() {
        for (String id : Arrays.asList(null, "", "m".repeat(37))) {
            assertError(session.fetch(session.fetchRequest(1).setMemberId(id)).errorCode(), Errors.INVALID_REQUEST);
            assertError(
                    session.send(
                                    VERSION,
                                    session.acknowledgeRequest(accept(0, 0)).setMemberId(id))
                            .errorCode(),
                    Errors.INVALID_REQUEST);
        }
        assertError(session.fetch(session.fetchRequest(1).setGroupId(null)).errorCode(), Errors.INVALID_REQUEST);

        var longest = session.fetchRequest(1).setMemberId("m".repeat(36)).setShareSessionEpoch(OPEN);
        assertError(session.fetch(longest).errorCode(), Errors.NONE);
    }

    @Test
    void openingASessionAgainRestartsItsEpochAndKeepsItsRecords() {
        session.acknowledge(accept(0, 0));

        var reply = session.fetch(session.fetchRequest(10).setShareSessionEpoch(OPEN));

        assertThat(Deliveries.only(reply).acquiredRecords()).isEmpty();
        assertThat(session.attempt(
                        VERSION, session.acknowledgeRequest(accept(1, 9)).setShareSessionEpoch(1)))
                .isEqualTo(Errors.NONE);
    }

    @Test
    void aClosingFetchAcknowledgesAcquiresNothingAndReleasesTheRest() {
        session.acknowledge(release(9, 9));

        var reply = session.fetch(session.fetchRequest(10, accept(0, 3)).setShareSessionEpoch(CLOSE));

        assertError(Deliveries.only(reply).acknowledgeErrorCode(), Errors.NONE);
        assertThat(Deliveries.ranges(reply)).isEmpty();
        assertThat(newSession(log).gather(6)).isEqualTo("4-9x2");
    }

    @Test
    void aClosingAcknowledgementReleasesTheRestAndTheSessionIsGone() {
        var request = session.acknowledgeRequest(accept(0, 3));
        int next = request.shareSessionEpoch() + 1;

        assertThat(session.attempt(VERSION, request.setShareSessionEpoch(CLOSE)))
                .isEqualTo(Errors.NONE);

        assertThat(newSession(log).gather(6)).isEqualTo("4-9x2");
        assertRefused(next, Errors.SHARE_SESSION_NOT_FOUND);
        assertRefused(CLOSE, Errors.SHARE_SESSION_NOT_FOUND);
    }

    @Test
    void losingTheConnectionThatOpenedASessionEndsIt() {
        session.wire().close();

        assertThat(newSession(log).gather(10)).isEqualTo("0-9x2");
        assertThat(session.moveTo(connect()).fetch(session.fetchRequest(1)).errorCode())
                .isEqualTo(Errors.SHARE_SESSION_NOT_FOUND.code());
    }

    @Test
    void anotherConnectionMayUseTheSessionAndItsLossEndsNothing() {
        WireClient opener = session.wire();
        WireClient other = connect();
        session.moveTo(other).acknowledge(accept(0, 3), release(4, 4));
        // The end of a session that it did open shows when the broker has noticed the loss.
        assertThat(new ShareSession(other, group, log).acquire()).isEqualTo("4-4x2");

        other.close();

        assertThat(newSession(log).acquire()).isEqualTo("4-4x3");
        session.moveTo(opener).acknowledge(accept(5, 9));
    }

    @Test
    void leavingTheGroupDoesNotEndTheSession() {
        var member = new RawShareMember(group);
        String id = session.fetchRequest(1).memberId();
        assertError(member.send(member.request(log.topic()).setMemberId(id)).errorCode(), Errors.NONE);

        assertError(
                member.send(member.request().setMemberId(id).setMemberEpoch(-1)).errorCode(), Errors.NONE);

        session.acknowledge(accept(0, 9));
        group.awaitLag(log, 0);
    }

    private void assertRefused(int epoch, Errors expected) {
        var fetched = session.fetch(session.fetchRequest(1, accept(1, 9)).setShareSessionEpoch(epoch));
        var acknowledged =
                session.send(VERSION, session.acknowledgeRequest(accept(1, 9)).setShareSessionEpoch(epoch));

        assertError(fetched.errorCode(), expected);
        assertThat(fetched.responses()).isEmpty();
        assertError(acknowledged.errorCode(), expected);
        assertThat(acknowledged.responses()).isEmpty();
    }
}
