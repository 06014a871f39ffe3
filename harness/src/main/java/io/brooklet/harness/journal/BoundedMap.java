package io.brooklet.harness.journal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map that forgets its oldest entry beyond a bound. Putting a key again makes it the newest. Not thread-safe. */
public final class BoundedMap<K, V> {
    private final Map<K, V> entries = new LinkedHashMap<>();
    private final int maxEntries;

    public BoundedMap(int maxEntries) {
        this.maxEntries = maxEntries;
    }

    public @Nullable V get(K key) {
        return entries.get(key);
    }

    /** Returns the value that the key had. */
    public @Nullable V put(K key, V value) {
        V previous = entries.remove(key);
        entries.put(key, value);
        if (entries.size() > maxEntries) {
            entries.remove(entries.keySet().iterator().next());
        }
        return previous;
    }

    /** Either way the key becomes the newest. */
    public V computeIfAbsent(K key, Supplier<V> first) {
        V value = Objects.requireNonNullElseGet(get(key), first);
        put(key, value);
        return value;
    }

    public @Nullable V remove(K key) {
        return entries.remove(key);
    }

    /** Oldest first. */
    public Map<K, V> copy() {
        return new LinkedHashMap<>(entries);
    }

    public void clear() {
        entries.clear();
    }
}
