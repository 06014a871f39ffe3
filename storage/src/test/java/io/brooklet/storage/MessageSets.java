package io.brooklet.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.wire.batch.LogRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Records in any format, as kafka-clients writes and reads them. */
public final class MessageSets {
    private MessageSets() {}

    /** One keyless record at each offset, created that many milliseconds after 1,000. */
    public static ByteBuffer of(int magic, String codec, long... offsets) {
        return of(magic, codec, TimestampType.CREATE_TIME, -1, offsets);
    }

    public static ByteBuffer appendedAt(long timeMs, String codec, long... offsets) {
        return of(1, codec, TimestampType.LOG_APPEND_TIME, timeMs, offsets);
    }

    public static ByteBuffer join(ByteBuffer... parts) {
        ByteBuffer all = ByteBuffer.allocate(
                Stream.of(parts).mapToInt(ByteBuffer::remaining).sum());
        Stream.of(parts).forEach(part -> all.put(part.duplicate()));
        return all.flip();
    }

    public static List<LogRecord> read(ByteBuffer bytes) {
        var records = new ArrayList<LogRecord>();
        for (var batch : MemoryRecords.readableRecords(bytes.slice()).batches()) {
            batch.ensureValid();
            batch.forEach(record -> records.add(Batches.record(
                    record.offset(),
                    record.timestamp(),
                    null,
                    UTF_8.decode(record.value()).toString())));
        }
        return records;
    }

    private static ByteBuffer of(int magic, String codec, TimestampType type, long appendTimeMs, long... offsets) {
        var compression = Compression.of(CompressionType.forName(codec)).build();
        var builder = MemoryRecords.builder(
                ByteBuffer.allocate(1024), (byte) magic, compression, type, offsets[0], appendTimeMs);
        for (long offset : offsets) {
            builder.appendWithOffset(offset, 1_000 + offset, null, ("value " + offset).getBytes(UTF_8));
        }
        return builder.build().buffer();
    }
}
