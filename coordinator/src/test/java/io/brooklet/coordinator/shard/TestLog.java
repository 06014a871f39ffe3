package io.brooklet.coordinator.shard;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A shard's log in memory, whose appends commit at once, late, or not at all. */
public final class TestLog implements ShardLog {
    private final List<LogEntry> entries = new ArrayList<>();

    private final Deque<Pending> pending = new ArrayDeque<>();
    private boolean late;
    private boolean full;
    private boolean refusedAnAppend;
    private int replays;

    private record Pending(LogEntry entry, CompletableFuture<ErrorCode> result) {}

    public List<StoredRecord> committed() {
        return entries.stream().flatMap(entry -> entry.records().stream()).toList();
    }

    public void setFull(boolean nowFull) {
        full = nowFull;
    }

    public int replays() {
        return replays;
    }

    /** From now on an append waits for {@link #commitNext} or {@link #failAll}. */
    public void holdAppends() {
        late = true;
    }

    /** Commits the oldest append that is waiting, and returns false if none is. */
    public boolean commitNext() {
        Pending next = pending.poll();
        if (next != null) {
            entries.add(next.entry);

            next.result.complete(ErrorCode.NONE);
        }
        return next != null;
    }

    /** Fails the appends that are waiting, and returns false if none is. */
    public boolean failAll(ErrorCode error) {
        boolean any = !pending.isEmpty();
        while (!pending.isEmpty()) {
            pending.remove().result.complete(error);
        }
        return any;
    }

    /** Keeps only each key's newest record, where it was. The log must hold no transaction. */
    public void compact() {
        var newest = new LinkedHashMap<Bytes, StoredRecord>();
        for (StoredRecord record : committed()) {
            newest.remove(record.key());
            newest.put(record.key(), record);
        }
        entries.clear();
        entries.add(new LogEntry.Plain(List.copyOf(newest.values())));
    }

    @Override
    public CompletableFuture<ErrorCode> append(LogEntry entry) {
        refusedAnAppend = full;
        if (full) {
            return CompletableFuture.completedFuture(ErrorCode.KAFKA_STORAGE_ERROR);
        }
        var append = new Pending(entry, new CompletableFuture<>());
        pending.add(append);
        if (!late) {
            commitNext();
        }
        return append.result;
    }

    @Override
    public boolean takesWrites() {
        return !(full && refusedAnAppend);
    }

    @Override
    public void replay(Consumer<LogEntry> target) {
        replays++;
        entries.forEach(target);
    }
}
