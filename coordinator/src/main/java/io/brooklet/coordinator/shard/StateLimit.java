package io.brooklet.coordinator.shard;

import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Limits how many entries of one kind, such as groups, all of a coordinator's shards hold in memory. It refuses only new
 * entries, so a log that is over the limit still loads. Only the coordinator's thread may use it.
 */
public final class StateLimit {
    private static final Logger LOG = LoggerFactory.getLogger(StateLimit.class);

    /** Clients choose names and metadata, so this much text counts as one more entry. */
    private static final int CHARACTERS_PER_ENTRY = 256;

    private final String kind;
    private final long maxEntries;
    private final Map<Integer, Usage> byShard = new HashMap<>();
    private long totalEntries;
    private boolean warned;

    /** The entries of one shard's state machine. */
    public final class Usage {
        private long entries;

        private Usage() {}

        /** A negative count gives entries back. */
        public void add(long count) {
            entries += count;
            totalEntries += count;
        }

        /** The first refusal is logged. */
        public boolean hasRoomFor(long count) {
            boolean hasRoom = count <= 0 || totalEntries + count <= maxEntries;
            if (!hasRoom && !warned) {
                warned = true;
                LOG.warn(
                        "New {} are refused, because the heap allows {}: delete some, or raise -Xmx.",
                        kind,
                        maxEntries);
            }
            return hasRoom;
        }
    }

    /** {@code kind} is a plural noun for the warning, such as "groups". */
    public StateLimit(String kind, long maxEntries) {
        this.kind = kind;
        this.maxEntries = maxEntries;
    }

    /** How many entries an item with this much text counts as. */
    public static int weightOf(int characters) {
        return 1 + characters / CHARACTERS_PER_ENTRY;
    }

    /** Starts the count for a shard's new state machine, and releases that of its previous one. */
    public Usage newUsage(int shard) {
        var usage = new Usage();
        Usage former = byShard.put(shard, usage);
        totalEntries -= former == null ? 0 : former.entries;
        return usage;
    }
}
