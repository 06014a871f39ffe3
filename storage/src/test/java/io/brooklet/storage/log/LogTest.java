package io.brooklet.storage.log;

import static io.brooklet.storage.TestStore.batchesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.segment.OffsetIndex;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LogTest {
    private static final int BATCH_BYTES = Batches.at(1, 1).sizeBytes();

    private final TestStore test = new TestStore(1);

    @Test
    void aLogThatWasNeverWrittenToHasNoFolder() throws IOException {
        Log log = test.open(Batches.config(1_000, 1_000));

        log.checkpoint();

        assertThat(log.read(0, 0, 100, true)).isEqualTo(LogRead.NOTHING);
        assertThat(test.disk.exists(TestStore.FOLDER)).isFalse();
    }

    @Test
    void segmentsRollBySizeAndAreNamedByTheirBaseOffset() throws IOException {
        filled(7, 3 * BATCH_BYTES);
        test.time.runDue();

        assertThat(test.files(".log"))
                .containsExactly("00000000000000000000.log", "00000000000000000006.log", "00000000000000000012.log");
        assertThat(test.files(".snapshot"))
                .containsExactly(
                        "00000000000000000006.snapshot",
                        "00000000000000000012.snapshot",
                        "00000000000000000014.snapshot");
    }

    @Test
    void segmentsRollWhenTheirRecordsSpanMoreThanSegmentMs() throws IOException {
        Log log = test.open(Batches.config(1 << 20, 1_000));

        for (long timestampMs : new long[] {5_000, 6_000, 6_001, 100, 7_002}) {
            test.append(log, Batches.at(timestampMs));
        }

        assertThat(SegmentFile.LOG.offsetsAmong(test.files(".log"))).containsExactly(0L, 2L, 4L);
    }

    @Test
    void segmentsOfRecordsWithoutTimestampsRollByTheBrokersClock() throws IOException {
        Log log = test.open(Batches.config(1 << 20, 1_000));

        for (int i = 0; i < 3; i++) {
            test.append(log, Batches.at(RecordBatch.NO_TIMESTAMP));
            test.time.advance(600);
        }

        assertThat(SegmentFile.LOG.offsetsAmong(test.files(".log"))).containsExactly(0L, 2L);
    }

    @Test
    void everyOffsetIsFoundInItsWholeBatchWhereverTheIndexEntriesAre() throws IOException {
        Log log = filled(900, 1 << 20);
        test.time.advance(1_000);
        for (int i = 0; i < 300; i++) {
            test.append(log, Batches.at(1, 1));
        }

        assertThat(log.endOffset()).isGreaterThan(600);
        for (long offset = 0; offset < log.endOffset(); offset++) {
            assertThat(batchesOf(log.read(offset, log.endOffset(), 1, true)))
                    .extracting(RecordBatch::baseOffset)
                    .containsExactly(offset / 2 * 2);
        }
    }

    @Test
    void aSeekReadsLittleOfALargeSegment() throws IOException {
        Log log = filled(3_000, 1 << 20);
        log.checkpoint();
        long before = test.disk.bytesRead();

        batchesOf(log.read(2_001, log.endOffset(), 1, true));

        assertThat(test.disk.bytesRead() - before).isLessThan(10_000);
    }

    @Test
    void aReadReturnsOnlyWholeBatchesWithinItsLimits() throws IOException {
        Log log = filled(10, 1 << 20);

        assertThat(batchesOf(log.read(2, 20, 3 * BATCH_BYTES - 1, false))).hasSize(2);
        assertThat(batchesOf(log.read(2, 20, 3 * BATCH_BYTES, false))).hasSize(3);
        assertThat(batchesOf(log.read(2, 8, Integer.MAX_VALUE, false))).hasSize(3);
        assertThat(log.read(2, 20, BATCH_BYTES - 1, false)).isEqualTo(new LogRead(null, 0, true, List.of()));
    }

    @Test
    void aWrongIndexMakesReadsSlowButNotWrong() throws IOException {
        Log log = filled(50, 1 << 20);
        log.checkpoint();
        Path index = SegmentFile.OFFSET_INDEX.in(TestStore.FOLDER, 0);
        for (int position = 7; position < test.disk.sizeBytes(index); position += OffsetIndex.ENTRY_BYTES) {
            test.overwrite(index, position, (byte) 3);
        }

        assertThat(test.consume(test.open(log.config())))
                .extracting(LogRecord::offset)
                .isEqualTo(LongStream.range(0, 100).boxed().toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "LZ4"})
    void timeLookupsAgreeWithAScanOfEveryRecord(Compression codec) throws IOException {
        var random = new SplittableRandom(36);
        Log log = test.open(Batches.config(3_000, Long.MAX_VALUE));
        for (int i = 0; i < 80; i++) {
            test.append(
                    log,
                    Batches.at(codec, random.longs(3, i * 5L, i * 5L + 100).toArray())
                            .build());
        }
        List<LogRecord> records = test.consume(log);

        for (long target = 0; target < 510; target++) {
            long timestampMs = target;
            assertThat(Optional.ofNullable(log.byTime().firstAtOrAfter(target, 240))
                            .map(TimestampSearch.Found::offset))
                    .isEqualTo(records.stream()
                            .filter(record -> record.timestampMs() >= timestampMs)
                            .findFirst()
                            .map(LogRecord::offset));
        }
        for (int end = 3; end <= 240; end += 3) {
            LogRecord newest =
                    Collections.max(records.subList(0, end), Comparator.comparingLong(LogRecord::timestampMs));
            assertThat(log.byTime().withMaxTimestamp(end))
                    .isEqualTo(new TimestampSearch.Found(newest.offset(), newest.timestampMs(), 0));
        }
    }

    @Test
    void appendsThatWaitTogetherShareOneSync() throws IOException {
        Log log = filled(1, 1 << 20);
        log.checkpoint();
        int before = test.disk.syncs();
        var flushes = new ArrayList<CompletableFuture<Void>>();

        for (int i = 0; i < 10; i++) {
            test.append(log, Batches.at(1));
            flushes.add(log.flush());
        }
        assertThat(flushes).noneMatch(CompletableFuture::isDone);
        test.time.runDue();

        assertThat(flushes).allSatisfy(flush -> assertThat(flush).isCompleted());
        assertThat(test.disk.syncs() - before).isOne();
        assertThat(log.flushedOffset()).isEqualTo(12);
    }

    @Test
    void afterAFailedSyncTheLogServesReadsButTakesNoWrites() throws IOException {
        Log log = filled(1, 1 << 20);
        test.disk.failSyncs();

        CompletableFuture<Void> flush = log.flush();
        test.time.runDue();

        assertThat(flush).isCompletedExceptionally();
        assertThat(log.takesWrites()).isFalse();
        assertThatThrownBy(() -> test.append(log, Batches.at(1))).hasMessage("Input/output error");
        assertThat(test.consume(log)).hasSize(2);
    }

    @Test
    void aFullDiskFailsAppendsWholeAndTheyResumeWhenThereIsRoom() throws IOException {
        Log log = filled(2, 1 << 20);
        test.disk.setFull(true);

        assertThatThrownBy(() -> test.append(log, Batches.at(new long[40]))).hasMessageContaining("No space");
        assertThat(test.consume(log)).hasSize(4);
        test.disk.setFull(false);

        assertThat(test.append(log, Batches.at(1))).isEqualTo(4);
        assertThat(test.consume(test.open(log.config()))).hasSize(5);
        assertThat(test.files(".torn")).isEmpty();
    }

    @Test
    void openFilesAreBoundedAndClosingLeavesNone() throws IOException {
        Log log = filled(60, 2 * BATCH_BYTES);
        test.consume(log);
        log.checkpoint();

        assertThat(test.disk.openFiles()).hasSizeBetween(1, TestStore.MAX_IDLE_FILES);
        log.close();
        assertThat(test.disk.openFiles()).isEmpty();
    }

    private Log filled(int batches, int segmentBytes) throws IOException {
        Log log = test.open(Batches.config(segmentBytes, Long.MAX_VALUE));
        for (int i = 0; i < batches; i++) {
            test.append(log, Batches.at(1, 1));
        }
        return log;
    }
}
