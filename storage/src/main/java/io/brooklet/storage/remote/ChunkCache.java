package io.brooklet.storage.remote;

import io.brooklet.storage.segment.SegmentReferences;
import io.brooklet.storage.segment.SegmentSlice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A size-limited LRU cache of remote chunks. A chunk that a reader is likely to come back for is not evicted: the new
 * one waits instead, or readers of many partitions would download the same chunks again and again.
 */
final class ChunkCache {

    /** How long a chunk is kept for the reader that asked for it, and for one that has read a part of it. */
    private static final long UNREAD_MS = 3_000;

    private static final long PARTLY_READ_MS = 500;
    private static final long ROOM_RETRY_MS = 20;
    private static final int RUN_CHUNKS = 8;

    private final RemoteServices services;
    private final long capacityBytes;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long usedBytes;
    private @Nullable CompletableFuture<Void> roomRetry;

    record Key(String object, Manifest.Chunk chunk) {

        /** Most chunks are nearly full, and rounding them to one size lets their buffers be reused. */
        int bufferBytes() {
            return chunk.sizeBytes() > Manifest.CHUNK_BYTES / 2
                    ? Math.max(chunk.sizeBytes(), Manifest.CHUNK_BYTES)
                    : chunk.sizeBytes();
        }
    }

    private static final class Entry {

        final RemoteLoad<ChunkBytes> load;
        final SegmentReferences readers = new SegmentReferences();
        long readMs = -1;
        boolean isFinished;

        Entry(RemoteLoad<ChunkBytes> load) {
            this.load = load;
        }

        boolean isRetained(long nowMs) {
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
        if (entry == null) {
            admit(List.of(key), capacityBytes, nowMs);
            entry = entries.get(key);
        }
        if (entry == null) {
            throw new NotLoadedException(whenThereMayBeRoom());
        }
        ChunkBytes bytes = entry.load.get();
        entry.readMs = nowMs;
        entry.isFinished = false;
        return new SegmentSlice(
                bytes, entry.readers, key.chunk.position(), key.chunk.position() + key.chunk.sizeBytes());
    }

    /**
     * Starts to load the first run of these consecutive chunks that is missing, unless waiting would make it longer.
     * A request costs as much processor time as several megabytes do. A quarter of the cache is left to chunks that are asked for.
     */
    synchronized void readAhead(List<Key> upcoming, boolean isAllThatIsKnown) {
        List<Key> rest = upcoming.stream().dropWhile(entries::containsKey).toList();
        if (rest.size() >= RUN_CHUNKS || (isAllThatIsKnown && !rest.isEmpty())) {
            List<Key> run = rest.stream()
                    .takeWhile(key -> key.object.equals(rest.get(0).object) && !entries.containsKey(key))
                    .limit(RUN_CHUNKS)
                    .toList();
            admit(run, capacityBytes / 4 * 3, services.clock().wallMs());
        }
    }

    /** Marks the chunk as fully read, so that it can be evicted. */
    synchronized void finish(Key key) {
        Entry entry = entries.get(key);
        if (entry != null) {
            entry.isFinished = true;
        }
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    /** Loads as many as fit, with one request. A chunk larger than the cache waits until all else is evictable. */
    private void admit(List<Key> run, long maxRetainedBytes, long nowMs) {
        long retainedBytes = 0;
        for (Map.Entry<Key, Entry> each : entries.entrySet()) {
            retainedBytes += each.getValue().isRetained(nowMs) ? each.getKey().bufferBytes() : 0;
        }
        var buffers = new ArrayList<Supplier<ByteBuffer>>();
        for (Key key : run) {
            if (retainedBytes > 0 && retainedBytes + key.bufferBytes() > maxRetainedBytes) {
                break;
            }
            byte[] spare = makeRoom(key.bufferBytes(), nowMs);
            buffers.add(() ->
                    ByteBuffer.wrap(spare != null ? spare : new byte[key.bufferBytes()], 0, key.chunk.sizeBytes()));
            retainedBytes += key.bufferBytes();
            usedBytes += key.bufferBytes();
        }
        if (!buffers.isEmpty()) {
            load(run, buffers);
        }
    }

    /** A new buffer is made by the reading thread, so that an event loop need not clear it. */
    private void load(List<Key> run, List<Supplier<ByteBuffer>> buffers) {
        var request = new RemoteLoad<>(services.readers(), services.clock(), () -> {
            List<ByteBuffer> targets = buffers.stream().map(Supplier::get).toList();
            services.store().read(run.get(0).object, run.get(0).chunk.position(), targets);
            return targets;
        });
        for (int i = 0; i < buffers.size(); i++) {
            Key key = run.get(i);
            int index = i;
            entries.put(
                    key,
                    new Entry(request.then(
                            services.clock(),
                            filled -> ChunkBytes.verified(key.object, key.chunk, filled.get(index)))));
        }
    }

    /** Evicts chunks, and returns a freed buffer of that size if there is one. One still being sent is not reused. */
    private byte @Nullable [] makeRoom(int sizeBytes, long nowMs) {
        byte[] spare = null;
        for (var oldestFirst = entries.entrySet().iterator();
                usedBytes + sizeBytes > capacityBytes && oldestFirst.hasNext(); ) {
            Map.Entry<Key, Entry> oldest = oldestFirst.next();
            Entry entry = oldest.getValue();
            if (!entry.isRetained(nowMs)) {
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
