package io.brooklet.broker.partition;

import io.brooklet.time.SharedThreadPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Recovers existing logs on several threads at a start, since after a crash each log must be read. */
final class ParallelRecovery {
    private ParallelRecovery() {}

    /** The caller is one of the threads. It returns, or throws, only when the others have finished too. */
    static void run(List<Runnable> openings, int threads) {
        var waiting = new ConcurrentLinkedQueue<>(openings);
        Runnable share = () -> {
            for (Runnable next = waiting.poll(); next != null; next = waiting.poll()) {
                next.run();
            }
        };
        var others = new ArrayList<CompletableFuture<?>>();
        try {
            while (others.size() + 1 < Math.min(threads, openings.size())) {
                others.add(
                        CompletableFuture.runAsync(share, work -> SharedThreadPool.start("brooklet-recovery", work)));
            }
            share.run();
        } finally {
            others.forEach(other -> other.exceptionally(thrownBelow -> null).join());
        }
        others.forEach(CompletableFuture::join);
    }
}
