package io.brooklet.admin.operation;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Limits the number and size of the records that one read through the admin API returns. */
public final class ReadLimit {
    /** Roughly what a record or a header takes in memory and in JSON, beyond its bytes. */
    private static final int OVERHEAD_BYTES = 100;

    private final long maxBytes;
    private int recordsLeft;
    private long takenBytes;
    private int nextBytes;

    /** A read ends at the first limit. It fails at the second, so that a short answer never passes for a whole one. */
    public ReadLimit(int maxRecords, long maxBytes) {
        this.maxBytes = maxBytes;
        recordsLeft = maxRecords;
    }

    public static ReadLimit unlimited() {
        return new ReadLimit(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Roughly what the record takes in memory and in JSON. */
    public static long sizeOf(LogRecord record) {
        long sizeBytes = OVERHEAD_BYTES + sizeOf(record.key()) + sizeOf(record.value());
        for (LogRecord.Header header : record.headers()) {
            sizeBytes += OVERHEAD_BYTES + header.key().length() + sizeOf(header.value());
        }
        return sizeBytes;
    }

    /** Reads on from the partition's leader, unless the limit of records has been reached. */
    List<LogRecord> readFrom(Leaders leaders, TopicPartition id, long offset) {
        List<LogRecord> records =
                hasRoom() ? leaders.ask(new LogQueries.Read(id, offset, recordsLeft, maxBytes)) : List.of();
        recordsLeft -= records.size();
        takenBytes += records.stream().mapToLong(ReadLimit::sizeOf).sum();
        require(takenBytes);
        return records;
    }

    boolean hasRoom() {
        return recordsLeft > 0;
    }

    /** Like {@link RecordCursor#next}, but it decompresses no record that could not be returned. */
    boolean advance(RecordCursor cursor) {
        if (!hasRoom()) {
            return false;
        }
        nextBytes = cursor.peekSizeBytes();
        require(nextBytes);
        return cursor.next();
    }

    LogRecord take(RecordCursor cursor) {
        recordsLeft--;
        takenBytes += nextBytes + (1L + cursor.headerCount()) * OVERHEAD_BYTES;
        require(takenBytes);
        return cursor.copyRecord();
    }

    private void require(long sizeBytes) {
        if (sizeBytes > maxBytes) {
            throw OperationException.invalid(
                    "limit", "The records come to over " + (maxBytes >> 20) + " MB: ask for fewer, or search instead.");
        }
    }

    private static long sizeOf(@Nullable Bytes bytes) {
        return bytes == null ? 0 : bytes.size();
    }
}
