package io.brooklet.time;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Combines the futures of several asynchronous calls into one. */
public final class Futures {
    private Futures() {}

    /** Starts the action on every item now, in order, and completes with the results in that order. */
    public static <T, R> CompletableFuture<List<R>> all(Collection<T> items, Function<T, CompletableFuture<R>> action) {
        var futures = new ArrayList<CompletableFuture<R>>(items.size());
        for (T item : items) {
            futures.add(action.apply(item));
        }
        return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]))
                .thenApply(done -> {
                    var results = new ArrayList<R>(futures.size());
                    for (CompletableFuture<R> future : futures) {
                        results.add(future.join());
                    }
                    return results;
                });
    }
}
