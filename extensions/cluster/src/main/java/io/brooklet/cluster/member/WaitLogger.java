package io.brooklet.cluster.member;

import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;

/** Logs what a node is waiting for: first after 2 seconds, and then every 15. */
public final class WaitLogger {
    private static final long FIRST_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final Logger log;
    private long nextNanos = System.nanoTime() + FIRST_NANOS;

    public WaitLogger(Logger log) {
        this.log = log;
    }

    public void report(String sentence) {
        if (System.nanoTime() - nextNanos >= 0) {
            nextNanos = System.nanoTime() + INTERVAL_NANOS;
            log.info(sentence);
        }
    }
}
