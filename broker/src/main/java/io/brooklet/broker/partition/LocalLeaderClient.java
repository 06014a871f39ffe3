package io.brooklet.broker.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Reads and writes the partitions that a lookup finds on this node. It makes one attempt. */
public record LocalLeaderClient(Function<TopicIdPartition, Result<Partition>> lookup) implements LeaderClient {
    @Override
    public CompletableFuture<Result<AppendInfo>> append(TopicIdPartition id, RecordBatch batch, long timeoutMs) {
        return with(id, partition -> partition.append(batch));
    }

    /** It waits as {@code acks=all} does, since the caller acts on the batch having that offset. */
    @Override
    public CompletableFuture<ErrorCode> appendIfNext(TopicIdPartition id, RecordBatch batch) {
        return lookup.apply(id)
                .fold(partition -> appendIfNext(partition, batch), failure -> completedFuture(failure.code()));
    }

    @Override
    public CompletableFuture<Result<BatchPage>> read(BatchPage.Query query, long timeoutMs) {
        return with(query.id(), partition -> read(partition, query));
    }

    private <T> CompletableFuture<Result<T>> with(
            TopicIdPartition id, Function<Partition, CompletableFuture<Result<T>>> operation) {
        return lookup.apply(id).fold(operation, failure -> completedFuture(Result.failed(failure)));
    }

    private static CompletableFuture<ErrorCode> appendIfNext(Partition partition, RecordBatch batch) {
        if (!partition.hasMinInSync()) {
            return completedFuture(ErrorCode.NOT_ENOUGH_REPLICAS);
        }
        return partition.appendIfNext(batch).thenCompose(error -> switch (error) {
            case NONE -> partition.awaitInSync(batch.nextOffset(), Partition.OWN_WRITE_TIMEOUT_MS);
            case OFFSET_OUT_OF_RANGE -> awaitRival(partition.highWatermark(), batch.baseOffset());
            default -> completedFuture(error);
        });
    }

    /** A leader that has been deposed must not say that later records do not exist. */
    private static CompletableFuture<Result<BatchPage>> read(Partition partition, BatchPage.Query query) {
        int epoch = partition.epochIfLeader();
        boolean hasAll = query.endOffset() <= partition.highWatermark().offset();
        return BatchPage.read(partition, query)
                .thenCompose(page -> hasAll
                        ? completedFuture(page)
                        : partition
                                .confirmLeader(epoch)
                                .thenApply(error -> error == ErrorCode.NONE
                                        ? page
                                        : Result.failed(PartitionFailures.of(partition.id(), error))));
    }

    private static CompletableFuture<ErrorCode> awaitRival(HighWatermark watermark, long offset) {
        var moved = new CompletableFuture<ErrorCode>();
        Runnable waiter = () -> moved.complete(ErrorCode.OFFSET_OUT_OF_RANGE);
        watermark.await(offset, waiter);
        return moved.completeOnTimeout(ErrorCode.REQUEST_TIMED_OUT, Partition.OWN_WRITE_TIMEOUT_MS, MILLISECONDS)
                .whenCompleteAsync((error, bug) -> watermark.stopAwaiting(waiter));
    }
}
