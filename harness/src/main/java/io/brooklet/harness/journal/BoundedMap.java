package io.brooklet.harness.journal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that forgets its oldest entry beyond a bound. Putting a key again makes it the newest. Not thread-safe. */
final class BoundedMap<K, V> {
    private final Map<K, V> entries = new LinkedHashMap<>();
    private final int maxEntries;

    BoundedMap(int maxEntries) {
        this.maxEntries = maxEntries;
    }

    @Nullable
    V get(K key) {
        return entries.get(key);
    }

    void put(K key, V value) {
        entries.remove(key);
        entries.put(key, value);
        if (entries.size() > maxEntries) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    /** Oldest first. */
    Map<K, V> copy() {
        return new LinkedHashMap<>(entries);
    }

    void clear() {
        entries.clear();
    }
}
