package io.brooklet.storage.remote;

import io.brooklet.storage.segment.Readers;
import io.brooklet.storage.segment.SegmentSlice;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A bounded set of chunks. One that somebody is likely to come back for is not pushed out: the newcomer waits, or
 * readers of many partitions would download the same chunks again and again.
 */
final class ChunkCache {

    /** How long a chunk is kept for the reader that asked for it, and for one that has read a part of it. */
    private static final long UNREAD_MS = 3_000;

    private static final long PARTLY_READ_MS = 500;
    private static final long ROOM_RETRY_MS = 20;

    private final RemoteServices services;
    private final long capacityBytes;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long usedBytes;
    private @Nullable CompletableFuture<Void> roomRetry;

    /** A chunk of an object. */
    record Key(String object, Manifest.Chunk chunk) {

        /** Most chunks are nearly full, and one size lets them take over each other's buffers. */
        int bufferBytes() {
            return chunk.sizeBytes() > Manifest.CHUNK_BYTES / 2
                    ? Math.max(chunk.sizeBytes(), Manifest.CHUNK_BYTES)
                    : chunk.sizeBytes();
        }
    }

    private static final class Entry {

        final Load<ChunkBytes> load;
        final Readers readers = new Readers();
        long readMs = -1;
        boolean isFinished;

        Entry(Load<ChunkBytes> load) {
            this.load = load;
        }

        boolean isWanted(long nowMs) {
            if (load.peek() == null) {
                return load.endedMs() == Long.MAX_VALUE;
            }
            return !isFinished
                    && (readMs < 0
                            ? Math.abs(nowMs - load.endedMs()) < UNREAD_MS
                            : Math.abs(nowMs - readMs) < PARTLY_READ_MS);
        }
    }

    ChunkCache(RemoteServices services, long capacityBytes) {
        this.services = services;
        this.capacityBytes = capacityBytes;
    }

    /** All the chunk's batches. Throws {@link NotLoadedException} until they are here. */
    synchronized SegmentSlice open(Key key) throws IOException {
        long nowMs = services.clock().wallMs();
        Entry entry = entries.get(key);
        if (entry != null && entry.load.shouldBeRepeated(nowMs)) {
            entries.remove(key);
            usedBytes -= key.bufferBytes();
            entry = null;
        }
        entry = entry != null ? entry : admit(key, capacityBytes, nowMs);
        if (entry == null) {
            throw new NotLoadedException(whenThereMayBeRoom());
        }
        ChunkBytes bytes = entry.load.get();
        entry.readMs = nowMs;
        entry.isFinished = false;
        return new SegmentSlice(
                bytes, entry.readers, key.chunk.position(), key.chunk.position() + key.chunk.sizeBytes());
    }

    /** Starts to load a chunk that nobody has asked for yet, if that leaves half the cache to those that are asked for. */
    synchronized void readAhead(Key key) {
        if (!entries.containsKey(key)) {
            admit(key, capacityBytes / 2, services.clock().wallMs());
        }
    }

    /** Says that its reader has no more use for the chunk. */
    synchronized void finish(Key key) {
        Entry entry = entries.get(key);
        if (entry != null) {
            entry.isFinished = true;
        }
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    /** A batch that is larger than the cache gets in once nothing else is wanted. */
    private @Nullable Entry admit(Key key, long maxWantedBytes, long nowMs) {
        long wantedBytes = 0;
        for (Map.Entry<Key, Entry> each : entries.entrySet()) {
            wantedBytes += each.getValue().isWanted(nowMs) ? each.getKey().bufferBytes() : 0;
        }
        if (wantedBytes > 0 && wantedBytes + key.bufferBytes() > maxWantedBytes) {
            return null;
        }
        byte[] spare = makeRoom(key.bufferBytes(), nowMs);
        var entry = new Entry(new Load<>(
                services.readers(),
                services.clock(),
                () -> ChunkBytes.fetch(
                        services.store(), key.object, key.chunk, spare != null ? spare : new byte[key.bufferBytes()])));
        entries.put(key, entry);
        usedBytes += key.bufferBytes();
        return entry;
    }

    /** Returns a buffer of that size, if one comes free. One that is still being sent is left to the collector. */
    private byte @Nullable [] makeRoom(int sizeBytes, long nowMs) {
        byte[] spare = null;
        for (var oldestFirst = entries.entrySet().iterator();
                usedBytes + sizeBytes > capacityBytes && oldestFirst.hasNext(); ) {
            Map.Entry<Key, Entry> oldest = oldestFirst.next();
            Entry entry = oldest.getValue();
            if (!entry.isWanted(nowMs)) {
                usedBytes -= oldest.getKey().bufferBytes();
                oldestFirst.remove();
                ChunkBytes bytes = entry.load.peek();
                if (bytes != null
                        && bytes.buffer().length == sizeBytes
                        && entry.readers.whenGone().isDone()) {
                    spare = bytes.buffer();
                }
            }
        }
        return spare;
    }

    private CompletableFuture<Void> whenThereMayBeRoom() {
        if (roomRetry == null || roomRetry.isDone()) {
            var retry = new CompletableFuture<Void>();
            services.timers().schedule(ROOM_RETRY_MS, () -> retry.complete(null));
            roomRetry = retry;
        }
        return roomRetry;
    }
}
