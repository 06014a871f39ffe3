package io.brooklet.coordinator.group;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The offsets that open transactions have written. Of two commits to one partition, the one that was written later wins
 * whichever takes effect first, because that is the one that compaction keeps.
 */
final class PendingOffsets {
    private final Map<String, Map<TopicPartition, List<Pending>>> byGroup = new HashMap<>();
    private final Map<Long, Set<OffsetCommitKey>> byProducer = new HashMap<>();

    private record Pending(long producerId, OffsetCommitValue value, boolean superseded) {
        Pending supersede() {
            return new Pending(producerId, value, true);
        }
    }

    /** Returns whether it is the transaction's first offset for that key. */
    boolean add(long producerId, OffsetCommitKey key, OffsetCommitValue value) {
        List<Pending> queue = byGroup.computeIfAbsent(key.group(), id -> new HashMap<>())
                .computeIfAbsent(partitionOf(key), partition -> new ArrayList<>());
        queue.removeIf(earlier -> earlier.producerId == producerId);
        queue.add(new Pending(producerId, value, false));
        return byProducer.computeIfAbsent(producerId, id -> new HashSet<>()).add(key);
    }

    /** Called for a non-transactional commit, which overrides the key's pending offsets. */
    void supersede(OffsetCommitKey key) {
        List<Pending> queue = queue(key.group(), partitionOf(key));
        if (!queue.isEmpty()) {
            queue.replaceAll(Pending::supersede);
        }
    }

    void drop(OffsetCommitKey key) {
        byGroup.computeIfPresent(key.group(), (id, queues) -> {
            queues.remove(partitionOf(key));
            return queues.isEmpty() ? null : queues;
        });
    }

    /** Ends a transaction, and passes the offsets that it commits to the callback. */
    void end(TransactionMarker marker, BiConsumer<OffsetCommitKey, OffsetCommitValue> committed) {
        for (OffsetCommitKey key :
                requireNonNullElse(byProducer.remove(marker.producerId()), Set.<OffsetCommitKey>of())) {
            List<Pending> queue = queue(key.group(), partitionOf(key));
            int index = queue.stream().map(Pending::producerId).toList().indexOf(marker.producerId());
            if (index >= 0) {
                Pending ended = queue.remove(index);
                if (marker.commit() && !ended.superseded) {
                    queue.subList(0, index).replaceAll(Pending::supersede);
                    committed.accept(key, ended.value);
                }
            }
            if (queue.isEmpty()) {
                drop(key);
            }
        }
    }

    Set<TopicPartition> partitionsOf(String groupId) {
        return byGroup.getOrDefault(groupId, Map.of()).keySet();
    }

    Stream<OffsetCommitValue> values(String groupId, TopicPartition partition) {
        return queue(groupId, partition).stream().map(Pending::value);
    }

    static TopicPartition partitionOf(OffsetCommitKey key) {
        return new TopicPartition(key.topic(), key.partition());
    }

    private List<Pending> queue(String groupId, TopicPartition partition) {
        return byGroup.getOrDefault(groupId, Map.of()).getOrDefault(partition, List.of());
    }
}
