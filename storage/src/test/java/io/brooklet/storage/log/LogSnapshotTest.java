package io.brooklet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogSnapshotTest {
    private static final LogConfig CONFIG =
            Batches.config(100_000, null, new LogConfig.Compaction(0, 0, Long.MAX_VALUE, 0));

    private final TestStore source = new TestStore(1);
    private final TestStore replica = new TestStore(2);
    private Log log;

    @BeforeEach
    void openLog() throws IOException {
        log = source.open(CONFIG);
    }

    @Test
    void aReplicaThatIsOnlyBehindGetsTheTailWithItsSegmentBoundaries() throws IOException {
        write("a");
        write("b");
        log.rollAt(2);
        write("c");
        write("d");
        var seen = new ArrayList<String>();

        try (LogSnapshot copy = log.snapshotFor(1)) {
            assertThat(copy.isWhole()).isFalse();
            copy.forEachBatch(
                    (batch, startsSegment) -> seen.add(batch.baseOffset() + (startsSegment ? " starts" : "")));
        }

        assertThat(seen).containsExactly("1", "2 starts", "3");
    }

    @Test
    void aReplicaThatCompactionHasPassedGetsAWholeLogWhichSurvivesALossOfPower() throws IOException {
        write("a");
        write("a");
        var open = new BatchBuilder(0, Compression.NONE.atDefaultLevel())
                .producer(7, (short) 0, 0)
                .transactional();
        open.add(Batches.record(0, source.time.wallMs(), "b", "value"));
        log.rollAt(2);
        source.append(log, open.build());
        log.rollAt(3);
        source.clean(10_000);
        replica.start();
        Path folder = replica.store.draftFolder();

        try (LogSnapshot copy = log.snapshotFor(1);
                var draft = new LogSnapshotWriter(replica.disk, folder, copy.outline())) {
            assertThat(copy.isWhole()).isTrue();
            copy.forEachBatch((batch, startsSegment) -> draft.add(batch));
            draft.finish(copy.catalog());
        }
        replica.store.indexDraft(folder, log.topicId(), CONFIG);
        assertThat(replica.disk.list(folder))
                .filteredOn(name -> name.endsWith(".index"))
                .hasSize(3);
        replica.store.adopt(folder, TestStore.PARTITION.toString());
        replica.disk.losePower();

        Log copied = replica.open(CONFIG);
        assertThat(replica.consume(copied)).map(LogRecord::offset).containsExactly(1L, 2L);
        assertThat(copied.firstUnstableOffset()).isEqualTo(2);
        assertThat(copied.producers()).isEqualTo(log.producers());
        assertThat(replica.files(".log")).hasSize(3).isEqualTo(source.files(".log"));
    }

    @Test
    void aDraftThatLacksBatchesIsRefusedAndErasedByTheNextStart() throws IOException {
        write("a");
        replica.start();
        Path folder = replica.store.draftFolder();

        try (LogSnapshot copy = log.snapshotFor(LogSnapshot.NOTHING_USABLE);
                var draft = new LogSnapshotWriter(replica.disk, folder, copy.outline())) {
            assertThatThrownBy(() -> draft.finish(null)).hasMessageContaining("ends before its last segment");
        }
        replica.start();
        replica.time.runDue();

        assertThat(replica.disk.exists(folder)).isFalse();
    }

    private void write(String key) throws IOException {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(Batches.record(0, source.time.wallMs(), key, "value"));
        source.append(log, builder.build());
    }
}
