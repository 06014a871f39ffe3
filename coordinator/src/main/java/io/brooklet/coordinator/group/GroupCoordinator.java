package io.brooklet.coordinator.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.classic.JoinContext;
import io.brooklet.coordinator.consumer.ConsumerGroups;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.Shards;
import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.share.ShareGroups;
import io.brooklet.coordinator.streams.InternalTopics;
import io.brooklet.coordinator.streams.StreamsGroups;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.DescribeGroupsResponse.DescribedGroup;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.LeaveGroupResponse;
import io.brooklet.wire.api.ListGroupsResponse;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.OffsetDeleteRequest;
import io.brooklet.wire.api.OffsetDeleteResponse;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponseGroup;
import io.brooklet.wire.api.ShareGroupDescribeResponse;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatResponse;
import io.brooklet.wire.api.StreamsGroupDescribeResponse;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** The group coordinator: routes each request to its group's shard. Thread-safe. Errors come back as responses. */
public final class GroupCoordinator {
    private final Shards<GroupStateMachine> shards;

    /** {@code logs} are the partitions of {@code __consumer_offsets}, in order. */
    public GroupCoordinator(
            List<ShardLog> logs,
            GroupSettings settings,
            TopicCatalog topics,
            InternalTopics internalTopics,
            Scheduler thread,
            Clock clock,
            RandomGenerator random) {
        var groupLimit = new StateLimit("groups", settings.maxGroups());
        var offsetLimit = new StateLimit("committed offsets", settings.maxOffsets());
        shards = new Shards<>(
                Topic.CONSUMER_OFFSETS,
                logs,
                shard -> new GroupStateMachine(
                        new GroupRegistry(groupLimit.newUsage(shard)),
                        new OffsetTable(offsetLimit.newUsage(shard)),
                        settings,
                        topics,
                        internalTopics,
                        random),
                thread,
                clock);
    }

    private GroupCoordinator(Shards<GroupStateMachine> shards) {
        this.shards = shards;
    }

    /** See {@link Shards#servingOnly}. */
    public GroupCoordinator servingOnly(Predicate<TopicPartition> chosen) {
        return new GroupCoordinator(shards.servingOnly(chosen));
    }

    public TopicPartition partitionOf(String groupId) {
        return shards.partitionOf(groupId);
    }

    /** Starts to serve a shard's groups. A topic may have been deleted while it was not loaded. */
    public CompletableFuture<ErrorCode> load(int shard) {
        Shard<GroupStateMachine> loading = shards.all().get(shard);
        return loading.load().thenCompose(loaded -> loading.run(GroupStateMachine::dropOffsetsOfDeletedTopics));
    }

    public void unload(int shard) {
        shards.all().get(shard).unload();
    }

    public CompletableFuture<JoinGroupResponse> join(JoinGroupRequest request, JoinContext context) {
        return forMember(
                request.groupId(),
                error -> ClassicGroups.joinError(request.memberId(), error),
                (machine, step, reply) -> machine.classic.join(step, request, context, reply));
    }

    public CompletableFuture<SyncGroupResponse> sync(SyncGroupRequest request) {
        return forMember(
                request.groupId(),
                ClassicGroups::syncError,
                (machine, step, reply) -> machine.classic.sync(step, request, reply));
    }

    public CompletableFuture<ErrorCode> heartbeat(HeartbeatRequest request) {
        return forMember(
                request.groupId(),
                error -> error,
                (machine, step, reply) -> step.answer(reply, machine.classic.heartbeat(step, request)));
    }

    public CompletableFuture<LeaveGroupResponse> leave(String groupId, List<LeaveGroupRequest.MemberIdentity> leavers) {
        return forMember(
                groupId,
                LeaveGroupResponse.DEFAULT::withErrorCode,
                (machine, step, reply) -> step.answer(reply, machine.classic.leave(step, groupId, leavers)));
    }

    /** See {@link ConsumerGroups#heartbeat}. */
    public CompletableFuture<ConsumerGroupHeartbeatResponse> heartbeat(
            ConsumerGroupHeartbeatRequest request, ClientInfo client, boolean mayLackId) {
        return shards.submit(
                request.groupId(),
                error -> ConsumerGroups.errorResponse(error, null),
                (machine, step) -> machine.consumers.heartbeat(step, request, client, mayLackId));
    }

    /** See {@link StreamsGroups#heartbeat}. */
    public CompletableFuture<StreamsGroupHeartbeatResponse> heartbeat(
            StreamsGroupHeartbeatRequest request, ClientInfo client, boolean knowsTagStatus) {
        return shards.submit(
                request.groupId(),
                error -> StreamsGroups.errorResponse(error, null),
                (machine, step) -> machine.streams.heartbeat(step, request, client, knowsTagStatus));
    }

    public CompletableFuture<ShareGroupHeartbeatResponse> heartbeat(
            ShareGroupHeartbeatRequest request, ClientInfo client) {
        return shards.submit(
                request.groupId(),
                error -> ShareGroups.errorResponse(error, null),
                (machine, step) -> machine.shares.heartbeat(step, request, client));
    }

    public CompletableFuture<Result<ConsumerGroupDescribeResponse.DescribedGroup>> describeConsumerGroup(
            String groupId) {
        return forAdministrator(groupId, (machine, step) -> machine.consumers.describe(groupId));
    }

    public CompletableFuture<Result<StreamsGroupDescribeResponse.DescribedGroup>> describeStreamsGroup(String groupId) {
        return forAdministrator(groupId, (machine, step) -> machine.streams.describe(groupId));
    }

    public CompletableFuture<Result<ShareGroupDescribeResponse.DescribedGroup>> describeShareGroup(String groupId) {
        return forAdministrator(groupId, (machine, step) -> machine.shares.describe(groupId));
    }

    public CompletableFuture<Result<List<Uuid>>> subscribedTopicsOfShareGroup(String groupId) {
        return forAdministrator(groupId, (machine, step) -> machine.shares.subscribedTopicIds(groupId));
    }

    public CompletableFuture<Result<Boolean>> requireEmptyShareGroup(String groupId, boolean create) {
        return requireEmptyShareGroup(groupId, List.of(), create);
    }

    /** See {@link ShareGroups#requireEmpty}. */
    public CompletableFuture<Result<Boolean>> requireEmptyShareGroup(
            String groupId, Collection<TopicIdPartition> partitions, boolean create) {
        return forAdministrator(
                groupId, (machine, step) -> machine.shares.requireEmpty(step, groupId, partitions, create));
    }

    public CompletableFuture<OffsetCommitResponse> commitOffsets(OffsetCommitRequest request, CommitContext context) {
        return shards.submit(
                request.groupId(),
                error -> OffsetCommits.errorResponse(request, error),
                (machine, step) -> machine.commits.commit(step, request, context));
    }

    /** Writes a transaction marker to the shard's log, if the guard, called in the same step, returns {@code NONE}. */
    public CompletableFuture<ErrorCode> endTransaction(int shard, TransactionMarker marker, Supplier<ErrorCode> guard) {
        return shards.all().get(shard).submit(error -> error, (machine, step) -> {
            step.requireWritableLog();
            ErrorCode error = guard.get();
            if (error == ErrorCode.NONE) {
                step.appendMarker(marker);
            }
            return error;
        });
    }

    /** With {@code requireStable}, a partition for which an open transaction has an offset gets an error. */
    public CompletableFuture<OffsetFetchResponseGroup> fetchOffsets(
            OffsetFetchRequestGroup request, boolean requireStable) {
        return shards.submit(
                request.groupId(),
                error -> new OffsetFetchResponseGroup(request.groupId(), List.of(), error),
                (machine, step) -> machine.fetches.fetch(request, requireStable));
    }

    public CompletableFuture<OffsetDeleteResponse> deleteOffsets(OffsetDeleteRequest request) {
        return forMember(
                request.groupId(),
                OffsetDeleteResponse.DEFAULT::withErrorCode,
                (machine, step, reply) -> step.answer(reply, machine.deleteOffsets(step, request)));
    }

    public CompletableFuture<DescribedGroup> describe(String groupId) {
        return shards.submit(
                groupId,
                DescribedGroup.DEFAULT.withGroupId(groupId)::withErrorCode,
                (machine, step) -> machine.classic.describe(groupId));
    }

    public CompletableFuture<ErrorCode> delete(String groupId) {
        return shards.submit(groupId, error -> error, (machine, step) -> machine.delete(step, groupId));
    }

    /** The groups of the shards that this node leads. If one of those cannot answer, the list carries its error. */
    public CompletableFuture<ListGroupsResponse> list() {
        return shards.gather(
                (machine, step) -> machine.list(), (error, found) -> new ListGroupsResponse(0, error, found));
    }

    public CompletableFuture<Result<List<GroupView>>> views() {
        return shards.listAll((machine, step) -> machine.views());
    }

    public CompletableFuture<Result<List<GroupView>>> views(int shard) {
        return shards.listOne(shard, (machine, step) -> machine.views());
    }

    /** Removes a member as if its session had timed out. */
    public CompletableFuture<ErrorCode> expire(String groupId, String memberId) {
        return shards.submit(groupId, error -> error, (machine, step) -> machine.expire(step, groupId, memberId));
    }

    /** Starts a rebalance of a stable classic group, as if a member had joined. */
    public CompletableFuture<ErrorCode> rebalance(String groupId) {
        return shards.submit(groupId, error -> error, (machine, step) -> machine.rebalance(step, groupId));
    }

    /** Deletes expired offsets and groups now, without waiting for the periodic check. */
    public CompletableFuture<List<ErrorCode>> expireOffsets() {
        return Futures.all(shards.all(), shard -> shard.run((machine, step) -> machine.expiry.sweep(step)));
    }

    /** Call it once the catalog no longer has the topics. A shard that fails to do it does so when it is next loaded. */
    public CompletableFuture<List<ErrorCode>> dropOffsetsOfDeletedTopics() {
        return Futures.all(shards.all(), shard -> shard.run(GroupStateMachine::dropOffsetsOfDeletedTopics));
    }

    private <T> CompletableFuture<Result<T>> forAdministrator(
            String groupId, BiFunction<GroupStateMachine, Step, Result<T>> operation) {
        return forMember(
                groupId,
                error -> Result.failed(
                        error,
                        error == ErrorCode.INVALID_GROUP_ID
                                ? "A group id cannot be empty."
                                : "The group's coordinator cannot answer now."),
                (machine, step, reply) -> step.answer(reply, operation.apply(machine, step)));
    }

    /** Rejects the empty group id. Old clients commit offsets under it, but such a group can have no members. */
    private <T> CompletableFuture<T> forMember(
            String groupId,
            Function<ErrorCode, T> errorResponse,
            Shard.DeferredOperation<GroupStateMachine, T> operation) {
        if (groupId.isEmpty()) {
            return completedFuture(errorResponse.apply(ErrorCode.INVALID_GROUP_ID));
        }
        return shards.submitDeferred(groupId, errorResponse, operation);
    }
}
