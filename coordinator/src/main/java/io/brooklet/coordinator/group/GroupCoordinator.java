package io.brooklet.coordinator.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.classic.Joiner;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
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
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Takes each request to its group's shard. Any thread may call it, and every future ends with a reply. */
public final class GroupCoordinator {
    private final List<Shard<GroupMachine>> shards = new ArrayList<>();

    /** {@code logs} are the partitions of {@code __consumer_offsets}, in order. */
    public GroupCoordinator(
            List<ShardLog> logs,
            GroupSettings settings,
            TopicCatalog topics,
            Scheduler thread,
            Clock clock,
            RandomGenerator random) {
        for (ShardLog log : logs) {
            String name = Topic.CONSUMER_OFFSETS + "-" + shards.size();
            shards.add(new Shard<>(name, () -> new GroupMachine(settings, topics, random), log, thread, clock));
        }
    }

    /** The partition of {@code __consumer_offsets} that holds a group. It is the one that Kafka would choose. */
    public int shardOf(String groupId) {
        int hash = groupId.hashCode();
        return (hash == Integer.MIN_VALUE ? 0 : Math.abs(hash)) % shards.size();
    }

    /** Starts to serve a shard's groups. A topic may have been deleted while it was not loaded. */
    public CompletableFuture<ErrorCode> load(int shard) {
        return shards.get(shard).load().thenCompose(loaded -> dropOffsetsOfDeletedTopics(shards.get(shard)));
    }

    public void unload(int shard) {
        shards.get(shard).unload();
    }

    public CompletableFuture<JoinGroupResponse> join(JoinGroupRequest request, Joiner joiner) {
        return forMember(
                request.groupId(),
                error -> ClassicGroups.joinRefusal(request.memberId(), error),
                (machine, step, reply) -> machine.groups.join(step, request, joiner, reply));
    }

    public CompletableFuture<SyncGroupResponse> sync(SyncGroupRequest request) {
        return forMember(
                request.groupId(),
                ClassicGroups::syncRefusal,
                (machine, step, reply) -> machine.groups.sync(step, request, reply));
    }

    public CompletableFuture<ErrorCode> heartbeat(HeartbeatRequest request) {
        return forMember(
                request.groupId(),
                error -> error,
                (machine, step, reply) -> step.answer(reply, machine.groups.heartbeat(step, request)));
    }

    public CompletableFuture<LeaveGroupResponse> leave(String groupId, List<LeaveGroupRequest.MemberIdentity> leavers) {
        return forMember(
                groupId,
                LeaveGroupResponse.DEFAULT::withErrorCode,
                (machine, step, reply) -> step.answer(reply, machine.groups.leave(step, groupId, leavers)));
    }

    /** {@code groupIsGone} is what a member is told if its group does not exist. */
    public CompletableFuture<OffsetCommitResponse> commitOffsets(OffsetCommitRequest request, ErrorCode groupIsGone) {
        return submit(
                request.groupId(),
                error -> OffsetCommits.refusal(request, error),
                (machine, step) -> machine.commits.commit(step, request, groupIsGone));
    }

    public CompletableFuture<OffsetFetchResponseGroup> fetchOffsets(OffsetFetchRequestGroup request) {
        return submit(
                request.groupId(),
                error -> new OffsetFetchResponseGroup(request.groupId(), List.of(), error),
                (machine, step) -> machine.fetches.fetch(request));
    }

    public CompletableFuture<OffsetDeleteResponse> deleteOffsets(OffsetDeleteRequest request) {
        return forMember(
                request.groupId(),
                OffsetDeleteResponse.DEFAULT::withErrorCode,
                (machine, step, reply) -> step.answer(reply, machine.deleteOffsets(step, request)));
    }

    public CompletableFuture<DescribedGroup> describe(String groupId) {
        return submit(
                groupId,
                DescribedGroup.DEFAULT.withGroupId(groupId)::withErrorCode,
                (machine, step) -> machine.describe(groupId));
    }

    public CompletableFuture<ErrorCode> delete(String groupId) {
        return submit(groupId, error -> error, (machine, step) -> machine.delete(step, groupId));
    }

    /** The groups of the shards that this node leads. If one of those cannot answer, the list carries its error. */
    public CompletableFuture<ListGroupsResponse> list() {
        return Futures.all(
                        shards,
                        shard -> shard.submit(
                                error -> ListGroupsResponse.DEFAULT.withErrorCode(
                                        error == ErrorCode.NOT_COORDINATOR
                                                ? ErrorCode.NONE
                                                : ErrorCode.COORDINATOR_NOT_AVAILABLE),
                                (machine, step) -> ListGroupsResponse.DEFAULT.withGroups(machine.list())))
                .thenApply(parts -> parts.stream()
                        .filter(part -> part.errorCode() != ErrorCode.NONE)
                        .findFirst()
                        .orElse(ListGroupsResponse.DEFAULT)
                        .withGroups(parts.stream()
                                .flatMap(part -> part.groups().stream())
                                .toList()));
    }

    /** Call it once the catalog no longer has the topics. A shard that fails to do it does so when it is next loaded. */
    public CompletableFuture<List<ErrorCode>> dropOffsetsOfDeletedTopics() {
        return Futures.all(shards, GroupCoordinator::dropOffsetsOfDeletedTopics);
    }

    private static CompletableFuture<ErrorCode> dropOffsetsOfDeletedTopics(Shard<GroupMachine> shard) {
        return shard.submit(error -> error, (machine, step) -> {
            machine.dropOffsetsOfDeletedTopics(step);
            return ErrorCode.NONE;
        });
    }

    /** Old clients keep offsets under the empty group id, but such a group can have no members. */
    private <T> CompletableFuture<T> forMember(
            String groupId, Function<ErrorCode, T> refusal, Shard.Parking<GroupMachine, T> operation) {
        if (groupId.isEmpty()) {
            return completedFuture(refusal.apply(ErrorCode.INVALID_GROUP_ID));
        }
        return shards.get(shardOf(groupId)).submitParking(refusal.compose(GroupCoordinator::forClient), operation);
    }

    private <T> CompletableFuture<T> submit(
            String groupId, Function<ErrorCode, T> refusal, BiFunction<GroupMachine, Step, T> operation) {
        return shards.get(shardOf(groupId)).submit(refusal.compose(GroupCoordinator::forClient), operation);
    }

    /** Consumers treat a storage error from their coordinator as fatal, but look for it again after this one. */
    private static ErrorCode forClient(ErrorCode error) {
        return error == ErrorCode.KAFKA_STORAGE_ERROR ? ErrorCode.NOT_COORDINATOR : error;
    }
}
