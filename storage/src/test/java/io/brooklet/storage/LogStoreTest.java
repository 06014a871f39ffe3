package io.brooklet.storage;

import static io.brooklet.storage.TestStore.PARTITION;
import static io.brooklet.storage.TestStore.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogStoreTest {
    @Test
    void aFirstWriteDoesNotMakeADeletedDataFolderAgain() throws IOException {
        var deleted = new TestStore(1);
        Log log = deleted.open(Batches.config(1_000, Long.MAX_VALUE));
        WholeFiles.deleteTree(deleted.disk, TestStore.ROOT);

        assertThatThrownBy(() -> deleted.append(log, Batches.at(1))).hasMessageContaining("deleted");
        assertThat(deleted.disk.exists(TestStore.ROOT)).isFalse();
    }

    private static final LogConfig CONFIG = Batches.config(1 << 20, Long.MAX_VALUE);

    private final TestStore test = new TestStore(3);
    private Log log;

    @BeforeEach
    void writeOneRecord() throws IOException {
        log = test.open(CONFIG);
        test.append(log, Batches.at(1));
    }

    @Test
    void aDeletedLogFreesItsNameAtOnceAndGoesWhenItsReaderHasFinished() throws IOException {
        LogRead underWay = log.read(0, 1, 1_000, true);

        test.store.delete(List.of(log));
        test.time.runDue();

        assertThat(test.store.open(PARTITION, new Uuid(2, 2), CONFIG).endOffset())
                .isZero();
        assertThat(TestStore.batchesOf(underWay)).hasSize(1);
        test.time.runDue();
        assertThat(test.disk.list(ROOT)).containsExactly("brooklet.meta");
    }

    @Test
    void aReaderThatStallsLosesADeletedLogAfterTheGracePeriod() throws IOException {
        LogRead stalled = log.read(0, 1, 1_000, true);

        test.store.delete(List.of(log));
        test.time.advance(TestStore.GRACE_MS);

        assertThat(test.disk.list(ROOT)).containsExactly("brooklet.meta");
        assertThatThrownBy(() -> TestStore.batchesOf(stalled)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    void aRestartFinishesADeletion() throws IOException {
        test.store.delete(List.of(log));

        test.start();
        test.time.runDue();

        assertThat(test.disk.list(ROOT)).containsExactly("brooklet.meta");
    }

    @Test
    void theFolderOfAnEarlierTopicIsSetAsideAndNotServed() throws IOException {
        test.start();

        assertThat(test.store.open(PARTITION, new Uuid(2, 2), CONFIG).endOffset())
                .isZero();
        assertThat(test.disk.list(ROOT))
                .filteredOn(name -> name.matches("orders-0\\..*-stray"))
                .hasSize(1);
    }

    @Test
    void aFolderThatNoTopicClaimsIsSetAsideForGood() throws IOException {
        for (int run = 0; run < 2; run++) {
            test.start();
            test.store.setAsideUnclaimed();
            test.time.advance(TestStore.GRACE_MS);
        }

        Path stray = ROOT.resolve(test.disk.list(ROOT).get(1));
        assertThat(stray.toString()).endsWith("-stray");
        assertThat(test.disk.sizeBytes(SegmentFile.LOG.in(stray, 0))).isPositive();
    }
}
