package io.brooklet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.verify.LogCheck;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest {
    private static final long TOMBSTONE_MS = 10_000;
    private static final LogConfig CONFIG =
            Batches.config(100_000, null, new LogConfig.Compaction(0, 0, Long.MAX_VALUE, TOMBSTONE_MS));

    private final TestStore test = new TestStore(3);
    private Log log;

    @BeforeEach
    void openLog() throws IOException {
        log = test.open(CONFIG);
    }

    @Test
    void aReadListsTheAbortedTransactionsThatOverlapItByFirstOffset() throws IOException {
        write(1, "a");
        write(2, "b");
        end(2, false);
        roll();
        write(3, "c");
        end(3, false);
        end(1, false);

        assertThat(abortedProducers(0, 1)).containsExactly(1L);
        assertThat(abortedProducers(0, 10_000)).containsExactly(1L, 2L);
        assertThat(abortedProducers(3, 10_000)).containsExactly(1L, 3L);
        assertThat(abortedProducers(5, 10_000)).containsExactly(1L);
    }

    @Test
    void anOpenTransactionHoldsBackTheStableOffsetAndKeepsItsProducerAcrossARestart() throws IOException {
        write(1, "a");
        write(2, "b");
        end(1, true);
        log.trimmer().expireProducers(0);
        log.checkpoint();

        log = test.open(CONFIG);

        assertThat(log.firstUnstableOffset()).isOne();
        assertThat(log.producers()).extracting(ProducerState::id).containsExactly(2L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLostOrAlteredTransactionIndexIsRebuiltFromEverySegment(boolean lost) throws IOException {
        write(1, "aborted");
        roll();
        end(1, false);
        write(1, "committed");
        end(1, true);
        log.checkpoint();
        log.close();
        Path index = SegmentFile.TRANSACTION_INDEX.in(TestStore.FOLDER, 1);
        if (lost) {
            test.disk.delete(index);
        } else {
            test.overwrite(index, 9, (byte) 7);
            assertThat(LogCheck.of(test.services.files(), TestStore.FOLDER).problems())
                    .hasSize(1);
        }

        log = test.open(CONFIG);

        assertThat(test.consumeCommitted(log)).extracting(LogRecord::offset).containsExactly(2L);
    }

    @Test
    void compactionStopsAtAnOpenTransactionAndNeverLetsAnAbortedRecordReplaceAnother() throws IOException {
        write(1, "key");
        end(1, true);
        roll();
        write(2, "key");
        roll();

        test.clean(1 << 20);
        assertThat(offsets()).containsExactly(0L, 1L, 2L);
        end(2, false);
        test.clean(1 << 20);

        assertThat(offsets()).containsExactly(0L, 1L, 3L);
    }

    @Test
    void aMarkerOutlivesItsRecordsByTheTombstoneRetentionAndTakesItsIndexEntryWithIt() throws IOException {
        write(1, "key");
        end(1, false);
        write(1, "key");
        end(1, true);
        roll();

        test.clean(1 << 20);
        test.time.advance(TOMBSTONE_MS - 1);
        test.clean(1 << 20);
        assertThat(offsets()).containsExactly(1L, 2L, 3L);
        assertThat(test.files(".txnindex")).hasSize(1);
        test.time.advance(1);
        test.clean(1 << 20);

        assertThat(offsets()).containsExactly(2L, 3L);
        assertThat(test.files(".txnindex")).isEmpty();
        assertThat(test.consumeCommitted(log)).hasSize(1);
    }

    @Test
    void transactionsFarApartInOneSegmentAreAllFound() throws IOException {
        log = test.open(Batches.config(1 << 24, null, CONFIG.compaction()));
        for (int i = 0; i < 6_000; i++) {
            write(1, "key" + i);
            end(1, i % 1_000 == 0);
        }
        roll();
        List<LogRecord> before = test.consumeCommitted(log);

        test.clean(1 << 20);

        assertThat(test.consumeCommitted(log)).isEqualTo(before).hasSize(6);
        assertThat(offsets()).hasSize(6_006);
    }

    private void write(long producerId, String key) throws IOException {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel())
                .producer(producerId, (short) 0, 0)
                .transactional();
        builder.add(Batches.record(0, test.time.wallMs(), key, "value"));
        test.append(log, builder.build());
    }

    private void end(long producerId, boolean commit) throws IOException {
        test.append(log, new TransactionMarker(producerId, (short) 0, commit, 0).toBatch(test.time.wallMs()));
    }

    private void roll() throws IOException {
        log.rewriter().rollIfOlderThan(-1);
    }

    private List<Long> offsets() throws IOException {
        return test.consume(log).stream().map(LogRecord::offset).toList();
    }

    private List<Long> abortedProducers(long offset, int maxBytes) throws IOException {
        LogRead read = log.readCommitted(offset, log.endOffset(), maxBytes, true);
        read.batches().release();
        return read.aborted().stream().map(AbortedTransaction::producerId).toList();
    }
}
