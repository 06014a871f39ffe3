package io.brooklet.storage.validation;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.brooklet.storage.Batches;
import io.brooklet.storage.Checksums;
import io.brooklet.storage.MessageSets;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import io.brooklet.wire.legacy.DownConverter;
import io.brooklet.wire.legacy.LegacyMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is a byte for the topic's settings, a byte for a codec to wrap the rest in, and a producer's bytes. */
class BatchFuzzTest {
    private static final Compression[] CODECS = Compression.values();
    private static final int OPTION_BYTES = 2;
    private static final int LENGTH_POSITION = 8;
    private static final int CODEC_POSITION = 22;

    static List<byte[]> seeds() {
        var samples = new ArrayList<ByteBuffer>();
        for (Compression codec : CODECS) {
            BatchBuilder builder = Batches.at(codec, 900, 800).producer(1, (short) 0, 0);
            builder.add(new LogRecord(2, 950, null, null, List.of(new LogRecord.Header("name", Bytes.utf8("v")))));
            samples.add(builder.build().bytes());
            for (int magic = 0; magic < RecordBatch.MAGIC && codec != Compression.ZSTD; magic++) {
                samples.add(MessageSets.of(magic, codec.toString(), 0, 1));
            }
        }
        var seeds = new ArrayList<byte[]>();
        for (int i = 0; i < samples.size(); i++) {
            seeds.add(input(0, 0, samples.get(i)));
            seeds.add(input(i * 3, 0, samples.get(i)));
        }
        for (Compression codec : CODECS) {
            samples.subList(0, 3).forEach(plain -> seeds.add(input(0, codec.id(), plain)));
        }
        return seeds;
    }

    @Test
    void theFuzzSeedsReachTheAcceptingPath() {
        var validator = new BatchValidator(config((byte) 0), 1_000, BatchValidator.UNLIMITED);

        assertThat(seeds()).filteredOn(seed -> seed[0] == 0).isNotEmpty().allSatisfy(seed -> {
            ByteBuffer sent = ByteBuffer.wrap(Arrays.copyOfRange(seed, OPTION_BYTES, seed.length));
            assertThat(
                            LegacyMessage.startsAt(sent)
                                    ? new MessageSetValidator(validator).validate(sent)
                                    : validator.validate(sent))
                    .isInstanceOf(ValidationResult.Accepted.class);
        });
    }

    @MethodSource("seeds")
    @FuzzTest
    void whateverIsAcceptedCanBeReadByEveryConsumer(byte[] input) throws IOException {
        if (input.length < OPTION_BYTES) {
            return;
        }
        var validator = new BatchValidator(config(input[0]), 1_000, BatchValidator.UNLIMITED);
        ByteBuffer sent = ByteBuffer.wrap(Arrays.copyOfRange(input, OPTION_BYTES, input.length));
        Checksums.repairEntries(sent);
        sent = wrapped(sent, CODECS[Math.floorMod(input[1], CODECS.length)]);
        Checksums.repairEntries(sent);

        for (ValidationResult result :
                List.of(new MessageSetValidator(validator).validate(sent), validator.validate(sent))) {
            assertThat(result).isNotInstanceOf(ValidationResult.TooCostly.class);
            if (result instanceof ValidationResult.Accepted accepted) {
                assertReadable(accepted.batch());
            }
        }
    }

    private static void assertReadable(RecordBatch batch) {
        List<Long> offsets = LongStream.range(0, batch.nextOffset()).boxed().toList();
        assertThat(batch.isChecksumValid()).isTrue();
        assertThat(batch.records().stream().map(LogRecord::offset).toList()).isEqualTo(offsets);
        assertThat(offsetsSeenByKafkaClients(batch.bytes())).isEqualTo(offsets);
        if (batch.compression() != Compression.ZSTD) {
            var converter = new DownConverter(LegacyMessage.V1, 0, Integer.MAX_VALUE);
            converter.add(batch);
            assertThat(offsetsSeenByKafkaClients(converter.messageSet())).isEqualTo(offsets);
        }
    }

    private static List<Long> offsetsSeenByKafkaClients(ByteBuffer entries) {
        var offsets = new ArrayList<Long>();
        MemoryRecords.readableRecords(entries).records().forEach(record -> offsets.add(record.offset()));
        return offsets;
    }

    /** Compresses after the fuzzer has had its way, which is how bad records get inside a good stream. */
    private static ByteBuffer wrapped(ByteBuffer plain, Compression codec) throws IOException {
        if (codec == Compression.NONE || plain.limit() < RecordBatch.HEADER_BYTES) {
            return plain;
        }
        boolean old = LegacyMessage.startsAt(plain);
        int skipped = old ? 0 : RecordBatch.HEADER_BYTES;
        var compressed = new ByteArrayOutputStream();
        try (OutputStream out = codec.atDefaultLevel().compress(compressed)) {
            out.write(plain.array(), skipped, plain.limit() - skipped);
        }
        ByteBuffer entry = ByteBuffer.allocate(RecordBatch.HEADER_BYTES + compressed.size());
        if (old) {
            byte magic = plain.get(RecordBatch.MAGIC_POSITION);
            entry.position(RecordBatch.MAGIC_POSITION).put(magic).put((byte) codec.id());
            entry.position(entry.position() + magic * Long.BYTES).putInt(-1).putInt(compressed.size());
        } else {
            entry.put(plain.slice(0, skipped))
                    .put(CODEC_POSITION, (byte) (plain.get(CODEC_POSITION) & ~7 | codec.id()));
        }
        entry.put(compressed.toByteArray()).flip();
        return entry.putInt(LENGTH_POSITION, entry.limit() - RecordBatch.PREFIX_BYTES);
    }

    private static LogConfig config(byte options) {
        int codec = options >> 2 & 7;
        return Batches.config(
                new LogConfig.Rolling(1 << 20, Long.MAX_VALUE, 0, 1 << 20, 200),
                Batches.validation(
                        (options & 1) != 0,
                        (options & 2) != 0 ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME,
                        codec == 0 || codec > CODECS.length ? null : CODECS[codec - 1]));
    }

    private static byte[] input(int options, int wrapper, ByteBuffer sent) {
        return ByteBuffer.allocate(OPTION_BYTES + sent.remaining())
                .put((byte) options)
                .put((byte) wrapper)
                .put(sent.duplicate())
                .array();
    }
}
