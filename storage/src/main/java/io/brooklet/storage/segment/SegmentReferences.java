package io.brooklet.storage.segment;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A reference count of a segment's slices in use, so that it is deleted only after they are released. */
public final class SegmentReferences {
    private int count;
    private @Nullable CompletableFuture<Void> gone;

    synchronized void enter() {
        count++;
    }

    void leave() {
        CompletableFuture<Void> awaited;
        synchronized (this) {
            awaited = --count == 0 ? gone : null;
        }
        if (awaited != null) {
            awaited.complete(null);
        }
    }

    /** Completes when no reader is left. Ask once the segment is out of its log, so that no new one can come. */
    public synchronized CompletableFuture<Void> whenGone() {
        if (gone == null) {
            gone = count == 0 ? completedFuture(null) : new CompletableFuture<>();
        }
        return gone;
    }
}
