package io.brooklet.coordinator.sharepartition;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.StateMachine;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.coordinator.sharepartition.Acknowledgement.AcknowledgeType;
import io.brooklet.coordinator.sharepartition.RangeMap.Run;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import io.brooklet.wire.stored.ShareSnapshotKey;
import io.brooklet.wire.stored.ShareSnapshotValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The state machine of one {@code __share_group_state} partition: the share-partitions of its groups. */
final class ShareStateMachine implements StateMachine {
    private final Map<String, Map<TopicIdPartition, SharePartition>> byGroup = new HashMap<>();
    private final Function<String, SharePartitionSettings> settings;
    private final TopicCatalog topics;
    private final ShareLogs shareLogs;
    private final StateLimit.Usage usage;

    ShareStateMachine(
            Function<String, SharePartitionSettings> settings,
            TopicCatalog topics,
            ShareLogs shareLogs,
            StateLimit.Usage usage) {
        this.settings = settings;
        this.topics = topics;
        this.shareLogs = shareLogs;
        this.usage = usage;
    }

    @Override
    public void replay(StoredRecord record) {
        if (record.type() != ShareSnapshotKey.KEY) {
            throw record.unknownType();
        }
        ShareSnapshotKey key = record.readKey(ShareSnapshotKey::read);
        ShareSnapshotValue snapshot = record.readValue(ShareSnapshotValue.NEWEST_VERSION, ShareSnapshotValue::read);
        var id = new TopicIdPartition(key.topicId(), key.partition());
        if (snapshot != null) {
            getOrCreate(key.groupId(), id).state = SharePartitionState.of(snapshot);
        } else {
            byGroup.computeIfPresent(key.groupId(), (groupId, partitions) -> {
                usage.add(partitions.remove(id) == null ? 0 : -StateLimit.weightOf(groupId.length()));
                return partitions.isEmpty() ? null : partitions;
            });
        }
    }

    @Override
    public void onLoaded(Step step) {
        byGroup.values()
                .forEach(partitions ->
                        partitions.values().forEach(partition -> partition.writeDeadLettersAfter(step, 0)));
    }

    /** Whether the share-partitions that the group lacks for these topics would fit in memory. */
    boolean hasRoomFor(String groupId, List<Topic> wanted) {
        long missing = wanted.stream()
                .flatMap(topic -> topic.partitions().stream())
                .filter(id -> !of(groupId).containsKey(id))
                .count();
        return usage.hasRoomFor(missing * StateLimit.weightOf(groupId.length()));
    }

    /** Creates the group's missing share-partitions of a topic. Partitions added to a known topic start at offset 0. */
    void initialize(Step step, String groupId, Topic topic) {
        Map<TopicIdPartition, SharePartition> known = of(groupId);
        if (known.keySet().containsAll(topic.partitions())) {
            return;
        }
        boolean isKnown = topic.partitions().stream().anyMatch(known::containsKey);
        for (TopicIdPartition id : topic.partitions()) {
            if (!known.containsKey(id)) {
                getOrCreate(groupId, id).store(step, SharePartitionState.at(isKnown ? 0 : -1, step.nowMs()));
            }
        }
    }

    /** The result omits the partitions that come after a limit was reached, unless they have an error. */
    Map<TopicIdPartition, Result<ShareAcquiredRecords>> acquire(
            Step step, String groupId, AcquireRequest request, SourceLogs sources) {
        boolean enough =
                request.minBytes() <= 1 || readableBytes(step, groupId, request, sources) >= request.minBytes();
        var results = new LinkedHashMap<TopicIdPartition, Result<ShareAcquiredRecords>>();
        long recordsLeft = request.maxRecords();
        long bytesLeft = request.maxBytes();
        for (TopicIdPartition id : request.partitions()) {
            if (recordsLeft <= 0 || bytesLeft <= 0) {
                if (find(groupId, id, ErrorCode.UNKNOWN_SERVER_ERROR) instanceof Result.Failed<SharePartition> failed) {
                    results.put(id, Result.failed(failed.failure()));
                }
                continue;
            }
            long maxRecords = recordsLeft;
            int maxBytes = (int) bytesLeft;
            // Kafka loads share-partitions one by one at their first fetch, and responds once one has records.
            SharePartition known = of(groupId).get(id);
            boolean acquires = enough
                    && (recordsLeft == request.maxRecords() || (known != null && known.state.startOffset() >= 0));
            Result<ShareAcquiredRecords> result = started(step, groupId, id, sources)
                    .flatMap(partition -> {
                        partition.await(request.memberId(), request.waiter());
                        var acquisition = new RecordAcquisition(partition, request, maxRecords);
                        return acquires
                                ? acquisition
                                        .readBatches(sources, maxBytes)
                                        .map(batchRange -> acquisition.acquire(step, batchRange))
                                : Result.ok(ShareAcquiredRecords.NOTHING);
                    });
            results.put(id, result);
            recordsLeft -= result.fold(ShareAcquiredRecords::recordCount, failure -> 0L);
            bytesLeft -= result.fold(ShareAcquiredRecords::sizeBytes, failure -> 0L);
        }
        return results;
    }

    /** Like {@link #acquire}, but a partition whose leader epoch is stale fails with NOT_LEADER_OR_FOLLOWER. */
    Map<TopicIdPartition, Result<ShareAcquiredRecords>> acquireAsLeader(
            Step step,
            String groupId,
            AcquireRequest request,
            Map<TopicIdPartition, Integer> leaderEpochs,
            SourceLogs sources) {
        var results = new LinkedHashMap<TopicIdPartition, Result<ShareAcquiredRecords>>();
        var led = new ArrayList<>(request.partitions());
        leaderEpochs.forEach((id, epoch) -> {
            SharePartition partition = of(groupId).get(id);
            if (partition != null && !partition.enterLeaderEpoch(step, epoch)) {
                led.remove(id);
                results.put(id, Result.failed(ErrorCode.NOT_LEADER_OR_FOLLOWER, "The partition has a new leader."));
            }
        });
        results.putAll(acquire(step, groupId, request.with(led, request.waiter()), sources));
        return results;
    }

    Result<TopicIdPartition> acknowledge(
            Step step,
            String groupId,
            String memberId,
            TopicIdPartition id,
            Result<List<Run<AcknowledgeType>>> acknowledged) {
        return acknowledged.flatMap(runs -> find(groupId, id, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION)
                .flatMap(partition -> partition.state.startOffset() < 0
                                && partition.settings().strict()
                        ? Result.failed(
                                ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "The group has not fetched from this partition.")
                        : Result.unless(partition.acknowledge(step, memberId, runs), id)));
    }

    void releaseUnsent(Step step, String groupId, String memberId, TopicIdPartition id, List<AcquiredRecords> unsent) {
        SharePartition partition = of(groupId).get(id);
        if (partition != null) {
            partition.releaseUnsent(step, memberId, unsent);
        }
    }

    void release(Step step, String groupId, String memberId, Collection<TopicIdPartition> ids) {
        ids.stream()
                .map(of(groupId)::get)
                .filter(Objects::nonNull)
                .forEach(partition -> partition.forgetMember(step, memberId));
    }

    Map<TopicIdPartition, SharePartitionOffset> describe(String groupId, SourceLogs sources) {
        var offsets = new TreeMap<TopicIdPartition, SharePartitionOffset>();
        of(groupId).forEach((id, partition) -> {
            long start = partition.state.startOffset();
            long described = partition.describedStartOffset();
            long lag = described == -1
                    ? -1
                    : sources.offsetOfAge(id, 0)
                            .fold(end -> end - start - partition.state.finishedCount(), failure -> -1L);
            offsets.put(id, new SharePartitionOffset(described, lag));
        });
        return offsets;
    }

    /** Discards the share-partition's state and restarts it at the offset. */
    void reset(Step step, String groupId, TopicIdPartition id, long startOffset) {
        deleteIf(step, groupId, id::equals);
        // Kafka keeps an offset below -1, and counts the lag from it.
        long kept = settings.apply(groupId).strict() ? startOffset : Math.max(-1, startOffset);
        getOrCreate(groupId, id).store(step, SharePartitionState.at(kept, step.nowMs()));
    }

    /** Returns the topics in which it deleted something. */
    Set<Uuid> deleteIf(Step step, String groupId, Predicate<TopicIdPartition> matches) {
        var topicIds = new HashSet<Uuid>();
        for (SharePartition partition : List.copyOf(of(groupId).values())) {
            if (matches.test(partition.id)) {
                partition.delete(step);
                topicIds.add(partition.id.topicId());
            }
        }
        return topicIds;
    }

    void dropDeletedTopics(Step step) {
        List.copyOf(byGroup.keySet())
                .forEach(groupId -> deleteIf(step, groupId, id -> topics.topic(id.topicId()) == null));
    }

    private long readableBytes(Step step, String groupId, AcquireRequest request, SourceLogs sources) {
        return request.partitions().stream()
                .mapToLong(id -> started(step, groupId, id, sources)
                        .flatMap(partition ->
                                new RecordAcquisition(partition, request, 1).readBatches(sources, request.maxBytes()))
                        .fold(ShareLogs.BatchRange::readableBytes, failure -> 0))
                .sum();
    }

    /** The share-partition, whose start offset is resolved at the group's first fetch. */
    private Result<SharePartition> started(Step step, String groupId, TopicIdPartition id, SourceLogs sources) {
        return find(groupId, id, ErrorCode.UNKNOWN_SERVER_ERROR)
                .flatMap(partition -> partition.state.startOffset() >= 0
                        ? Result.ok(partition)
                        : sources.offsetOfAge(id, partition.settings().startAgeMs())
                                .map(offset -> {
                                    partition.start(step, offset);
                                    return partition;
                                }));
    }

    private Result<SharePartition> find(String groupId, TopicIdPartition id, ErrorCode errorIfUnassigned) {
        Topic topic = topics.topic(id.topicId());
        if (topic == null) {
            return Result.failed(Topic.unknown(id.topicId()));
        }
        if (!topic.hasPartition(id.partition())) {
            return Result.failed(
                    ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                    "Topic '" + topic.name() + "' has no partition " + id.partition() + ".");
        }
        SharePartition partition = of(groupId).get(id);
        return partition != null
                ? Result.ok(partition)
                : Result.failed(
                        errorIfUnassigned,
                        "No member of share group " + Printable.of(groupId) + " has been assigned this partition.");
    }

    private Map<TopicIdPartition, SharePartition> of(String groupId) {
        return byGroup.getOrDefault(groupId, Map.of());
    }

    private SharePartition getOrCreate(String groupId, TopicIdPartition id) {
        return byGroup.computeIfAbsent(groupId, first -> new TreeMap<>()).computeIfAbsent(id, first -> {
            usage.add(StateLimit.weightOf(groupId.length()));
            return new SharePartition(groupId, id, settings, shareLogs);
        });
    }
}
