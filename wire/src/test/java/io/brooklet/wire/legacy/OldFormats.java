package io.brooklet.wire.legacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.params.provider.Arguments;

/** Message sets as kafka-clients writes and reads them. */
final class OldFormats {
    static final long APPEND_TIME_MS = 9_000;

    private OldFormats() {}

    static Stream<Arguments> all() {
        return Stream.of(LegacyMessage.V0, LegacyMessage.V1)
                .flatMap(magic -> Stream.of("none", "gzip", "snappy", "lz4")
                        .map(codec -> Arguments.of(magic, CompressionType.forName(codec))));
    }

    /** One record at each offset. Some have no key, and some no value. */
    static ByteBuffer written(byte magic, CompressionType codec, TimestampType type, long... offsets) {
        var builder = MemoryRecords.builder(
                ByteBuffer.allocate(1024), magic, Compression.of(codec).build(), type, offsets[0], APPEND_TIME_MS);
        for (long offset : offsets) {
            builder.appendWithOffset(
                    offset,
                    1_000 + offset,
                    offset % 2 == 0 ? null : ("key " + offset).getBytes(UTF_8),
                    offset % 5 == 0 ? null : ("value " + offset).getBytes(UTF_8));
        }
        return builder.build().buffer();
    }

    static List<LogRecord> read(ByteBuffer bytes) {
        var records = new ArrayList<LogRecord>();
        for (var batch : MemoryRecords.readableRecords(bytes.slice()).batches()) {
            batch.ensureValid();
            for (var record : batch) {
                record.ensureValid();
                records.add(new LogRecord(
                        record.offset(),
                        record.timestamp(),
                        record.hasKey() ? Bytes.copyOf(record.key()) : null,
                        record.hasValue() ? Bytes.copyOf(record.value()) : null,
                        List.of()));
            }
        }
        return records;
    }
}
