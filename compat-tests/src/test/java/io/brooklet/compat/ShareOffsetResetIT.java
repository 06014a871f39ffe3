package io.brooklet.compat;

import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.ShareSession.OPEN;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Deliveries;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.NumberedRecords;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareMember;
import io.brooklet.compat.fixture.ShareSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** Where a share group starts in a partition that it has not read: {@code share.auto.offset.reset}. */
class ShareOffsetResetIT extends ShareScenario {
    private static final String RESET = "share.auto.offset.reset";

    @Test
    void byDefaultItStartsAtTheEndAsOfItsFirstFetch() {
        var log = newPartition();
        new RawShareMember(group.configure(ASSIGN_AT_ONCE)).join(log.topic());
        NumberedRecords.append(log, 5);
        var session = newSession(log);
        // Kafka lists the partition in a new session's reply once it has loaded it.
        eventually().until(() -> {
            var reply = session.fetch(
                    session.fetchRequest(10).setShareSessionEpoch(OPEN).setMaxWaitMs(50));
            assertThat(Deliveries.ranges(reply)).isEmpty();
            return !Deliveries.partitions(reply).isEmpty();
        });

        NumberedRecords.append(log, 2);

        assertThat(session.acquire()).isEqualTo("5-6x1");
    }

    @Test
    void earliestIsTheLogStartEvenInsideABatch() {
        var log = NumberedRecords.append(newPartition(), 5, 5);
        log.deleteBefore(7);

        assertThat(join(log, "earliest").acquire()).isEqualTo("7-9x1");
    }

    @Test
    void aDurationStartsAtTheFirstRecordThatIsYoungEnough() {
        var log = new KeyedLog(newPartition()).write("a=old", "b=old");
        log.at(System.currentTimeMillis() - Duration.ofHours(1).toMillis()).write("c=young", "d=young");

        assertThat(join(log.partition(), "by_duration:PT5H").acquire()).isEqualTo("2-3x1");
    }

    @Test
    void aStoredStartBeatsTheSetting() {
        var log = sharedLog(10);
        group.startAt(log, 4);

        assertThat(join(log, "earliest").acquire()).isEqualTo("4-9x1");
    }

    @Test
    void aPartitionThatIsAddedLaterIsReadFromItsBeginningEvenUnderLatest() throws Exception {
        var log = newPartition();
        var member = new RawShareMember(group.configure(ASSIGN_AT_ONCE)).join(log.topic());

        clients.admin()
                .createPartitions(Map.of(log.topic().name(), NewPartitions.increaseTo(2)))
                .all()
                .get();
        topics.await(log.topic().name(), 2);
        var added = NumberedRecords.append(log.sibling(1), 3);
        member.awaitPartitions(log.topic(), 0, 1);

        assertThat(newSession(added).acquire()).isEqualTo("0-2x1");
    }

    @Test
    void anyOtherValueIsRefused() {
        assertThat(List.of("none", "EARLIEST", "by_duration", "by_duration:5h", "by_duration:-PT1H"))
                .allSatisfy(value ->
                        assertThat(group.settings().patch(set(RESET, value))).isEqualTo(Errors.INVALID_CONFIG));

        assertThat(group.settings().get(RESET).value()).isEqualTo("latest");
    }

    private ShareSession join(RawPartition log, String reset) {
        new RawShareMember(group.configure(ASSIGN_AT_ONCE, set(RESET, reset))).join(log.topic());
        return newSession(log);
    }
}
