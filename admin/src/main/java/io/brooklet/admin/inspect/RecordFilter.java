package io.brooklet.admin.inspect;

import static io.brooklet.admin.inspect.CaseFolding.fold;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import org.jspecify.annotations.Nullable;

/** Texts that a record must contain, in any case, and the key that it must have. An empty text asks for nothing. */
public record RecordFilter(
        String key, String value, String header, @Nullable Bytes exactKey) {
    public RecordFilter {
        key = fold(key);
        value = fold(value);
        header = fold(header);
    }

    /** A header is searched as its key, an equals sign and its value. */
    public RecordFilter(String key, String value, String header) {
        this(key, value, header, null);
    }

    boolean passesAll() {
        return key.isEmpty() && value.isEmpty() && header.isEmpty() && exactKey == null;
    }

    boolean passes(LogRecord record) {
        return (exactKey == null || exactKey.equals(record.key()))
                && (key.isEmpty() || fold(textOf(record.key())).contains(key))
                && (value.isEmpty() || fold(textOf(record.value())).contains(value))
                && (header.isEmpty()
                        || record.headers().stream()
                                .anyMatch(each -> fold(each.key() + "=" + textOf(each.value()))
                                        .contains(header)));
    }

    private static String textOf(@Nullable Bytes bytes) {
        return bytes == null ? "" : new String(bytes.toArray(), UTF_8);
    }
}
