package io.brooklet.broker.network;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Limits the bytes of requests, or of responses, that all connections hold together. Bytes are counted when they arrive
 * or are produced, and never from a size that a client announces. Over the limit, the connections that have held their
 * bytes longest are closed: those are the stalled ones. Any event loop may use it.
 */
public final class MemoryBudget {
    /** A connection that holds less is not counted. The number of connections bounds those. */
    private static final int FREE_BYTES = 2 * 1024;

    /**
     * A connection that holds less than this fraction of an equal share is never closed. That would free almost nothing,
     * and an ordinary client becomes the longest holder as soon as a few large requests overtake it.
     */
    private static final int SPARED_FRACTION = 16;

    private final long maxBytes;

    /** The longest holder first. */
    private final Map<Account, Long> holders = new LinkedHashMap<>();

    private long totalBytes;

    /** One connection's share. It belongs to that connection's event loop. */
    public final class Account {
        private final Runnable evict;
        private long heldBytes;
        private boolean evicted;

        private Account(Runnable evict) {
            this.evict = evict;
        }

        public void add(long bytes) {
            long before = heldBytes;
            heldBytes += bytes;
            if (before > FREE_BYTES || heldBytes > FREE_BYTES) {
                update(this, heldBytes > FREE_BYTES ? heldBytes : 0, /* progressed= */ bytes < 0)
                        .forEach(each -> each.evict.run());
            }
        }
    }

    public MemoryBudget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    long maxBytes() {
        return maxBytes;
    }

    /** {@code evict} may be run by any thread, and must close the connection. */
    public Account open(Runnable evict) {
        return new Account(evict);
    }

    /**
     * Returns the accounts whose connections must be closed. One that has released some bytes counts as the newest
     * again.
     */
    private synchronized List<Account> update(Account account, long bytes, boolean progressed) {
        if (account.evicted) {
            return List.of();
        }
        Long before = progressed || bytes == 0 ? holders.remove(account) : holders.get(account);
        totalBytes += bytes - (before == null ? 0 : before);
        if (bytes > 0) {
            holders.put(account, bytes);
        }
        var toRemove = new ArrayList<Account>(0);
        long sparedBytes = maxBytes / SPARED_FRACTION / Math.max(1, holders.size());
        for (var oldest = holders.entrySet().iterator(); totalBytes > maxBytes; ) {
            Map.Entry<Account, Long> holder = oldest.next();
            if (holder.getValue() > sparedBytes) {
                totalBytes -= holder.getValue();
                holder.getKey().evicted = true;
                toRemove.add(holder.getKey());
                oldest.remove();
            }
        }

        return toRemove;
    }
}
