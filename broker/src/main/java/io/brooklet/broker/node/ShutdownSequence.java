package io.brooklet.broker.node;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The resources to close when the broker stops or fails to start, in the reverse of the order in which they were
 * opened.
 */
public final class ShutdownSequence {
    private static final Logger LOG = LoggerFactory.getLogger(ShutdownSequence.class);

    private final Deque<AutoCloseable> steps = new ArrayDeque<>();

    public synchronized <T extends AutoCloseable> T add(T resource) {
        steps.push(resource);
        return resource;
    }

    /**
     * Closes every resource, even if some fail. An interrupt is deferred, since it would close the files that are being
     * synced.
     */
    public synchronized void run() {
        boolean interrupted = Thread.interrupted();
        while (!steps.isEmpty()) {
            try {
                steps.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the broker did not stop cleanly: {}", e.toString());
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
