package io.brooklet.storage.log;

import static io.brooklet.storage.TestStore.FOLDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogRecoveryTest {
    private static final int BATCH_BYTES = Batches.at(1).sizeBytes();
    private static final LogConfig CONFIG = Batches.config(10 * BATCH_BYTES, Long.MAX_VALUE);

    private final TestStore test = new TestStore(2);
    private Log log;

    @BeforeEach
    void writeThreeSegmentsAndACheckpoint() throws IOException {
        log = test.open(CONFIG);
        append(25);
        log.checkpoint();
    }

    @Test
    void aStartReadsOnlyWhatCameAfterTheCheckpoint() throws IOException {
        long afterCleanStop = bytesReadToOpen();
        append(3);

        assertThat(bytesReadToOpen() - afterCleanStop).isEqualTo(3L * BATCH_BYTES);
        assertThat(afterCleanStop).isLessThan(6L * BATCH_BYTES);
        assertThat(test.consume(log)).hasSize(28);
    }

    @Test
    void aCheckpointFollowsAWriteByItself() throws IOException {
        append(1);

        test.time.advance(TestStore.CHECKPOINT_MS);

        assertThat(Checkpoint.read(test.disk, FOLDER).recoveryPoint()).isEqualTo(26);
    }

    @Test
    void aTailOfManyMegabytesIsCheckedLikeAShortOne() throws IOException {
        LogConfig roomy = Batches.config(1 << 30, Long.MAX_VALUE);
        log = test.open(roomy);
        long[] timestampsMs = new long[10_000];
        for (int i = 0; i < 20; i++) {
            test.append(log, Batches.at(timestampsMs));
        }
        long sizeBytes = test.disk.sizeBytes(segment(20));
        assertThat(sizeBytes).isGreaterThan(8 << 20);
        try (DiskFile file = test.disk.open(segment(20))) {
            file.write(ByteBuffer.wrap(new byte[] {'?'}), sizeBytes - 5);
        }

        assertThat(test.open(roomy).endOffset()).isEqualTo(25 + 19 * timestampsMs.length);
    }

    @Test
    void aTornTailIsCutAndKeptAside() throws IOException {
        append(3);
        test.truncate(segment(20), 8L * BATCH_BYTES - 5);

        log = test.open(CONFIG);

        assertThat(test.append(log, Batches.at(1))).isEqualTo(27);
        assertThat(test.consume(log)).hasSize(28);
        assertThat(test.disk.sizeBytes(FOLDER.resolve(test.files(".torn").get(0))))
                .isEqualTo(BATCH_BYTES - 5);
    }

    @Test
    void segmentsAfterLostWritesAreSetAsideSoThatTheLogHasNoHole() throws IOException {
        append(8);
        test.truncate(segment(20), 7L * BATCH_BYTES);

        log = test.open(CONFIG);

        assertThat(log.endOffset()).isEqualTo(27);
        assertThat(test.files(".torn")).containsExactly("00000000000000000030.log.1.torn");
    }

    @Test
    void syncedBytesThatAreMissingStopTheLogFromOpeningAndNothingIsCut() throws IOException {
        test.truncate(segment(10), 100);

        assertThatThrownBy(() -> test.open(CONFIG))
                .isInstanceOf(DamageException.class)
                .hasMessageContaining(segment(10) + " is damaged at position 100");
        assertThat(test.files(".log")).hasSize(3);
        assertThat(test.disk.openFiles()).isEmpty();
    }

    @Test
    void aMissingMiddleSegmentIsDamageButAMissingFirstOneMovesTheStart() throws IOException {
        log.close();
        test.disk.delete(segment(10));
        assertThatThrownBy(() -> test.open(CONFIG)).hasMessageContaining("the file is missing");

        test.disk.delete(segment(0));
        assertThat(test.open(CONFIG).startOffset()).isEqualTo(20);
    }

    @Test
    void aMissingFirstSegmentIsDamageInALogThatIsOnlyCompacted() throws IOException {
        log.close();
        test.disk.delete(segment(0));

        assertThatThrownBy(() -> test.open(Batches.config(1_000, null, new LogConfig.Compaction(0.5, 0, 1, 1))))
                .hasMessageContaining("the file is missing");
    }

    @Test
    void damageAmongSegmentsThatWereCopiedInIsNotTakenForATornTail() throws IOException {
        test.disk.delete(FOLDER.resolve(Checkpoint.FILE_NAME));
        test.overwrite(segment(0), BATCH_BYTES + 90, (byte) '!');

        assertThatThrownBy(() -> test.open(CONFIG))
                .hasMessageContaining(segment(0) + " is damaged at position " + BATCH_BYTES);
        assertThat(test.files(".log")).hasSize(3);
    }

    @Test
    void aDamagedTopicIdIsRestoredFromTheCheckpoint() throws IOException {
        test.overwrite(FOLDER.resolve(PartitionMetadata.FILE_NAME), 25, (byte) 'z');

        assertThat(test.open(CONFIG).endOffset()).isEqualTo(25);
        assertThat(PartitionMetadata.readTopicId(test.disk, FOLDER)).isEqualTo(TestStore.TOPIC_ID.toString());
    }

    @Test
    void missingIndexesAreRebuiltAsTheyWere() throws IOException {
        log.close();
        Path offsets = SegmentFile.OFFSET_INDEX.in(FOLDER, 10);
        Path times = SegmentFile.TIME_INDEX.in(FOLDER, 10);
        List<ByteBuffer> before = List.of(WholeFiles.read(test.disk, offsets), WholeFiles.read(test.disk, times));
        test.disk.delete(offsets);
        test.truncate(times, 5);

        test.open(CONFIG);

        assertThat(before)
                .allMatch(ByteBuffer::hasRemaining)
                .containsExactly(WholeFiles.read(test.disk, offsets), WholeFiles.read(test.disk, times));
    }

    @Test
    void aProducersLastFiveBatchesSurviveAcrossTheCheckpoint() throws IOException {
        for (int sequence = 0; sequence < 6; sequence++) {
            test.append(log, fromProducer(sequence));
            if (sequence == 3) {
                log.checkpoint();
            }
        }

        ProducerState producer = test.open(CONFIG).producer(7);

        assertThat(producer.originalOf(fromProducer(0))).isNull();
        assertThat(producer.originalOf(fromProducer(1)).baseOffset()).isEqualTo(26);
        assertThat(producer.originalOf(fromProducer(5)).baseOffset()).isEqualTo(30);
    }

    @Test
    void withoutACheckpointASnapshotRestoresProducersWhoseRecordsAreGone() throws IOException {
        test.append(log, fromProducer(4));
        append(10);
        log.checkpoint();
        log.close();
        for (Path file : List.of(segment(0), segment(10), segment(20), FOLDER.resolve(Checkpoint.FILE_NAME))) {
            test.disk.delete(file);
        }

        assertThat(test.open(CONFIG).producer(7).newest().lastSequence()).isEqualTo(4);
    }

    @Test
    void aDamagedCheckpointIsNotTrusted() throws IOException {
        test.overwrite(FOLDER.resolve(Checkpoint.FILE_NAME), 9, (byte) 9);

        assertThatThrownBy(() -> test.open(CONFIG))
                .isInstanceOf(DamageException.class)
                .hasMessageContaining("checksum");
    }

    private static RecordBatch fromProducer(int sequence) {
        return Batches.at(Compression.NONE, 1).producer(7, (short) 0, sequence).build();
    }

    private static Path segment(long baseOffset) {
        return SegmentFile.LOG.in(FOLDER, baseOffset);
    }

    private long bytesReadToOpen() throws IOException {
        long before = test.disk.bytesRead();
        log = test.open(CONFIG);
        return test.disk.bytesRead() - before;
    }

    private void append(int batches) throws IOException {
        for (int i = 0; i < batches; i++) {
            test.append(log, Batches.at(log.endOffset()));
        }
    }
}
