package io.brooklet.storage.segment;

import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Delays the deletion of segments until their readers have finished, or a grace period has passed. */
public final class DelayedSegmentDeletion {
    private DelayedSegmentDeletion() {}

    /** Runs the erasure on the scheduler once the readers are gone, or the grace period is over. */
    @SuppressWarnings("FutureReturnValueIgnored") // Readers never complete exceptionally.
    public static void after(List<Segment> segments, Scheduler scheduler, long graceMs, Runnable erasure) {
        var done = new AtomicBoolean();
        Runnable once = () -> {
            if (done.compareAndSet(false, true)) {
                erasure.run();
            }
        };
        Scheduler.Timer deadline = scheduler.schedule(graceMs, once);
        Futures.all(segments, segment -> segment.readers().whenGone()).thenRun(() -> {
            deadline.cancel();
            scheduler.execute(once);
        });
    }
}
