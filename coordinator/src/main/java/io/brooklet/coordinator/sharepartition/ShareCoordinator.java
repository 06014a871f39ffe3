package io.brooklet.coordinator.sharepartition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.Shards;
import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The share coordinator: routes each request to the shard that has all of its group's share-partitions. Thread-safe.
 * Errors come back as results.
 */
public final class ShareCoordinator implements ShareCoordinatorClient {
    private final Shards<ShareStateMachine> shards;
    private final TopicCatalog topics;
    private final SourceLogs localSources;

    /** {@code logs} are the partitions of {@code __share_group_state}, in order. */
    public ShareCoordinator(
            List<ShardLog> logs,
            Function<String, SharePartitionSettings> settings,
            TopicCatalog topics,
            ShareLogs shareLogs,
            long maxOffsets,
            Scheduler thread,
            Clock clock) {
        this.topics = topics;
        localSources = shareLogs;
        var limit = new StateLimit("offsets of share groups", maxOffsets);
        shards = new Shards<>(
                Topic.SHARE_GROUP_STATE,
                logs,
                shard -> new ShareStateMachine(settings, topics, shareLogs, limit.newUsage(shard)),
                thread,
                clock);
    }

    /** Starts to serve a shard's groups. A topic may have been deleted while it was not loaded. */
    public CompletableFuture<ErrorCode> load(int shard) {
        Shard<ShareStateMachine> loading = shards.all().get(shard);
        return loading.load().thenCompose(loaded -> loading.run(ShareStateMachine::dropDeletedTopics));
    }

    public TopicPartition partitionOf(String groupId) {
        return shards.partitionOf(groupId);
    }

    /** This node's replicas, which an operation reads unless it is given other sources. */
    public SourceLogs localSources() {
        return localSources;
    }

    public void unload(int shard) {
        shards.all().get(shard).unload();
    }

    @Override
    public CompletableFuture<Result<String>> initialize(String groupId, Collection<Uuid> topicIds) {
        return submitIfRoom(
                groupId,
                topicIds,
                (machine, step) -> existing(topicIds).forEach(topic -> machine.initialize(step, groupId, topic)));
    }

    @Override
    public CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire(
            String groupId, AcquireRequest request) {
        return acquire(groupId, request, Map.of());
    }

    /** For partitions whose leader can change: a fetch in a later leader epoch releases all earlier locks. */
    public CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire(
            String groupId, AcquireRequest request, Map<TopicIdPartition, Integer> leaderEpochs) {
        return acquire(groupId, request, leaderEpochs, localSources);
    }

    /** For partitions that another node leads. */
    public CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire(
            String groupId, AcquireRequest request, Map<TopicIdPartition, Integer> leaderEpochs, SourceLogs sources) {
        return shards.submit(
                groupId,
                error -> failAll(request.partitions()),
                (machine, step) -> machine.acquireAsLeader(step, groupId, request, leaderEpochs, sources));
    }

    @Override
    public CompletableFuture<Map<TopicIdPartition, Result<TopicIdPartition>>> acknowledge(
            String groupId,
            String memberId,
            Map<TopicIdPartition, List<Acknowledgement>> sent,
            boolean mayHaveRenewals) {
        return sent.isEmpty()
                ? completedFuture(Map.of())
                : shards.submit(groupId, error -> failAll(sent.keySet()), (machine, step) -> {
                    step.requireWritableLog();
                    var results = new LinkedHashMap<TopicIdPartition, Result<TopicIdPartition>>();
                    sent.forEach((id, each) -> results.put(
                            id,
                            machine.acknowledge(
                                    step, groupId, memberId, id, Acknowledgement.parse(each, mayHaveRenewals))));
                    return results;
                });
    }

    @Override
    public CompletableFuture<Result<String>> releaseUnsent(
            String groupId, String memberId, TopicIdPartition partition, List<AcquiredRecords> unsent) {
        return submit(groupId, (machine, step) -> {
            machine.releaseUnsent(step, groupId, memberId, partition, unsent);
            return groupId;
        });
    }

    @Override
    public CompletableFuture<Result<String>> release(
            String groupId, String memberId, Collection<TopicIdPartition> partitions) {
        return submit(groupId, (machine, step) -> {
            machine.release(step, groupId, memberId, partitions);
            return groupId;
        });
    }

    @Override
    public CompletableFuture<Result<Map<TopicIdPartition, SharePartitionOffset>>> describe(String groupId) {
        return describe(groupId, localSources);
    }

    public CompletableFuture<Result<Map<TopicIdPartition, SharePartitionOffset>>> describe(
            String groupId, SourceLogs sources) {
        return submit(groupId, (machine, step) -> machine.describe(groupId, sources));
    }

    @Override
    public CompletableFuture<Result<String>> reset(String groupId, Map<TopicIdPartition, Long> startOffsets) {
        List<Uuid> topicIds =
                startOffsets.keySet().stream().map(TopicIdPartition::topicId).toList();
        return submitIfRoom(
                groupId,
                topicIds,
                (machine, step) -> startOffsets.forEach((id, offset) -> machine.reset(step, groupId, id, offset)));
    }

    @Override
    public CompletableFuture<Result<Set<Uuid>>> delete(String groupId, Predicate<Uuid> topicIds) {
        return submit(groupId, (machine, step) -> machine.deleteIf(step, groupId, id -> topicIds.test(id.topicId())));
    }

    /** Call it once the catalog no longer has the topics. A shard that fails to do it does so when it is next loaded. */
    public CompletableFuture<List<ErrorCode>> dropDeletedTopics() {
        return Futures.all(shards.all(), shard -> shard.run(ShareStateMachine::dropDeletedTopics));
    }

    /** See {@link Shard#catchUp}. */
    public CompletableFuture<?> catchUp() {
        return shards.catchUp();
    }

    private List<Topic> existing(Collection<Uuid> topicIds) {
        return topicIds.stream()
                .distinct()
                .map(topics::topic)
                .filter(Objects::nonNull)
                .toList();
    }

    /** For an operation that creates a share-partition for every partition of the topics. */
    private CompletableFuture<Result<String>> submitIfRoom(
            String groupId, Collection<Uuid> topicIds, BiConsumer<ShareStateMachine, Step> operation) {
        return shards.submit(groupId, error -> Result.failed(unavailable(error)), (machine, step) -> {
            if (!machine.hasRoomFor(groupId, existing(topicIds))) {
                return Result.failed(
                        ErrorCode.GROUP_MAX_SIZE_REACHED,
                        "The broker holds as many offsets of share groups as its heap allows: delete some, or give it a larger heap.");
            }
            operation.accept(machine, step);
            return Result.ok(groupId);
        });
    }

    private <T> CompletableFuture<Result<T>> submit(String groupId, BiFunction<ShareStateMachine, Step, T> operation) {
        return shards.submit(
                groupId,
                error -> Result.failed(unavailable(error)),
                (machine, step) -> Result.ok(operation.apply(machine, step)));
    }

    /** A share consumer expects a partition-level error here, and not a coordinator error. */
    public static <T> Map<TopicIdPartition, Result<T>> failAll(Collection<TopicIdPartition> partitions) {
        var failures = new LinkedHashMap<TopicIdPartition, Result<T>>();
        partitions.forEach(id -> failures.put(id, Result.failed(unavailable(ErrorCode.KAFKA_STORAGE_ERROR))));
        return failures;
    }

    private static Failure unavailable(ErrorCode error) {
        return new Failure(error, "The state of share groups cannot be stored now. The broker's log says why.");
    }
}
