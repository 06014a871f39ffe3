package io.brooklet.compat;

import static io.brooklet.compat.fixture.Acknowledgement.ACCEPT;
import static io.brooklet.compat.fixture.Acknowledgement.GAP;
import static io.brooklet.compat.fixture.Acknowledgement.accept;
import static io.brooklet.compat.fixture.Acknowledgement.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acknowledgement;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.NumberedRecords;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.ShareSession;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A share group on a log that loses records, to compaction or from its start. */
class ShareCleaningIT extends CleaningScenario {
    @Test
    void offsetsThatCompactionRemovedAreAcquiredWithTheirNeighboursAndAcknowledgedAsGaps() {
        KeyedLog log = newCompactedLog(Map.of());
        log.write("a=1", "b=1", "c=1")
                .write("b=2", "d=1")
                .write("b=3", "d=2")
                .roll()
                .write("e=1");
        log.awaitOffsets(0L, 2L, 5L, 6L, 7L);
        var group = RawShareGroup.create(wire).startAt(log.partition(), 0);
        var session = new ShareSession(connect(), group, log.partition());

        assertThat(session.gather(8)).isEqualTo("0-7x1");
        session.acknowledge(Acknowledgement.of(0, 7, ACCEPT, GAP, ACCEPT, GAP, GAP, ACCEPT, ACCEPT, ACCEPT));

        group.awaitLag(log.partition(), 0);
    }

    @Test
    void aReleasedRecordThatIsCompactedAwayDoesNotHoldUpTheRest() {
        KeyedLog log = newCompactedLog(Map.of()).write("a=1");
        var group = RawShareGroup.create(wire).startAt(log.partition(), 0);
        var session = new ShareSession(connect(), group, log.partition());
        assertThat(session.acquire()).isEqualTo("0-0x1");
        session.acknowledge(release(0, 0));

        log.write("a=2").roll().write("b=1").awaitOffsets(1L, 2L);

        assertThat(session.gather(2)).isEqualTo("1-2x1");
        session.acknowledge(accept(1, 2));
        group.awaitLag(log.partition(), 0);
    }

    @Test
    void whenTheLogStartPassesTheGroupReleasedRecordsAreGoneAndHeldOnesCanBeAccepted() {
        var log = NumberedRecords.append(newPartition(), 5, 5, 5, 5);
        var group = RawShareGroup.create(wire).startAt(log, 0);
        var session = new ShareSession(connect(), group, log);
        assertThat(session.acquire(10)).isEqualTo("0-9x1");
        session.acknowledge(release(5, 9));

        log.deleteBefore(15);

        assertThat(session.acquire()).isEqualTo("15-19x1");
        session.acknowledge(accept(0, 4));
        session.acknowledge(accept(15, 19));
        group.awaitLag(log, 0);
    }

    @Test
    void aGroupThatRetentionOvertookGoesOnFromTheLogStart() {
        KeyedLog log = newLog(Map.of("retention.ms", ONE_HOUR));
        var group = RawShareGroup.create(wire).startAt(log.partition(), 0);

        log.write("a=1", "b=1").at(System.currentTimeMillis()).write("c=1").awaitStart(2);

        assertThat(new ShareSession(connect(), group, log.partition()).acquire())
                .isEqualTo("2-2x1");
    }
}
