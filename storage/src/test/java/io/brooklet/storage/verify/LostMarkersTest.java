package io.brooklet.storage.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.log.LastSegment;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random transactions of three producers, random damage, and what a read_committed consumer sees after the repair. */
class LostMarkersTest {
    private static final LogConfig CONFIG = Batches.config(600, Long.MAX_VALUE);

    private record Written(long offset, Path file, int position) {}

    static LongStream seeds() {
        return LongStream.range(0, 300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTransactionKeepsItsOutcome(long seed) throws IOException {
        var random = new Random(seed * 7919);
        var test = new TestStore(seed);
        Log log = test.open(CONFIG);
        List<Written> written = writeTransactions(test, log, random);
        var committed = new ArrayList<>(offsetsOf(test.consumeCommitted(log)));
        long stableOffset = log.firstUnstableOffset();
        log.checkpoint();
        log.close();

        var lost = new HashSet<Long>();
        Path deleted = seed % 5 == 0 ? written.get(20).file : null;
        for (Written batch : written) {
            if (batch.file.equals(deleted)) {
                test.disk.delete(deleted);
                lost.add(batch.offset);
            } else if (random.nextInt(6) == 0) {
                test.overwrite(batch.file, batch.position + 27, (byte) 0x55);
                lost.add(batch.offset);
            }
        }
        RepairPlan plan =
                RepairPlan.of(LogCheck.of(test.services.files(), TestStore.FOLDER), producer -> null, false, false);
        LogRepair.repair(test.services.files(), plan, test.time);
        test.disk.losePower();

        assertThat(plan.risks()).isEmpty();
        committed.removeAll(lost);
        Log repaired = test.open(CONFIG);
        assertThat(repaired.firstUnstableOffset()).isEqualTo(stableOffset);
        assertThat(offsetsOf(test.consumeCommitted(repaired))).isEqualTo(committed);
    }

    /** Producers 1 and 2 raise their epoch with each transaction. A fourth leaves one open at the end. */
    private static List<Written> writeTransactions(TestStore test, Log log, Random random) throws IOException {
        var written = new ArrayList<Written>();
        var open = new boolean[3];
        var epochs = new short[3];
        for (int step = 0; step < 53; step++) {
            int producer = step < 50 ? random.nextInt(3) : step - 50;
            if (open[producer] && (step >= 50 || random.nextBoolean())) {
                epochs[producer] += producer > 0 ? 1 : 0;
                open[producer] = false;
                written.add(append(
                        test,
                        log,
                        new TransactionMarker(producer, epochs[producer], random.nextBoolean(), 0).toBatch(1)));
            } else if (step < 50) {
                open[producer] = true;
                written.add(append(test, log, data(producer, epochs[producer])));
            }
        }
        test.append(log, data(3, (short) 0));
        written.add(append(test, log, Batches.at(1)));
        return written;
    }

    private static RecordBatch data(long producer, short epoch) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel())
                .producer(producer, epoch, 0)
                .transactional();
        builder.add(Batches.record(0, 1, "key", "value"));
        return builder.build();
    }

    private static Written append(TestStore test, Log log, RecordBatch batch) throws IOException {
        long offset = test.append(log, batch);
        LastSegment last = log.lastSegment();
        return new Written(
                offset,
                SegmentFile.LOG.in(TestStore.FOLDER, last.baseOffset()),
                (int) last.sizeBytes() - batch.sizeBytes());
    }

    private static List<Long> offsetsOf(List<LogRecord> records) {
        return records.stream().map(LogRecord::offset).toList();
    }
}
