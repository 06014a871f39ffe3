package io.brooklet.cli.kraft;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts {@code __consumer_offsets}. It keeps committed offsets and drops members, which rejoin. Markers are applied
 * here: once the partitions are merged, a marker would also end its producer's open transaction from another partition.
 */
final class OffsetsTranslation implements StateTranslation {
    private static final short OLD_KEY = 0;

    private final Map<OffsetCommitKey, Commit> committed = new LinkedHashMap<>();
    private final Map<Long, List<Commit>> pending = new LinkedHashMap<>();
    private final long nowMs;
    private long position;

    /** Of two commits to one key, the one that was written later wins. A null value is a deletion. */
    private record Commit(
            long position,
            OffsetCommitKey key,
            @Nullable OffsetCommitValue value,
            @Nullable ProducerEpoch producer) {}

    OffsetsTranslation(long nowMs) {
        this.nowMs = nowMs;
    }

    @Override
    public void take(LogEntry entry) {
        if (entry instanceof LogEntry.End end) {
            List<Commit> ended = requireNonNullElse(pending.remove(end.marker().producerId()), List.of());
            if (end.marker().commit()) {
                ended.forEach(this::apply);
            }
        }
        for (StoredRecord record : entry.records()) {
            if (record.type() == OffsetCommitKey.KEY || record.type() == OLD_KEY) {
                ProducerEpoch producer = entry instanceof LogEntry.Pending open ? open.producer() : null;
                var commit = new Commit(
                        position++,
                        record.readKey(OffsetCommitKey::read),
                        record.readValue(OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read),
                        producer);
                if (producer == null) {
                    apply(commit);
                } else {
                    pending.computeIfAbsent(producer.id(), id -> new ArrayList<>())
                            .add(commit);
                }
            }
        }
    }

    @Override
    public List<LogEntry> result() {
        var entries = new ArrayList<LogEntry>();
        for (Commit commit : committed.values()) {
            if (commit.value != null) {
                entries.add(StateTranslation.entryOf(recordOf(commit)));
            }
        }
        pending.values().stream()
                .flatMap(List::stream)
                .filter(commit -> commit.value != null && isNewest(commit))
                .sorted(Comparator.comparingLong(Commit::position))
                .forEach(commit ->
                        entries.add(new LogEntry.Pending(requireNonNull(commit.producer), List.of(recordOf(commit)))));
        return entries;
    }

    private void apply(Commit commit) {
        if (isNewest(commit)) {
            committed.put(commit.key, commit);
        }
    }

    private boolean isNewest(Commit commit) {
        Commit other = committed.get(commit.key);
        return other == null || other.position < commit.position;
    }

    /** Kafka keeps old offsets while a group has members. Those are dropped, so a new timestamp prevents expiry. */
    private StoredRecord recordOf(Commit commit) {
        return StoredRecord.of(
                OffsetCommitKey.KEY,
                commit.key,
                OffsetCommitValue.NEWEST_VERSION,
                requireNonNull(commit.value)
                        .withCommitTimestamp(nowMs)
                        .withExpireTimestamp(OffsetCommitValue.DEFAULT.expireTimestamp()));
    }
}
