package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.ShareSession.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acknowledgement;
import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.ShareSession;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A record is delivered a limited number of times, and in ever smaller company as it nears the limit. */
class ShareDeliveryLimitIT extends ShareScenario {
    @Test
    void byDefaultTheFourthDeliveryIsHalvedAndTheFifthIsAloneAndTheLast() {
        var log = queue(sharedLog(8));
        var session = newSession(log);

        assertThat(releaseEach(session, 6)).containsExactly("0-7x1", "0-7x2", "0-7x3", "0-3x4", "0-0x5", "1-1x5");
        group.awaitLag(log, 6);
    }

    @ParameterizedTest
    @CsvSource({
        "3, 0-63x1 0-63x2 0-0x3",
        "4, 0-63x1 0-63x2 0-31x3 0-0x4",
        "10, 0-63x1 0-63x2 0-63x3 0-63x4 0-63x5 0-31x6 0-15x7 0-7x8 0-3x9 0-0x10"
    })
    void eachDeliveryPastHalfTheLimitHalvesTheRange(int limit, String deliveries) {
        limitTo(limit);
        var session = newSession(queue(sharedLog(64)));

        assertThat(String.join(" ", releaseEach(session, limit))).isEqualTo(deliveries);
        assertThat(session.acquire()).isEqualTo("1-1x" + limit);
    }

    @Test
    void aThrottledReplyHasNothingElseAndTheNextNeedsNoAcknowledgement() {
        var session = newSession(queue(sharedLog(8, 3)));
        for (int count = 1; count <= 3; count++) {
            assertThat(session.acquire(8)).isEqualTo("0-7x" + count);
            session.acknowledge(release(0, 7));
        }

        assertThat(session.acquire()).isEqualTo("0-3x4");
        assertThat(session.acquire()).isEqualTo("4-7x4");
        assertThat(session.acquire()).isEqualTo("8-10x1");
    }

    @Test
    void aLimitOfTwoDoesNotThrottleAndTheLastDeliveryCanStillBeAccepted() {
        limitTo(2);
        var log = queue(sharedLog(8, 3));
        var session = newSession(log);
        assertThat(session.acquire(8)).isEqualTo("0-7x1");
        session.acknowledge(release(0, 7));
        assertThat(session.acquire(8)).isEqualTo("0-7x2");

        session.acknowledge(accept(0, 3), release(4, 7));

        assertThat(session.acquire()).isEqualTo("8-10x1");
        group.awaitLag(log, 3);
    }

    @Test
    void theEndOfASessionUsesUpADelivery() {
        limitTo(2);
        var log = queue(sharedLog(8));
        for (int count = 1; count <= 2; count++) {
            var session = newSession(log);
            assertThat(session.gather(8)).isEqualTo("0-7x" + count);
            session.close();
        }

        group.awaitLag(log, 0);
        assertThat(newSession(log).poll()).isEmpty();
    }

    private void limitTo(int deliveries) {
        group.configure(set("share.delivery.count.limit", Integer.toString(deliveries)));
    }

    /** What so many fetches acquire, when each releases all that it got. */
    private static List<String> releaseEach(ShareSession session, int fetches) {
        List<String> deliveries = new ArrayList<>();
        while (deliveries.size() < fetches) {
            var ranges = Deliveries.ranges(session.awaitRecords(VERSION, () -> session.fetchRequest(500)));
            deliveries.add(Deliveries.joined(ranges));
            session.acknowledge(ranges.stream()
                    .map(range -> release(range.firstOffset(), range.lastOffset()))
                    .toArray(Acknowledgement[]::new));
        }
        return deliveries;
    }
}
