package io.brooklet.coordinator.group;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The offsets of a shard's groups: committed ones, and pending ones of open transactions. */
final class OffsetTable {
    /** In a request or a record: the broker's offset retention applies. */
    static final long NO_EXPIRY = -1;

    private static final short VERSION_WITH_EXPIRY = 1;

    private final Map<String, NavigableMap<TopicPartition, OffsetCommitValue>> byGroup = new HashMap<>();
    private final PendingOffsets pending = new PendingOffsets();
    private final Map<Long, Long> pendingWeightByProducer = new HashMap<>();
    private final StateLimit.Usage usage;

    OffsetTable(StateLimit.Usage usage) {
        this.usage = usage;
    }

    static StoredRecord commitRecord(String groupId, TopicPartition partition, OffsetCommitValue value) {
        short version = value.expireTimestamp() == NO_EXPIRY ? OffsetCommitValue.NEWEST_VERSION : VERSION_WITH_EXPIRY;
        return StoredRecord.of(OffsetCommitKey.KEY, key(groupId, partition), version, value);
    }

    private static OffsetCommitKey key(String groupId, TopicPartition partition) {
        return new OffsetCommitKey(groupId, partition.topic(), partition.partition());
    }

    void replay(OffsetCommitKey key, @Nullable OffsetCommitValue value) {
        if (value != null) {
            pending.supersede(key);
            put(key, value);
            return;
        }
        pending.drop(key);
        byGroup.computeIfPresent(key.group(), (id, offsets) -> {
            usage.add(-weightOf(offsets.remove(PendingOffsets.partitionOf(key))));
            return offsets.isEmpty() ? null : offsets;
        });
    }

    void replayPending(long producerId, OffsetCommitKey key, OffsetCommitValue value) {
        if (pending.add(producerId, key, value)) {
            long weight = weightOf(value) + StateLimit.weightOf(key.group().length()) - 1L;
            pendingWeightByProducer.merge(producerId, weight, Long::sum);
            usage.add(weight);
        }
    }

    void replay(TransactionMarker marker) {
        pending.end(marker, this::put);
        usage.add(-requireNonNullElse(pendingWeightByProducer.remove(marker.producerId()), 0L));
    }

    /** An offset that replaces one of at least the same size always fits. */
    boolean hasRoomFor(String groupId, TopicPartition partition, OffsetCommitValue value) {
        return usage.hasRoomFor((long) weightOf(value) - weightOf(of(groupId).get(partition)));
    }

    /** The partitions for which an open transaction has an offset. */
    Set<TopicPartition> unstable(String groupId) {
        return pending.partitionsOf(groupId);
    }

    /** A group's committed offsets, by topic and then partition. */
    Map<TopicPartition, OffsetCommitValue> of(String groupId) {
        return byGroup.getOrDefault(groupId, Collections.emptyNavigableMap());
    }

    void delete(Step step, String groupId, TopicPartition partition) {
        if (of(groupId).containsKey(partition) || unstable(groupId).contains(partition)) {
            step.append(StoredRecord.tombstone(OffsetCommitKey.KEY, key(groupId, partition)));
        }
    }

    /** Deletes a partition's offsets if all of them, committed and pending, match the predicate. */
    void deleteIf(Step step, String groupId, BiPredicate<TopicPartition, OffsetCommitValue> matches) {
        var partitions = new TreeSet<>(of(groupId).keySet());
        partitions.addAll(unstable(groupId));
        for (TopicPartition partition : partitions) {
            if (Stream.concat(Stream.ofNullable(of(groupId).get(partition)), pending.values(groupId, partition))
                    .allMatch(offset -> matches.test(partition, offset))) {
                delete(step, groupId, partition);
            }
        }
    }

    private void put(OffsetCommitKey key, OffsetCommitValue value) {
        OffsetCommitValue former =
                byGroup.computeIfAbsent(key.group(), id -> new TreeMap<>()).put(PendingOffsets.partitionOf(key), value);
        usage.add((long) weightOf(value) - weightOf(former));
    }

    private static int weightOf(@Nullable OffsetCommitValue value) {
        return value == null ? 0 : StateLimit.weightOf(value.metadata().length());
    }
}
