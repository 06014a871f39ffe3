package io.brooklet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.brooklet.storage.Batches;
import io.brooklet.storage.Checksums;
import io.brooklet.storage.MessageSets;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is a partition's files, each as a byte for its kind, a byte for its offset, two for its size, and its contents. */
class SegmentFuzzTest {
    private static final LogConfig CONFIG = Batches.config(400, Long.MAX_VALUE);
    private static final SegmentFile[] KINDS = SegmentFile.values();
    private static final int CHECKPOINT = KINDS.length;
    private static final int GAPLESS_MARK = KINDS.length + 1;
    private static final int KIND_BITS = 7;
    private static final int UNREPAIRED_BIT = 8;
    private static final int MAX_READS = 50;

    static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        var test = new TestStore(1);
        Log log = test.open(CONFIG);
        for (Compression codec : Compression.values()) {
            int producer = codec.id();
            test.append(
                    log,
                    Batches.at(codec, 10 * producer, 5)
                            .producer(producer, (short) 0, 0)
                            .transactional()
                            .build());
            test.append(log, new TransactionMarker(producer, (short) 0, producer % 2 == 1, 0).toBatch(50));
            seeds.add(filesOf(test.disk, false));
            log.checkpoint();
            seeds.add(filesOf(test.disk, false));
        }
        seeds.add(filesOf(test.disk, true));
        for (String codec : List.of("none", "gzip", "snappy", "lz4")) {
            var out = new WireWriter();
            write(0, 0, MessageSets.join(MessageSets.of(0, codec, 0, 1), MessageSets.of(1, codec, 2, 4)), out);
            write(0, 5, MessageSets.join(MessageSets.of(1, codec, 5), MessageSets.of(2, codec, 6, 7)), out);
            seeds.add(Bytes.copyOf(out.written()).toArray());
        }
        return seeds;
    }

    @Test
    void theFuzzSeedsAreValid() throws IOException {
        for (byte[] seed : seeds()) {
            var test = new TestStore(1);
            test.start();
            createFiles(ByteBuffer.wrap(seed), test.disk);
            try (Log log = Log.recover(test.services, TestStore.FOLDER, TestStore.TOPIC_ID, CONFIG)) {
                read(log);
                assertThat(test.append(log, Batches.at(60))).isPositive();
                log.checkpoint();
            }
        }
    }

    @MethodSource("seeds")
    @FuzzTest
    void aFolderIsRefusedOrGivesALogThatWorks(byte[] input) throws IOException {
        var test = new TestStore(1);
        test.start();
        createFiles(ByteBuffer.wrap(input.clone()), test.disk);

        try (Log log = Log.recover(test.services, TestStore.FOLDER, TestStore.TOPIC_ID, CONFIG)) {
            assertThat(log.startOffset()).isBetween(0L, log.endOffset());
            read(log);
            long offset = test.append(log, Batches.at(60));
            assertThat(log.endOffset()).isGreaterThan(offset).isEqualTo(offset + 1);
            log.checkpoint();
        } catch (DamageException refused) {
            assertThat(refused).hasMessageContaining(TestStore.PARTITION.toString());
        } catch (IOException refused) {
            assertThat(refused).hasMessageContaining("needs a newer Brooklet");
        }

        assertThat(test.disk.openFiles()).isEmpty();
    }

    private static void read(Log log) throws IOException {
        long offset = log.startOffset();
        for (int reads = 0; reads < MAX_READS && offset < log.endOffset(); reads++) {
            List<RecordBatch> batches = TestStore.batchesOf(log.readCommitted(offset, log.endOffset(), 250, true));
            offset = batches.isEmpty()
                    ? log.endOffset()
                    : Math.max(offset + 1, batches.get(0).nextOffset());
        }
        log.byTime().firstAtOrAfter(25, log.endOffset());
        log.byTime().withMaxTimestamp(log.endOffset());
        log.forEachBatch(batch -> assertThat(batch.isChecksumValid()).isTrue());
    }

    private static void createFiles(ByteBuffer input, Disk disk) throws IOException {
        disk.createFolder(TestStore.FOLDER);
        while (input.remaining() >= Integer.BYTES) {
            int flags = input.get();
            int kind = flags & KIND_BITS;
            String name = nameOf(kind, Byte.toUnsignedInt(input.get()));
            int sizeBytes = Math.min(input.getChar(), input.remaining());
            ByteBuffer contents = input.slice(input.position(), sizeBytes);
            input.position(input.position() + sizeBytes);
            if ((flags & UNREPAIRED_BIT) == 0) {
                repair(kind, contents);
            }
            WholeFiles.write(disk, TestStore.FOLDER.resolve(name), contents);
        }
    }

    private static void repair(int kind, ByteBuffer contents) {
        if (kind == SegmentFile.LOG.ordinal()) {
            Checksums.repairEntries(contents);
        } else if (kind == SegmentFile.SNAPSHOT.ordinal()) {
            Checksums.repairSnapshot(contents);
        } else if (kind == CHECKPOINT) {
            Checksums.repairCheckpoint(contents);
        }
    }

    private static String nameOf(int kind, int offset) {
        if (kind < KINDS.length) {
            return KINDS[kind].name(offset);
        }
        return Arrays.asList(Checkpoint.FILE_NAME, GaplessMarkerFile.FILE_NAME, "partition.metadata")
                .get(kind - CHECKPOINT);
    }

    /** Kafka would have left neither a checkpoint nor a mark. */
    private static byte[] filesOf(Disk disk, boolean asFromKafka) throws IOException {
        var out = new WireWriter();
        for (int kind = 0; kind <= KIND_BITS; kind++) {
            boolean wanted = !asFromKafka || (kind != CHECKPOINT && kind != GAPLESS_MARK);
            for (int offset = 0; wanted && offset < (kind < KINDS.length ? 20 : 1); offset++) {
                var file = TestStore.FOLDER.resolve(nameOf(kind, offset));
                if (disk.exists(file)) {
                    write(kind, offset, WholeFiles.read(disk, file), out);
                }
            }
        }
        return Bytes.copyOf(out.written()).toArray();
    }

    private static void write(int kind, int offset, ByteBuffer contents, WireWriter out) {
        out.int8(kind);
        out.int8(offset);
        out.int16(contents.remaining());
        out.raw(contents);
    }
}
