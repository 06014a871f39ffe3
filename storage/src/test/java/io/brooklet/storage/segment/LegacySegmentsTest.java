package io.brooklet.storage.segment;

import static io.brooklet.storage.MessageSets.appendedAt;
import static io.brooklet.storage.MessageSets.join;
import static io.brooklet.storage.MessageSets.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.MessageSets;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.FaultyDisk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;

class LegacySegmentsTest {
    private static final Path FILE = SegmentFile.LOG.in(TestStore.FOLDER, 0);
    private static final ByteBuffer MIXED = join(
            of(0, "none", 0, 1, 3),
            of(0, "lz4", 5, 8),
            of(1, "snappy", 10, 12, 13),
            of(1, "none", 14),
            appendedAt(5_000, "none", 15, 16),
            appendedAt(6_000, "none", 17),
            appendedAt(7_000, "gzip", 18, 19),
            of(2, "zstd", 20, 21),
            of(1, "none", 25));

    private TestStore test = new TestStore(1);

    @Test
    void aLogOfMixedFormatsOpensWithTheSameRecordsAndTakesMore() throws IOException {
        ByteBuffer second = of(1, "none", LongStream.range(30, 20_000).toArray());
        plant(MIXED);
        WholeFiles.replace(test.disk, SegmentFile.LOG.in(TestStore.FOLDER, 30), second.duplicate());

        Log log = test.open(Batches.config(1 << 20, Long.MAX_VALUE));

        assertThat(test.consume(log)).isEqualTo(MessageSets.read(join(MIXED, second)));
        assertThat(test.append(log, Batches.at(1))).isEqualTo(20_000);
    }

    @Test
    void kafkaReadsTheResultAsBatchesWithTheSameCodecs() throws IOException {
        plant(MIXED);

        LegacySegments.upgrade(test.disk, FILE);

        assertThat(MessageSets.read(contents())).isEqualTo(MessageSets.read(MIXED));
        assertThat(MemoryRecords.readableRecords(contents()).batches())
                .allMatch(batch -> batch.magic() == 2)
                .extracting(batch -> batch.compressionType().name)
                .containsExactly("none", "lz4", "snappy", "none", "none", "none", "gzip", "zstd", "none");
    }

    @Test
    void aTornTailIsKeptAsItWas() throws IOException {
        ByteBuffer torn = of(1, "gzip", 26, 27).limit(40);
        plant(join(MIXED, torn));

        Log log = test.open(Batches.config(1 << 20, Long.MAX_VALUE));

        assertThat(test.consume(log)).isEqualTo(MessageSets.read(MIXED));
        assertThat(WholeFiles.read(
                        test.disk, TestStore.FOLDER.resolve(test.files(".torn").get(0))))
                .isEqualTo(torn);
    }

    @Test
    void everythingFromADamagedMessageOnIsKeptAsItWas() throws IOException {
        ByteBuffer rest = join(of(1, "none", 26).put(30, (byte) 9), of(1, "none", 27));
        plant(join(MIXED, rest));

        LegacySegments.upgrade(test.disk, FILE);

        int validBytes = contents().limit() - rest.limit();
        assertThat(MessageSets.read(contents().limit(validBytes))).isEqualTo(MessageSets.read(MIXED));
        assertThat(contents().position(validBytes)).isEqualTo(rest);
    }

    @Test
    void otherFilesAreLeftAlone() throws IOException {
        for (ByteBuffer other : new ByteBuffer[] {of(2, "none", 0), ByteBuffer.allocate(100), ByteBuffer.allocate(0)}) {
            plant(other);

            LegacySegments.upgrade(test.disk, FILE);

            assertThat(contents()).isEqualTo(other);
            assertThat(test.files(".tmp")).isEmpty();
        }
    }

    @Test
    void aFullDiskLeavesTheOldFile() throws IOException {
        plant(MIXED);
        test.disk.setFull(true);

        assertThatThrownBy(() -> LegacySegments.upgrade(test.disk, FILE)).isInstanceOf(IOException.class);

        assertThat(contents()).isEqualTo(MIXED);
        assertThat(test.files(".tmp")).isEmpty();
    }

    @Test
    void aLossOfPowerAtAnyStepLosesNothing() throws IOException {
        int crashes = 0;
        for (int seed = 0; seed < 100; seed++) {
            plantOnNewDisk(seed, MIXED);
            test.disk.dieAfter(seed % 10);
            try {
                LegacySegments.upgrade(test.disk, FILE);
            } catch (FaultyDisk.Crash expected) {
                crashes++;
            }
            test.disk.losePower();

            Log log = test.open(Batches.config(1 << 20, Long.MAX_VALUE));

            assertThat(test.consume(log)).as("seed %d", seed).isEqualTo(MessageSets.read(MIXED));
            assertThat(test.files(".tmp")).isEmpty();
        }
        assertThat(crashes).isBetween(30, 99);
    }

    private void plant(ByteBuffer segment) throws IOException {
        plantOnNewDisk(1, segment);
    }

    private void plantOnNewDisk(long seed, ByteBuffer segment) throws IOException {
        test = new TestStore(seed);
        test.start();
        test.disk.createFolder(TestStore.FOLDER);
        test.disk.syncFolder(TestStore.ROOT);
        WholeFiles.replace(test.disk, FILE, segment.duplicate());
    }

    private ByteBuffer contents() throws IOException {
        return WholeFiles.read(test.disk, FILE);
    }
}
