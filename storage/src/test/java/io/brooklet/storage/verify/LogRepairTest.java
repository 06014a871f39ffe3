package io.brooklet.storage.verify;

import static io.brooklet.storage.TestStore.FOLDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.batch.LogRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogRepairTest {
    private static final int BATCH_BYTES = Batches.at(1).sizeBytes();
    private static final LogConfig CONFIG = Batches.config(10 * BATCH_BYTES, Long.MAX_VALUE);

    private final TestStore test = new TestStore(6);

    @BeforeEach
    void writeThreeSegmentsAndStop() throws IOException {
        Log log = test.open(CONFIG);
        for (int i = 0; i < 25; i++) {
            test.append(log, Batches.at(i));
        }
        log.trimmer().moveStart(2);
        test.time.runDue();
        log.close();
    }

    @Test
    void anUndamagedLogHasNoProblems() throws IOException {
        assertThat(check().problems()).isEmpty();
        assertThat(check().recordCount()).isEqualTo(25);
    }

    @Test
    void aFlippedBitFromAnEarlierRunIsNeverServed() throws IOException {
        test.overwrite(segment(10), 3L * BATCH_BYTES + 90, (byte) '!');

        Log log = test.open(CONFIG);

        assertThatThrownBy(() -> test.consume(log))
                .isInstanceOf(DamageException.class)
                .hasMessageContaining(segment(10) + " is damaged at position " + 3 * BATCH_BYTES);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, 16, 30})
    void damageInTheMiddleIsSetAsideAndTheBatchesOnBothSidesKeepTheirOffsets(int positionInBatch) throws IOException {
        var noise = new byte[BATCH_BYTES + 5 - positionInBatch];
        Arrays.fill(noise, (byte) 2);
        test.overwrite(segment(10), 3L * BATCH_BYTES + positionInBatch, noise);
        assertThat(check().problems())
                .singleElement()
                .extracting(Problem::description)
                .asString()
                .contains("position " + 3 * BATCH_BYTES, "offsets 13 to 14");

        List<Path> setAside = repair();

        assertThat(test.disk.sizeBytes(setAside.get(0))).isEqualTo(2L * BATCH_BYTES);
        assertThat(offsets())
                .isEqualTo(LongStream.range(2, 25)
                        .filter(offset -> offset < 13 || offset > 14)
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"21, 5, 1", "21, 7, 23", "24, 5, 1"})
    void aBaseOffsetThatJumpsAheadIsNeverServedAndOnlyItsBatchIsSetAside(int offset, int byteInBatch, byte value)
            throws IOException {
        test.overwrite(segment(20), (offset - 20L) * BATCH_BYTES + byteInBatch, value);
        assertThatThrownBy(this::offsets).isInstanceOf(DamageException.class);
        test.start();

        repair();

        assertThat(offsets())
                .isEqualTo(LongStream.range(2, 25)
                        .filter(each -> each != offset)
                        .boxed()
                        .toList());
    }

    @Test
    void aConsumerReachesTheEndWhenTheLastBatchBeforeAnEmptyActiveSegmentIsLost() throws IOException {
        Log log = test.open(CONFIG);
        log.rewriter().rollIfOlderThan(-1);
        log.checkpoint();
        log.close();
        test.overwrite(segment(20), 4L * BATCH_BYTES + 90, (byte) '!');

        repair();

        assertThat(offsets()).endsWith(22L, 23L);
    }

    @Test
    void lostOffsetsAtTheEndAreNotGivenOutAgainAndAConsumerCanStillReachTheEnd() throws IOException {
        test.truncate(segment(20), 2L * BATCH_BYTES);
        test.disk.delete(segment(10));
        assertThat(check().problems())
                .extracting(Problem::description)
                .satisfiesExactly(
                        missing -> assertThat(missing).endsWith("offsets 10 to 19"),
                        cut -> assertThat(cut).endsWith("offsets 22 to 24"));

        repair();

        assertThat(offsets()).endsWith(9L, 20L, 21L);
        assertThat(test.open(CONFIG).endOffset()).isEqualTo(25);
    }

    @ParameterizedTest
    @ValueSource(strings = {"00000000000000000010.index", "00000000000000000010.timeindex", Checkpoint.FILE_NAME})
    void aDamagedIndexOrCheckpointIsRebuilt(String name) throws IOException {
        test.overwrite(FOLDER.resolve(name), 7, (byte) 99);
        assertThat(check().problems()).extracting(Problem::file).containsExactly(FOLDER.resolve(name));

        assertThat(repair()).isEmpty();

        assertThat(offsets()).containsAll(LongStream.range(2, 25).boxed().toList());
    }

    private List<Path> repair() throws IOException {
        List<Path> setAside = LogRepair.repair(
                test.services.files(), RepairPlan.of(check(), producer -> null, false, false), test.time);
        test.disk.losePower();
        test.start();
        assertThat(check().problems()).isEmpty();
        return setAside;
    }

    private LogCheck check() throws IOException {
        return LogCheck.of(test.services.files(), FOLDER);
    }

    private List<Long> offsets() throws IOException {
        return test.consume(test.open(CONFIG)).stream().map(LogRecord::offset).toList();
    }

    private static Path segment(long baseOffset) {
        return SegmentFile.LOG.in(FOLDER, baseOffset);
    }
}
