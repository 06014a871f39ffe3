package io.brooklet.harness.finding;

import io.brooklet.admin.operation.CommittedRecords;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import io.brooklet.wire.api.TxnOffsetCommitResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An OffsetCommit or a TxnOffsetCommit request.
 *
 * @param memberId empty for an admin client, and for a consumer that assigns its own partitions
 * @param offsets those of the topics that exist
 */
public record OffsetCommit(
        String groupId, String memberId, @Nullable String transactionalId, Map<TopicIdPartition, Long> offsets) {
    private static final int MAX_TRAILING_OFFSETS = 100;

    /** Null for any other request. */
    public static @Nullable OffsetCommit of(Message body, TopicCatalog topics) {
        var offsets = new LinkedHashMap<TopicIdPartition, Long>();
        if (body instanceof OffsetCommitRequest commit) {
            commit.topics()
                    .forEach(topic -> topic.partitions()
                            .forEach(each -> idOf(topics.topic(topic.topicId(), topic.name()), each.partitionIndex())
                                    .ifPresent(id -> offsets.put(id, each.committedOffset()))));
            return new OffsetCommit(commit.groupId(), commit.memberId(), null, offsets);
        }
        if (body instanceof TxnOffsetCommitRequest commit) {
            commit.topics()
                    .forEach(topic -> topic.partitions()
                            .forEach(each -> idOf(topics.topic(topic.topicId(), topic.name()), each.partitionIndex())
                                    .ifPresent(id -> offsets.put(id, each.committedOffset()))));
            return new OffsetCommit(commit.groupId(), commit.memberId(), commit.transactionalId(), offsets);
        }
        return null;
    }

    /** The partitions whose offsets were stored. */
    static List<TopicIdPartition> acceptedIn(Message response, TopicCatalog topics) {
        var accepted = new ArrayList<TopicIdPartition>();
        if (response instanceof OffsetCommitResponse result) {
            result.topics()
                    .forEach(topic -> topic.partitions().stream()
                            .filter(each -> each.errorCode() == ErrorCode.NONE)
                            .forEach(each -> idOf(topics.topic(topic.topicId(), topic.name()), each.partitionIndex())
                                    .ifPresent(accepted::add)));
        } else if (response instanceof TxnOffsetCommitResponse result) {
            result.topics()
                    .forEach(topic -> topic.partitions().stream()
                            .filter(each -> each.errorCode() == ErrorCode.NONE)
                            .forEach(each -> idOf(topics.topic(topic.topicId(), topic.name()), each.partitionIndex())
                                    .ifPresent(accepted::add)));
        }
        return accepted;
    }

    /** The group's offsets for the same partitions, with -1 for none. Ask before the commit is handled. */
    public CompletableFuture<Map<TopicIdPartition, Long>> fetchCurrent(GroupCoordinator groups, TopicCatalog topics) {
        var query = OffsetFetchRequest.OffsetFetchRequestGroup.DEFAULT
                .withGroupId(groupId)
                .withTopics(topics.named(
                        offsets.keySet(),
                        (id, name, indexes) -> new OffsetFetchRequest.OffsetFetchRequestTopics(name, id, indexes)));
        return groups.fetchOffsets(query, /* requireStable= */ false).thenApply(found -> {
            var current = new HashMap<TopicIdPartition, Long>();
            found.topics()
                    .forEach(topic -> topic.partitions().stream()
                            .filter(each -> each.errorCode() == ErrorCode.NONE)
                            .forEach(each -> idOf(topics.topic(topic.topicId(), topic.name()), each.partitionIndex())
                                    .ifPresent(id -> current.put(id, each.committedOffset()))));
            return current;
        });
    }

    /** Whether no committed record follows any of its offsets. It reads the logs, up to the first such record. */
    public boolean leavesNothingToRead(Partitions partitions) {
        try {
            for (Map.Entry<TopicIdPartition, Long> each : offsets.entrySet()) {
                if (partitions.replica(each.getKey()) instanceof Result.Ok<Partition> found
                        && hasRecordsFrom(found.value(), each.getValue())) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            return false; // The consumer's own Fetch meets the same failure, and reports it.
        }
    }

    /** Only markers and short aborted transactions are looked through, so that an event loop never reads far. */
    private static boolean hasRecordsFrom(Partition partition, long offset) throws IOException {
        return offset < partition.offsets().lastStable() - MAX_TRAILING_OFFSETS
                || new CommittedRecords(partition, offset).count(1) > 0;
    }

    static Optional<TopicIdPartition> idOf(@Nullable Topic topic, int index) {
        return topic == null || !topic.hasPartition(index)
                ? Optional.empty()
                : Optional.of(new TopicIdPartition(topic.id(), index));
    }
}
