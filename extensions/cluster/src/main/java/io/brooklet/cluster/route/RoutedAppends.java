package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Forwards batches that the broker itself produces, such as dead letters, to the partition's leader, in order. */
public final class RoutedAppends {
    private static final PeerApi<AppendRequest, Result<AppendInfo>> APPEND = new PeerApi<>(
            PeerMessageType.APPEND,
            Codec.of(Codec.PARTITION_ID, AppendRequest::id, Codec.BYTES, AppendRequest::batch, AppendRequest::new),
            Codec.of(Codec.LONG, AppendInfo::baseOffset, Codec.LONG, AppendInfo::maxTimestampMs, AppendInfo::new)
                    .result());
    private static final Result<AppendInfo> NO_LEADER =
            Result.failed(ErrorCode.NOT_LEADER_OR_FOLLOWER, "The partition has no leader.");

    private final LeaderRouter.Route<AppendRequest, Result<AppendInfo>> append;
    private final Map<TopicPartition, CompletableFuture<Result<AppendInfo>>> lastOfPartition =
            new ConcurrentHashMap<>();

    private record AppendRequest(TopicIdPartition id, Bytes batch) {}

    public RoutedAppends(LeaderRouter router, Partitions partitions) {
        append = router.route(
                APPEND,
                (peerId, request) -> partitions
                        .leader(request.id)
                        .fold(
                                partition ->
                                        partition.append(new RecordBatch(ByteBuffer.wrap(request.batch.toArray()))),
                                failure -> completedFuture(Result.failed(failure))),
                result -> result.errorCode() == ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }

    public CompletableFuture<Result<AppendInfo>> append(Partition replica, RecordBatch batch) {
        var request = new AppendRequest(
                new TopicIdPartition(replica.topicId(), replica.id().partition()), Bytes.copyOf(batch.bytes()));
        // If one append finds no leader, those queued behind it fail at once, and their sender retries them all.
        CompletableFuture<Result<AppendInfo>> own = lastOfPartition.compute(
                replica.id(),
                (id, before) -> before == null
                        ? completedFuture(request).thenComposeAsync(same -> append.forward(id, same, NO_LEADER))
                        : before.thenComposeAsync(result -> result.equals(NO_LEADER)
                                ? completedFuture(result)
                                : append.forward(id, request, NO_LEADER)));
        return own.whenComplete((result, bug) -> lastOfPartition.remove(replica.id(), own))
                .thenApply(result -> result.map(appended -> {
                    batch.place(appended.baseOffset(), replica.leaderEpoch());
                    return appended;
                }));
    }
}
