package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Looks up whether the transactions of given records are open, committed or aborted. */
public final class TransactionStates {
    private TransactionStates() {}

    /** By offset. A record that is gone, or is part of no transaction, is left out. */
    public static Map<Long, String> of(Partition partition, Set<Long> offsets) throws IOException {
        var headers = new BatchHeaders(partition);
        var states = new HashMap<Long, String>();
        for (long offset : offsets) {
            BatchHeaders.Found batch = offset < partition.offsets().start() ? null : headers.at(offset);
            if (batch != null && batch.header().baseOffset() <= offset && batch.transaction() != null) {
                states.put(offset, batch.transaction());
            }
        }
        return states;
    }
}
