package io.brooklet.coordinator.membership;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cached value that is recomputed when either of two version counters changes. */
public final class VersionedCache<T> {
    private final LongSupplier first;
    private final LongSupplier second;
    private final Supplier<T> compute;
    private long firstSeen;
    private long secondSeen;
    private @Nullable T value;

    public VersionedCache(LongSupplier first, LongSupplier second, Supplier<T> compute) {
        this.first = first;
        this.second = second;
        this.compute = compute;
    }

    public T get() {
        long firstNow = first.getAsLong();
        long secondNow = second.getAsLong();
        T known = value;
        if (known == null || firstNow != firstSeen || secondNow != secondSeen) {
            known = compute.get();
            value = known;
            firstSeen = firstNow;
            secondSeen = secondNow;
        }
        return known;
    }
}
