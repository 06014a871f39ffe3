package io.brooklet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.FaultyDisk;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashTest {
    private static final LogConfig CONFIG = Batches.config(1_000, Long.MAX_VALUE);

    static LongStream seeds() {
        return LongStream.range(0, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCrashAtAnyStepKeepsWhatWasPromisedAndInventsNothing(long seed) throws IOException {
        var random = new SplittableRandom(seed);
        var test = new TestStore(seed);
        var written = new ArrayList<LogRecord>();
        Log log = test.open(CONFIG);
        test.append(log, batch(0, written));
        log.checkpoint();
        for (int round = 0; round < 6; round++) {
            test.disk.dieAfter(random.nextInt(120));
            Log running = log;
            assertThatThrownBy(() -> work(test, running, random, written)).isInstanceOf(FaultyDisk.Crash.class);
            long promised = log.endOffset();
            if (random.nextBoolean()) {
                promised = log.flushedOffset();
                test.disk.losePower();
            }

            log = test.open(CONFIG);

            assertThat(log.endOffset()).isBetween(promised, (long) written.size());
            written.subList((int) log.endOffset(), written.size()).clear();
            assertThat(TestStore.consume(log)).isEqualTo(written);
            assertThat(log.producer(1).newest().lastOffset()).isEqualTo(log.endOffset() - 1);
        }
    }

    private static void work(TestStore test, Log log, SplittableRandom random, List<LogRecord> written)
            throws IOException {
        while (true) {
            test.append(log, batch(random.nextInt(300), written));
            if (random.nextInt(4) == 0) {
                log.flush();
            }
            if (random.nextInt(3) == 0) {
                test.time.advance(random.nextInt(20_000));
            }
        }
    }

    private static RecordBatch batch(int valueBytes, List<LogRecord> written) {
        int offset = written.size();
        written.add(Batches.record(offset, offset, null, "v".repeat(valueBytes)));
        var builder = new BatchBuilder(offset, Compression.NONE.atDefaultLevel()).producer(1, (short) 0, offset);
        builder.add(written.get(offset));
        return builder.build();
    }
}
