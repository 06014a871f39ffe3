package io.brooklet.wire.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.Snappy;

class RecordBatchTest {
    private final SplittableRandom random = new SplittableRandom(61);

    @ParameterizedTest
    @EnumSource
    void readsWhatKafkaClientsWrite(Compression codec) {
        for (int round = 0; round < 20; round++) {
            List<LogRecord> records = randomRecords();
            var batch = new RecordBatch(writtenByKafka(records, codec));

            assertThat(batch.isChecksumValid()).isTrue();
            assertThat(batch.compression()).isEqualTo(codec);
            assertThat(batch.records()).isEqualTo(records);
            assertThat(skim(batch))
                    .isEqualTo(records.stream().map(LogRecord::timestampMs).toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void kafkaClientsReadWhatIsBuilt(Compression codec) {
        for (int round = 0; round < 20; round++) {
            List<LogRecord> records = randomRecords();
            var theirs =
                    MemoryRecords.readableRecords(build(records, codec).bytes()).firstBatch();

            theirs.ensureValid();
            var read = new ArrayList<SimpleRecord>();
            theirs.forEach(record -> read.add(new SimpleRecord(record)));
            assertThat(theirs.compressionType().id).isEqualTo((byte) codec.id());
            assertThat(read).containsExactly(toKafka(records));
        }
    }

    @Test
    void anUncompressedBatchIsByteForByteKafkas() {
        List<LogRecord> records = randomRecords();

        assertThat(build(records, Compression.NONE).bytes()).isEqualTo(writtenByKafka(records, Compression.NONE));
    }

    @Test
    void readsSnappyAsOneRawBlock() throws IOException {
        List<LogRecord> records = randomRecords();
        RecordBatch plain = build(records, Compression.NONE);

        RecordBatch raw = withPayload(plain, Compression.SNAPPY, Snappy.compress(array(Bytes.copyOf(plain.payload()))));

        assertThat(raw.records()).isEqualTo(records);
    }

    @Test
    void anLz4FrameThatTheJavaClientCannotReadIsMalformed() {
        RecordBatch good = build(randomRecords(), Compression.LZ4);
        byte[] afterSkippableFrame = HexFormat.of().parseHex("502a4d1800000000" + Bytes.copyOf(good.payload()));

        assertThatThrownBy(withPayload(good, Compression.LZ4, afterSkippableFrame)::records)
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void aSnappyBlocksClaimedLengthIsCheckedBeforeAllocation() {
        byte[] claimsAGigabyte = HexFormat.of().parseHex("808080800400");
        RecordBatch bomb = withPayload(build(randomRecords(), Compression.NONE), Compression.SNAPPY, claimsAGigabyte);

        assertThatThrownBy(bomb::records)
                .isInstanceOf(MalformedException.class)
                .hasMessageMatching(".*1,?073,?741,?824.*");
    }

    @ParameterizedTest
    @EnumSource
    void damageBreaksTheChecksumAndNeverEscapesAsAnotherException(Compression codec) {
        RecordBatch whole = build(randomRecords(), codec);
        for (int round = 0; round < 300; round++) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(whole.sizeBytes()).put(whole.bytes()).flip();
            int position = random.nextInt(RecordBatch.ATTRIBUTES, Math.min(bytes.limit(), round % 2 == 0 ? 120 : 9999));
            bytes.put(position, (byte) (bytes.get(position) ^ random.nextInt(1, 256)));
            var damaged = new RecordBatch(bytes);

            assertThat(damaged.isChecksumValid()).isFalse();
            try {
                assertThat(damaged.records()).hasSize(damaged.recordCount());
            } catch (MalformedException expected) {
                assertThatThrownBy(() -> skim(damaged)).isInstanceOf(MalformedException.class);
            }
        }
    }

    @Test
    void appendTimeReplacesEveryRecordsTimestampAndKeepsTheChecksumValid() {
        RecordBatch batch = build(randomRecords(), Compression.GZIP);

        batch.stamp(TimestampType.LOG_APPEND_TIME, 777);
        batch.place(500, 3);

        assertThat(batch.isChecksumValid()).isTrue();
        assertThat(skim(batch)).containsOnly(777L);
        assertThat(batch.records().get(0).offset()).isEqualTo(500);
    }

    @Test
    void sequenceNumbersWrapToZero() {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel()).producer(1, (short) 0, Integer.MAX_VALUE);
        builder.add(new LogRecord(0, 0, null, null, List.of()));
        builder.add(new LogRecord(1, 0, null, null, List.of()));

        assertThat(builder.build().lastSequence()).isZero();
    }

    private static List<Long> skim(RecordBatch batch) {
        var timestamps = new ArrayList<Long>();
        try (var cursor = RecordCursor.skimming(batch)) {
            while (cursor.next()) {
                timestamps.add(cursor.timestampMs());
            }
        }
        return timestamps;
    }

    private static RecordBatch withPayload(RecordBatch header, Compression codec, byte[] payload) {
        ByteBuffer bytes = ByteBuffer.allocate(RecordBatch.HEADER_BYTES + payload.length)
                .put(header.bytes().limit(RecordBatch.HEADER_BYTES))
                .put(payload)
                .flip();
        bytes.putInt(RecordBatch.LENGTH, bytes.limit() - RecordBatch.PREFIX_BYTES);
        return new RecordBatch(bytes.putShort(RecordBatch.ATTRIBUTES, (short) codec.id()));
    }

    private static RecordBatch build(List<LogRecord> records, Compression codec) {
        var builder = new BatchBuilder(0, codec.atDefaultLevel());
        records.forEach(builder::add);
        return builder.build();
    }

    private static ByteBuffer writtenByKafka(List<LogRecord> records, Compression codec) {
        var compression = org.apache.kafka.common.compress.Compression.of(codec.toString())
                .build();
        return MemoryRecords.withRecords(compression, toKafka(records)).buffer();
    }

    private static SimpleRecord[] toKafka(List<LogRecord> records) {
        return records.stream()
                .map(record -> new SimpleRecord(
                        record.timestampMs(),
                        array(record.key()),
                        array(record.value()),
                        record.headers().stream()
                                .map(header -> new RecordHeader(header.key(), array(header.value())))
                                .toArray(Header[]::new)))
                .toArray(SimpleRecord[]::new);
    }

    private static byte[] array(Bytes bytes) {
        return bytes == null ? null : HexFormat.of().parseHex(bytes.toString());
    }

    private List<LogRecord> randomRecords() {
        var records = new ArrayList<LogRecord>();
        for (int offset = 0, count = random.nextInt(1, 60); offset < count; offset++) {
            var headers = new ArrayList<LogRecord.Header>();
            for (int left = random.nextInt(3); left > 0; left--) {
                headers.add(new LogRecord.Header("hé" + left, randomBytes(20)));
            }
            Bytes value = randomBytes(random.nextInt(20) == 0 ? 100_000 : 900);
            records.add(new LogRecord(offset, random.nextLong(1L << 41), randomBytes(20), value, headers));
        }
        return records;
    }

    private Bytes randomBytes(int maxSize) {
        var bytes = new byte[random.nextInt(maxSize)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) random.nextInt(8);
        }
        return random.nextInt(6) == 0 ? null : Bytes.copyOf(ByteBuffer.wrap(bytes));
    }
}
