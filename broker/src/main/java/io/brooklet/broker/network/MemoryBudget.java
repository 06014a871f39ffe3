package io.brooklet.broker.network;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Bounds the bytes that all connections hold together, of requests or of replies. They are counted as they come to exist,
 * and never on the word of a size. When there are too many, the connections that have held theirs longest are closed:
 * those are the stalled ones, since a working client's are soon done with. Any event loop may use it.
 */
public final class MemoryBudget {
    /** A connection that holds less is not counted. The number of connections bounds those. */
    private static final int FREE_BYTES = 2 * 1024;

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

    /** Returns those to close. One that has given some back goes to the back of the line. */
    private synchronized List<Account> update(Account account, long bytes, boolean progressed) {
        if (account.evicted) {
            return List.of();
        }
        Long before = progressed || bytes == 0 ? holders.remove(account) : holders.get(account);
        totalBytes += bytes - (before == null ? 0 : before);
        if (bytes > 0) {
            holders.put(account, bytes);
        }
        var doomed = new ArrayList<Account>(0);
        for (var oldest = holders.entrySet().iterator(); totalBytes > maxBytes; oldest.remove()) {
            Map.Entry<Account, Long> holder = oldest.next();
            totalBytes -= holder.getValue();
            holder.getKey().evicted = true;
            doomed.add(holder.getKey());
        }
        return doomed;
    }
}
