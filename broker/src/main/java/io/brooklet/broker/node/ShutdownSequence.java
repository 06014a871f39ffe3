package io.brooklet.broker.node;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What must be undone when the broker stops or fails to start, the last thing first. */
public final class ShutdownSequence {
    private static final Logger LOG = LoggerFactory.getLogger(ShutdownSequence.class);

    private final Deque<AutoCloseable> steps = new ArrayDeque<>();

    public synchronized <T extends AutoCloseable> T add(T resource) {
        steps.push(resource);
        return resource;
    }

    /** Runs every step, whichever fail. An interrupt is put off, since it would close the files that are being synced. */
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
