package io.brooklet.wire.batch;

import io.brooklet.wire.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record, copied out of its batch. A null value is a tombstone. */
public record LogRecord(
        long offset,
        long timestampMs,
        @Nullable Bytes key,
        @Nullable Bytes value,
        List<Header> headers) {

    public record Header(String key, @Nullable Bytes value) {}
}
