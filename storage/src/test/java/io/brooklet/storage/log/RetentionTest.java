package io.brooklet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private static final int BATCH_BYTES = Batches.at(1).sizeBytes();
    private static final long WEEK_MS = Duration.ofDays(7).toMillis();

    private final TestStore test = new TestStore(4);
    private Log log;

    @Test
    void segmentsGoWithTheirIndexesOnceTheirNewestRecordIsTooOld() throws IOException {
        open(WEEK_MS, -1);
        for (int day = 0; day < 6; day++) {
            test.append(log, Batches.at(test.time.wallMs()));
            test.time.advance(WEEK_MS / 7);
        }

        test.time.advance(2 * WEEK_MS / 7);
        test.expire(log);
        assertThat(log.startOffset()).isZero();
        test.time.advance(1);
        test.expire(log);

        assertThat(log.startOffset()).isEqualTo(2);
        assertThat(test.files("")).isNotEmpty().noneMatch(name -> name.startsWith("00000000000000000000"));
    }

    @Test
    void anIdleLogEmptiesAndKeepsItsNextOffsetAndItsProducersThroughALossOfPower() throws IOException {
        open(WEEK_MS, -1);
        test.append(
                log,
                Batches.at(Compression.NONE, 1, 2, 3).producer(7, (short) 0, 0).build());
        test.time.advance(2 * WEEK_MS);

        test.expire(log);
        test.disk.losePower();
        log = test.open(log.config());

        assertThat(List.of(log.startOffset(), log.endOffset(), log.sizeBytes())).containsExactly(3L, 3L, 0L);
        assertThat(log.producer(7).isKnown()).isTrue();
        log.trimmer().expireProducers(WEEK_MS);
        assertThat(log.producer(7).isKnown()).isFalse();
    }

    @Test
    void aTimestampFarInTheFutureHoldsBackTheSegmentsAfterIt() throws IOException {
        open(WEEK_MS, -1);
        for (long timestampMs : new long[] {1, 1, Long.MAX_VALUE / 2, 1, 1, 1}) {
            test.append(log, Batches.at(timestampMs));
        }
        test.time.advance(2 * WEEK_MS);

        test.expire(log);

        assertThat(log.startOffset()).isEqualTo(2);
    }

    @Test
    void sizeRetentionLeavesAtLeastItsLimitAndWorksOnAFullDisk() throws IOException {
        open(-1, 3L * BATCH_BYTES);
        append(8);
        test.disk.setFull(true);

        test.expire(log);

        assertThat(SegmentFile.LOG.offsetsAmong(test.files(".log"))).containsExactly(4L, 6L);
        test.disk.setFull(false);
        assertThat(test.consume(test.open(log.config()))).hasSize(4);
    }

    @Test
    void aStartInsideABatchHidesItsEarlierRecordsFromTimeLookupsForGood() throws IOException {
        open(-1, -1);
        test.append(log, Batches.at(30, 10, 20));

        CompletableFuture<Void> moved = log.trimmer().moveStart(1);
        test.time.runDue();
        assertThat(moved).isCompleted();
        test.disk.losePower();
        log = test.open(log.config());

        assertThat(log.byTime().firstAtOrAfter(0, 3).offset()).isOne();
        assertThat(log.byTime().withMaxTimestamp(3).offset()).isEqualTo(2);
    }

    @Test
    void aFetchThatIsUnderWayFinishesReadingADeletedSegment() throws IOException {
        open(-1, 0);
        append(2);
        LogRead underWay = log.read(0, 2, 1_000, true);

        test.expire(log);

        assertThat(TestStore.batchesOf(underWay)).hasSize(2);
        test.time.runDue();
        assertThat(test.files(".deleted")).isEmpty();
    }

    private void open(long maxAgeMs, long maxBytes) throws IOException {
        log = test.open(Batches.config(2 * BATCH_BYTES, new LogConfig.Retention(maxAgeMs, maxBytes), null));
    }

    private void append(int batches) throws IOException {
        for (int i = 0; i < batches; i++) {
            test.append(log, Batches.at(1));
        }
    }
}
