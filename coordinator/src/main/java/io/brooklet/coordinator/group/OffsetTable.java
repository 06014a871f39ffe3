package io.brooklet.coordinator.group;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The committed offsets of a shard's groups. */
final class OffsetTable {
    /** Stands for the broker's own retention, in a request and in a record. */
    static final long NO_EXPIRY = -1;

    private static final short VERSION_WITH_EXPIRY = 1;

    private final Map<String, NavigableMap<TopicPartition, OffsetCommitValue>> byGroup = new HashMap<>();

    static StoredRecord commitRecord(String groupId, TopicPartition partition, OffsetCommitValue value) {
        short version = value.expireTimestamp() == NO_EXPIRY ? OffsetCommitValue.NEWEST_VERSION : VERSION_WITH_EXPIRY;
        return StoredRecord.of(OffsetCommitKey.KEY, key(groupId, partition), version, value);
    }

    private static OffsetCommitKey key(String groupId, TopicPartition partition) {
        return new OffsetCommitKey(groupId, partition.topic(), partition.partition());
    }

    void replay(OffsetCommitKey key, @Nullable OffsetCommitValue value) {
        var partition = new TopicPartition(key.topic(), key.partition());
        Map<TopicPartition, OffsetCommitValue> offsets = byGroup.computeIfAbsent(key.group(), id -> new TreeMap<>());
        if (value != null) {
            offsets.put(partition, value);
        } else {
            offsets.remove(partition);
            if (offsets.isEmpty()) {
                byGroup.remove(key.group());
            }
        }
    }

    /** A group's offsets, by topic and then partition. */
    Map<TopicPartition, OffsetCommitValue> of(String groupId) {
        return byGroup.getOrDefault(groupId, Collections.emptyNavigableMap());
    }

    void delete(Step step, String groupId, TopicPartition partition) {
        if (of(groupId).containsKey(partition)) {
            step.append(StoredRecord.tombstone(OffsetCommitKey.KEY, key(groupId, partition)));
        }
    }

    void deleteIf(Step step, String groupId, BiPredicate<TopicPartition, OffsetCommitValue> doomed) {
        of(groupId).entrySet().stream()
                .filter(entry -> doomed.test(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(partition -> delete(step, groupId, partition));
    }
}
