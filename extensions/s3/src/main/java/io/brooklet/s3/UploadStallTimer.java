package io.brooklet.s3;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Aborts an upload when the server stops reading it. A socket timeout covers only reads, not writes. */
final class UploadStallTimer implements AutoCloseable {
    private final AtomicBoolean hasMoved = new AtomicBoolean();
    private final Duration limit;
    private final Runnable abort;
    private volatile boolean closed;

    /** Until closed, runs {@code abort} after each period of {@code limit} in which the body was not read. */
    UploadStallTimer(Duration limit, Runnable abort) {
        this.limit = limit;
        this.abort = abort;
        scheduleCheck();
    }

    InputStream watch(InputStream body) {
        return new FilterInputStream(body) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                hasMoved.set(true);
                return super.read(target, offset, length);
            }
        };
    }

    @Override
    public void close() {
        closed = true;
    }

    private void scheduleCheck() {
        CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::check);
    }

    private void check() {
        if (!closed) {
            if (!hasMoved.getAndSet(false)) {
                abort.run();
            }
            scheduleCheck();
        }
    }
}
