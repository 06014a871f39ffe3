package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.producer.SnapshotFile;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.ShareGroupMetadataKey;
import io.brooklet.wire.stored.ShareGroupMetadataValue;
import io.brooklet.wire.stored.ShareSnapshotKey;
import io.brooklet.wire.stored.ShareSnapshotValue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpLogTest {
    private static final int BATCH_BYTES = batch(0).remaining();

    @TempDir
    Path folder;

    @Test
    void batchesArePrintedAndRecordsOnlyWhenAsked() throws IOException {
        Path log = write(SegmentFile.LOG, batch(0), batch(2));

        assertThat(sound(log))
                .contains("baseOffset: 2 lastOffset: 3 count: 2", "position: " + BATCH_BYTES, "isvalid: true")
                .doesNotContain("|");
        assertThat(sound("--deep-iteration", log))
                .contains("| offset: 3 CreateTime: 1003 keySize: 1 valueSize: -1")
                .doesNotContain("payload");
        assertThat(sound("--print-data-log", "--skip-record-metadata", "--files", log + "," + log))
                .contains("| offset: 2 key: null payload: one");
        assertThat(sound("--max-bytes", BATCH_BYTES, log))
                .contains("baseOffset: 0")
                .doesNotContain("baseOffset: 2");
    }

    @Test
    void olderFormatsAndMarkersArePrinted() throws IOException {
        var marker = new EndTransactionMarker(ControlRecordType.ABORT, 4);
        Path log = write(
                SegmentFile.LOG,
                MemoryRecords.withRecords((byte) 0, 0L, Compression.NONE, records(0))
                        .buffer(),
                MemoryRecords.withRecords((byte) 1, 2L, Compression.gzip().build(), records(2))
                        .buffer(),
                MemoryRecords.withEndTransactionMarker(4, 0, 0, 1, (short) 0, marker)
                        .buffer());

        assertThat(sound("--print-data-log", log))
                .contains("magic: 0 compresscodec: none", "magic: 1 compresscodec: gzip")
                .contains("| offset: 2 CreateTime: 1002", "endTxnMarker: ABORT coordinatorEpoch: 4");
    }

    @Test
    void contentsCannotSteerATerminal() throws IOException {
        String hostile = "\033[2J\n\"\233" + Character.toString(0x202e) + "é";
        Header[] headers = {new RecordHeader(hostile, hostile.getBytes(UTF_8))};
        var record = new SimpleRecord(0, new byte[] {-1, 27, 'a'}, hostile.getBytes(UTF_8), headers);
        Path log = write(
                SegmentFile.LOG,
                MemoryRecords.withRecords(Compression.NONE, record).buffer());

        String text = sound("--print-data-log", log);
        String json = sound("--print-data-log", "--json", log);

        assertThat(List.of(text, json))
                .allSatisfy(output -> assertThat(output.lines()).hasSize(3).allMatch(line -> line.matches("[ -~é]*")));
        assertThat(text).contains("key: \\xff\\x1ba payload: \\u001b[2J\\n\"\\u009b\\u202eé");
        assertThat(json).contains("\"key\":{\"base64\":\"/xth\"},\"payload\":\"\\u001b[2J\\n\\\"\\u009b\\u202eé\"}");
    }

    @Test
    void damageIsReportedWithItsPositionAndTheRestIsStillPrinted() throws IOException {
        Path log = write(SegmentFile.LOG, batch(0), batch(2).put(70, (byte) 9), batch(4), batch(1), batch(6).limit(30));

        Run run = run("--print-data-log", log);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("isvalid: false", "| offset: 5");
        assertThat(run.err())
                .contains(log + " is damaged at position " + BATCH_BYTES + ": a batch does not match its checksum")
                .contains("position " + 3 * BATCH_BYTES + ": a batch has offset 1")
                .contains("position " + 4 * BATCH_BYTES + ": a batch of " + BATCH_BYTES + " bytes is cut short");
        assertThat(run("--json", log).out())
                .contains("{\"type\":\"damage\"", "\"position\":" + BATCH_BYTES + ",\"problem\"");
    }

    @Test
    void indexesArePrintedWithoutKafkasPadding() throws IOException {
        write(SegmentFile.LOG, batch(0), batch(2));
        write(SegmentFile.OFFSET_INDEX, ByteBuffer.allocate(80).putInt(0, 3).putInt(4, BATCH_BYTES));
        write(SegmentFile.TIME_INDEX, ByteBuffer.allocate(120).putLong(0, 1003).putInt(8, 3));

        assertThat(sound(folder).lines())
                .hasSize(7)
                .contains("offset: 3 position: " + BATCH_BYTES, "timestamp: 1003 offset: 3");
        assertThat(sound("--verify-index-only", folder).lines()).hasSize(5);
    }

    @Test
    void anIndexThatDisagreesWithItsSegmentIsDamage() throws IOException {
        write(SegmentFile.LOG, batch(0), batch(2));
        write(SegmentFile.OFFSET_INDEX, ByteBuffer.allocate(8).putInt(0, 3).putInt(4, 5));
        write(SegmentFile.TIME_INDEX, ByteBuffer.allocate(12).putLong(0, 77).putInt(8, 3));

        Run run = run(folder);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err())
                .contains(".index is damaged at position 0", "no batch starts there")
                .contains(".timeindex is damaged at position 0", "the largest in that batch is 1003");
        assertThat(run("--index-sanity-check", folder).exitCode()).isZero();
    }

    @Test
    void aSnapshotIsPrintedAndChecked() throws IOException {
        var producer = new ProducerState(
                7, (short) 1, List.of(new ProducerState.Batch(4, 9, 2, 1_000)), 0, 1_000, 7, ProducerState.Marker.NONE);
        ByteBuffer snapshot = SnapshotFile.encode(List.of(producer));

        assertThat(sound(write(SegmentFile.SNAPSHOT, snapshot)))
                .contains("producerId: 7 epoch: 1 lastSequence: 4", "currentTxnFirstOffset: 7");
        assertThat(run(write(SegmentFile.SNAPSHOT, snapshot.put(12, (byte) 9))).err())
                .contains("checksum");
    }

    @Test
    void aTransactionIndexIsPrintedAndChecked() throws IOException {
        ByteBuffer entry = ByteBuffer.allocate(34)
                .putShort((short) 0)
                .putLong(7)
                .putLong(2)
                .putLong(5)
                .putLong(6)
                .flip();

        assertThat(sound(write(SegmentFile.TRANSACTION_INDEX, entry.duplicate())))
                .contains("producerId: 7 firstOffset: 2 lastOffset: 5 lastStableOffset: 6");
        assertThat(run(write(SegmentFile.TRANSACTION_INDEX, entry.duplicate(), entry.duplicate(), entry.slice(0, 3)))
                        .err())
                .contains("position 34", "out of order", "position 68", "in the middle of an entry");
    }

    @Test
    void aDecoderShowsWhatItDoesNotKnowAsItIs() throws IOException {
        var known = StoredRecord.tombstone(GroupMetadataKey.KEY, new GroupMetadataKey("billing"));
        Path log = write(
                SegmentFile.LOG,
                MemoryRecords.withRecords(
                                Compression.NONE,
                                new SimpleRecord(0, known.key().asBuffer(), null),
                                new SimpleRecord(0, new byte[] {0, 99}, new byte[] {'v'}))
                        .buffer());

        assertThat(sound("--offsets-decoder", log))
                .contains("layout: GroupMetadata key: {\"group\":\"billing\"} payload: null")
                .contains("undecoded: a record has the unknown type 99", "payload: v");
    }

    @Test
    void theNewerGroupsRecordsAndAShareGroupsStateAreDecoded() throws IOException {
        var member = StoredRecord.of(
                ShareGroupMetadataKey.KEY,
                new ShareGroupMetadataKey("workers"),
                (short) 0,
                new ShareGroupMetadataValue(7, 0));
        var state = StoredRecord.of(
                ShareSnapshotKey.KEY,
                new ShareSnapshotKey("workers", Uuid.ZERO, 3),
                (short) 0,
                ShareSnapshotValue.DEFAULT.withStartOffset(42));

        assertThat(sound("--offsets-decoder", logOf(member))).contains("layout: ShareGroupMetadata", "\"epoch\":7");
        assertThat(sound("--share-group-state-decoder", logOf(state)))
                .contains("layout: ShareSnapshot", "\"startOffset\":42");
    }

    @Test
    void aReadOnlyFileIsDumpedAndLeftAsItWas() throws IOException {
        Path log = write(SegmentFile.LOG, batch(0));
        assertThat(log.toFile().setReadOnly()).isTrue();

        assertThat(sound(folder)).contains("baseOffset: 0");

        assertThat(folder.toFile().list()).hasSize(1);
        assertThat(ByteBuffer.wrap(Files.readAllBytes(log))).isEqualTo(batch(0));
    }

    @Test
    void mistakesAreExplained() throws IOException {
        assertThat(run().exitCode()).isEqualTo(Main.BAD_USAGE);
        assertThat(run("--max-bytes", -1, folder).exitCode()).isEqualTo(Main.BAD_USAGE);
        assertThat(run(folder).err()).contains("none of a partition's files");
        assertThat(run(Files.createFile(folder.resolve("notes.txt"))).err()).contains("its name is not that of");
        assertThat(run(folder.resolve("missing.log")))
                .matches(run -> run.exitCode() == Main.FAILED && run.err().contains("no such file"));
    }

    private Path logOf(StoredRecord record) throws IOException {
        return write(
                SegmentFile.LOG,
                MemoryRecords.withRecords(
                                Compression.NONE,
                                new SimpleRecord(
                                        0,
                                        record.key().asBuffer(),
                                        record.value().asBuffer()))
                        .buffer());
    }

    private static ByteBuffer batch(long offset) {
        return MemoryRecords.withRecords(offset, Compression.NONE, records(offset))
                .buffer();
    }

    private static SimpleRecord[] records(long offset) {
        return new SimpleRecord[] {
            new SimpleRecord(1_000 + offset, "one".getBytes(UTF_8)),
            new SimpleRecord(1_001 + offset, "k".getBytes(UTF_8), null)
        };
    }

    private Path write(SegmentFile kind, ByteBuffer... parts) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(4096);
        Stream.of(parts).forEach(part -> all.put(part.duplicate()));
        WholeFiles.write(LocalDisk.ephemeral(), kind.in(folder, 0), all.flip());
        return kind.in(folder, 0);
    }

    private static String sound(Object... arguments) {
        Run run = run(arguments);
        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isZero();
        return run.out();
    }

    private static Run run(Object... arguments) {
        return Run.of(Stream.concat(Stream.of("dump-log"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new));
    }
}
