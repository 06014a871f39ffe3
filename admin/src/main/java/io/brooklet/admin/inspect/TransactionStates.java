package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up whether the transactions of given records are open, committed or aborted. */
public final class TransactionStates {
    private final Map<Partition, BatchHeaders> headers = new HashMap<>();

    /** A record's place. */
    public record Wanted(Partition partition, long offset) {}

    /** For each record: open, committed or aborted, or null if it is gone or is part of no transaction. */
    public static List<@Nullable String> of(List<Wanted> records) throws IOException {
        var lookups = new TransactionStates();
        var states = new ArrayList<@Nullable String>();
        for (Wanted record : records) {
            states.add(lookups.stateOf(record));
        }
        return states;
    }

    private @Nullable String stateOf(Wanted record) throws IOException {
        if (record.offset < record.partition.offsets().start()) {
            return null;
        }
        BatchHeaders.Found batch =
                headers.computeIfAbsent(record.partition, BatchHeaders::new).at(record.offset);
        return batch == null || batch.header().baseOffset() > record.offset ? null : batch.transaction();
    }
}
