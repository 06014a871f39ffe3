package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compaction and retention of a log that holds transactions. */
class TransactionCleaningIT extends CleaningScenario {
    private KeyedLog log;
    private Transactor first;
    private Transactor second;

    /** Markers carry the broker's time, so the records start from there too, or each marker would roll a segment. */
    @BeforeEach
    void createLogAndProducers() {
        log = newCompactedLog(Map.of("delete.retention.ms", "0")).at(System.currentTimeMillis());
        first = newTransactor(TransactionProtocol.ORIGINAL);
        second = newTransactor(TransactionProtocol.V2);
    }

    @Test
    void abortedRecordsAndTombstonesAreRemovedAndSupersedeNothing() {
        first.write(log, "a=committed", "b=committed").commit();
        first.write(log, "a=aborted").abort();
        second.write(log, "b", "c=aborted").abort();

        clean();

        assertThat(stored()).containsExactly("0:a=committed", "1:b=committed");
    }

    @ParameterizedTest
    @CsvSource({"true, 2:a=open", "false, 1:a=new"})
    void theCleanerStopsAtAnOpenTransactionAndFollowsItsOutcome(boolean commit, String survivor) {
        log.write("a=old", "a=new").roll();
        first.write(log, "a=open");
        log.roll().write("b=old", "b=new").roll().write("_end=1");

        eventually().untilAsserted(() -> assertThat(stored()).doesNotContain("0:a=old"));
        awaitCleaner();
        assertThat(stored()).containsExactly("1:a=new", "2:a=open", "3:b=old", "4:b=new");

        first.end(commit);
        clean();
        assertThat(stored()).containsExactly(survivor, "4:b=new");
    }

    @Test
    void markersShareAKeyYetEachStaysAsLongAsItsRecords() {
        first.write(log, "a=1").commit().write(log, "b=1").commit();
        second.write(log, "c=1").commit();

        cleanUntilSettled();

        assertThat(markerOffsets()).containsExactly(1L, 3L, 5L);
        assertThat(committed()).containsExactly("1", "1", "1");
    }

    @Test
    void aMarkerGoesAfterItsRecordsWithoutHidingTheProducersLaterCommit() {
        first.write(log, "a=superseded").commit();
        first.write(log, "b=aborted").abort();
        first.write(log, "a=kept").commit();

        cleanUntilSettled();

        assertThat(markerOffsets()).containsExactly(5L);
        assertThat(committed()).containsExactly("kept");
    }

    @Test
    void aMarkerWithNoRecordsLeftStaysForTheDeleteRetention() {
        log = newCompactedLog(Map.of("delete.retention.ms", ONE_HOUR)).at(System.currentTimeMillis());
        first.write(log, "a=aborted").abort().write(log, "a=kept").commit();

        cleanUntilSettled();

        assertThat(stored()).containsExactly("2:a=kept");
        assertThat(markerOffsets()).containsExactly(1L, 3L);
    }

    @Test
    void aTransactionWhoseAbortIsInTheActiveSegmentIsCleanedUpToThereAndHiddenBeyond() {
        log.write("a=committed");
        first.write(log, "a=aborted");
        log.roll();
        first.write(log, "b=aborted");
        log.roll();
        first.write(log, "c=aborted").abort();

        log.await("0:a=committed", "3:c=aborted");

        assertThat(committed()).containsExactly("committed");
        assertThat(clients.readCommitted(log.partition(), 3)).isEmpty();
    }

    @Test
    void aProducerWhoseRecordsWereAllAbortedAndRemovedKeepsItsSequence() {
        first.write(log, "a=aborted", "b=aborted").abort();
        cleanUntilSettled();

        first.write(log, "a=next").commit();

        assertThat(committed()).containsExactly("next");
    }

    @Test
    void interleavedTransactionsCompactToTheLastCommittedValueOfEachKey() {
        Random random = new Random(4);
        Map<String, Integer> expected = new HashMap<>();
        Map<Transactor, Map<String, Integer>> open = Map.of(first, new HashMap<>(), second, new HashMap<>());
        for (int step = 0; step < 120; step++) {
            Transactor transactor = random.nextBoolean() ? first : second;
            String key = "key" + random.nextInt(12);
            transactor.write(log, key + "=" + step);
            open.get(transactor).put(key, step);
            if (random.nextInt(4) == 0) {
                boolean commit = random.nextBoolean();
                transactor.end(commit);
                if (commit) {
                    open.get(transactor).forEach((written, value) -> expected.merge(written, value, Math::max));
                }
                open.get(transactor).clear();
            }
            if (step % 10 == 9) {
                log.roll();
            }
        }
        open.keySet()
                .forEach(transactor -> transactor.write(log, "key0=aborted").abort());

        cleanUntilSettled();

        assertThat(expected).hasSizeGreaterThan(8);
        assertThat(committed())
                .isEqualTo(
                        expected.values().stream().sorted().map(String::valueOf).toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatRetentionLeavesOfAnOpenTransactionStillFollowsItsOutcome(boolean commit) {
        log = newLog(Map.of("retention.ms", ONE_HOUR));
        first.write(log, "a=expired");
        first.write(log.at(System.currentTimeMillis()), "b=left");

        log.awaitStart(1);
        assertThat(log.partition().transactions().stableOffset()).isEqualTo(1);

        first.end(commit).write(log, "c=later").commit();
        assertThat(committed()).isEqualTo(commit ? List.of("left", "later") : List.of("later"));
    }

    /** Waits until the cleaner has passed over all that was written. Its own records' keys and values begin with "_". */
    private void clean() {
        log.write("_pass=_stale", "_pass=_fresh").roll().write("_end=_");
        eventually()
                .untilAsserted(
                        () -> assertThat(log.read()).isNotEmpty().noneMatch(record -> record.endsWith("_stale")));
    }

    /** One pass removes a transaction's records, the next sets its marker's deadline, and the third removes that. */
    private void cleanUntilSettled() {
        for (int pass = 0; pass < 4; pass++) {
            clean();
        }
    }

    private List<String> stored() {
        return log.read().stream().filter(record -> !record.contains("_")).toList();
    }

    private List<String> committed() {
        return clients.readCommitted(log.partition()).stream()
                .filter(value -> !value.startsWith("_"))
                .toList();
    }

    private List<Long> markerOffsets() {
        return log.partition().transactions().markers().stream()
                .map(Marker::offset)
                .toList();
    }
}
