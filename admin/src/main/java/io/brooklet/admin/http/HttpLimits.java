package io.brooklet.admin.http;

import io.brooklet.broker.network.MemoryBudget;
import io.netty.channel.Channel;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bounds what all connections of the HTTP port hold together. Any event loop may use it. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing more can be done about a close that fails.
final class HttpLimits {
    static final int MAX_BODY_BYTES = 16 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(HttpLimits.class);
    private static final int MAX_CONNECTIONS = 256;

    /** For each of: bodies that are arriving, requests that are being answered, and responses that have not been read. */
    private static final long MAX_HELD_BYTES =
            Math.min(4L * MAX_BODY_BYTES, Runtime.getRuntime().maxMemory() / 4);

    private final MemoryBudget bodies = new MemoryBudget(MAX_HELD_BYTES);
    private final MemoryBudget responses = new MemoryBudget(MAX_HELD_BYTES);

    /** The connections that wait for their clients, the one that has waited longest first. */
    private final Set<Channel> idle = new LinkedHashSet<>();

    /** The connections that wait for the broker. */
    private final Set<Channel> busy = new HashSet<>();

    private long bytesUnderWay;

    /** Makes room for a new connection by closing the one that has been idle longest, so that idle ones lock nobody out. */
    void admit(Channel channel) {
        Channel evicted = null;
        synchronized (this) {
            idle.add(channel);
            if (idle.size() + busy.size() > MAX_CONNECTIONS) {
                evicted = idle.iterator().next();
                idle.remove(evicted);
            }
        }
        channel.closeFuture().addListener(closed -> forget(channel));
        if (evicted != null) {
            evicted.close();
        }
    }

    synchronized void markIdle(Channel channel) {
        if (forget(channel)) {
            idle.add(channel);
        }
    }

    synchronized void markBusy(Channel channel) {
        if (forget(channel)) {
            busy.add(channel);
        }
    }

    MemoryBudget.Account openBodyAccount(Channel channel) {
        return bodies.open(() -> evict(channel, "an unfinished request"));
    }

    MemoryBudget.Account openResponseAccount(Channel channel) {
        return responses.open(() -> evict(channel, "an unread response"));
    }

    /** Counts a whole request until it has been answered, unless there is no room. Closing its connection would free nothing. */
    synchronized boolean reserve(long bytes) {
        boolean fits = bytesUnderWay + bytes <= MAX_HELD_BYTES;
        bytesUnderWay += fits ? bytes : 0;
        return fits;
    }

    synchronized void release(long bytes) {
        bytesUnderWay -= bytes;
    }

    private synchronized boolean forget(Channel channel) {
        return idle.remove(channel) || busy.remove(channel);
    }

    private static void evict(Channel channel, String held) {
        LOG.warn(
                "Closed the HTTP connection from {}, because it had held {} the longest when all together exceeded {} bytes.",
                channel.remoteAddress(),
                held,
                MAX_HELD_BYTES);
        channel.close();
    }
}
