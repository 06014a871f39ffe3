package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.BatchPage;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.broker.partition.LocalLeaderClient;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Forwards the broker's own reads and writes, such as those of dead letters and schemas, to the partition's leader. */
public final class RoutedLeaderClient implements LeaderClient {
    private static final Codec<RecordBatch> BATCH = Codec.BYTES.as(
            bytes -> new RecordBatch(ByteBuffer.wrap(bytes.toArray())), batch -> Bytes.copyOf(batch.bytes()));
    private static final Codec<Append> APPEND_REQUEST = Codec.ofRecord(Append.class, Codec.PARTITION_ID, Codec.BYTES);
    static final Codec<Partition.Offsets> OFFSETS =
            Codec.ofRecord(Partition.Offsets.class, Codec.LONG, Codec.LONG, Codec.LONG);

    private static final PeerApi<Append, Result<AppendInfo>> APPEND = new PeerApi<>(
            PeerMessageType.APPEND,
            APPEND_REQUEST,
            Codec.ofRecord(AppendInfo.class, Codec.LONG, Codec.LONG).result());
    private static final PeerApi<Append, ErrorCode> APPEND_IF_NEXT =
            new PeerApi<>(PeerMessageType.APPEND_IF_NEXT, APPEND_REQUEST, Codec.ERROR);
    private static final PeerApi<BatchPage.Query, Result<BatchPage>> READ = new PeerApi<>(
            PeerMessageType.READ_PAGE,
            Codec.ofRecord(BatchPage.Query.class, Codec.PARTITION_ID, Codec.LONG, Codec.LONG, Codec.FLAG),
            Codec.ofRecord(BatchPage.class, OFFSETS, BATCH.list(), Codec.LONG).result());

    private static final Failure NO_LEADER =
            new Failure(ErrorCode.NOT_LEADER_OR_FOLLOWER, "The partition's leader cannot be reached.");

    private final Partitions partitions;
    private final Supplier<CompletableFuture<Result<Long>>> newProducerId;
    private final LeaderRouter.Route<Append, Result<AppendInfo>> append;
    private final LeaderRouter.Route<Append, ErrorCode> appendIfNext;
    private final LeaderRouter.Route<BatchPage.Query, Result<BatchPage>> read;
    private final Map<TopicIdPartition, IdempotentAppender> appenders = new ConcurrentHashMap<>();

    /** Each attempt gets a batch of its own, since a leader writes the offsets into it. */
    private record Append(TopicIdPartition id, Bytes bytes) {
        Append(TopicIdPartition id, RecordBatch batch) {
            this(id, Bytes.copyOf(batch.bytes()));
        }

        RecordBatch batch() {
            return new RecordBatch(ByteBuffer.wrap(bytes.toArray()));
        }
    }

    public RoutedLeaderClient(
            LeaderRouter router, Partitions partitions, Supplier<CompletableFuture<Result<Long>>> newProducerId) {
        this.partitions = partitions;
        this.newProducerId = newProducerId;
        var local = new LocalLeaderClient(partitions::leader);
        append = router.route(
                APPEND,
                (peerId, request) -> local.append(request.id, request.batch(), 0),
                result -> result.errorCode() == ErrorCode.NOT_LEADER_OR_FOLLOWER);
        appendIfNext = router.route(
                APPEND_IF_NEXT,
                (peerId, request) -> local.appendIfNext(request.id, request.batch()),
                error -> error == ErrorCode.NOT_LEADER_OR_FOLLOWER);
        read = router.route(
                READ,
                (peerId, query) -> query.offset() >= query.endOffset()
                        ? local.read(query, 0)
                        : completedFuture(query)
                                .thenComposeAsync(
                                        same -> local.read(query, 0),
                                        task -> SharedThreadPool.start("brooklet-page-reader", task)),
                result -> result.errorCode() == ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }

    @Override
    public CompletableFuture<Result<AppendInfo>> append(TopicIdPartition id, RecordBatch batch, long timeoutMs) {
        if (!appenders.containsKey(id)) {
            appenders.keySet().removeIf(known -> partitions.topic(known.topicId()) == null);
        }
        return appenders
                .computeIfAbsent(
                        id,
                        first -> new IdempotentAppender(
                                newProducerId,
                                (numbered, leftMs) -> forward(append, id, new Append(id, numbered), leftMs)))
                .append(batch, timeoutMs);
    }

    /** Sending it again after a lost response is safe, since it cannot be appended twice. */
    @Override
    public CompletableFuture<ErrorCode> appendIfNext(TopicIdPartition id, RecordBatch batch) {
        Topic topic = partitions.topic(id.topicId());
        return topic == null
                ? completedFuture(ErrorCode.UNKNOWN_TOPIC_ID)
                : appendIfNext.forward(
                        new TopicPartition(topic.name(), id.partition()), new Append(id, batch), NO_LEADER.code());
    }

    @Override
    public CompletableFuture<Result<BatchPage>> read(BatchPage.Query query, long timeoutMs) {
        return forward(read, query.id(), query, timeoutMs);
    }

    private <Q, A> CompletableFuture<Result<A>> forward(
            LeaderRouter.Route<Q, Result<A>> route, TopicIdPartition id, Q request, long timeoutMs) {
        Topic topic = partitions.topic(id.topicId());
        return topic == null
                ? completedFuture(Result.failed(Topic.unknown(id.topicId())))
                : route.forward(
                        new TopicPartition(topic.name(), id.partition()), request, Result.failed(NO_LEADER), timeoutMs);
    }
}
