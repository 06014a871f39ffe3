package io.brooklet.storage.remote;

import io.brooklet.time.Clock;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts object store errors, and logs each distinct message at most once in 15 minutes. */
public final class RemoteErrorLog {

    private static final Logger LOG = LoggerFactory.getLogger(RemoteErrorLog.class);
    private static final long QUIET_MS = TimeUnit.MINUTES.toMillis(15);
    private static final int MAX_REMEMBERED = 100;

    private final Clock clock;
    private final Map<String, Long> loggedMs = new HashMap<>();
    private long count;
    private boolean isSilent;

    public RemoteErrorLog(Clock clock) {
        this.clock = clock;
    }

    public synchronized void add(IOException error) {
        count++;
        long nowMs = clock.wallMs();
        loggedMs.values().removeIf(thenMs -> nowMs - thenMs > QUIET_MS);
        String message = String.valueOf(error.getMessage());
        if (!isSilent && loggedMs.size() < MAX_REMEMBERED && loggedMs.putIfAbsent(message, nowMs) == null) {
            LOG.error("The remote tier failed. {}", message);
        }
    }

    /** Stops logging. Called at shutdown, which interrupts the requests in flight. */
    public synchronized void silence() {
        isSilent = true;
    }

    public synchronized long count() {
        return count;
    }
}
