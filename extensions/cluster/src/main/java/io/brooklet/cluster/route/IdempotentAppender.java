package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.RecordBatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Appends the broker's own batches to one partition as an idempotent producer, so that any leader recognizes a batch that
 * is sent again. One batch is under way at a time, and the callers bound how many wait. It is thread-safe.
 */
final class IdempotentAppender {
    private static final Executor AFTER_PAUSE = CompletableFuture.delayedExecutor(500, MILLISECONDS);
    private static final Result<AppendInfo> NOT_SENT =
            Result.failed(ErrorCode.NOT_LEADER_OR_FOLLOWER, "The partition's leader cannot be reached.");
    private static final Result<AppendInfo> UNCONFIRMED = Result.failed(
            ErrorCode.REQUEST_TIMED_OUT, "No leader of the partition confirmed the write, which may have been stored.");

    private final Supplier<CompletableFuture<Result<Long>>> newProducerId;
    private final Sender sender;
    private CompletableFuture<?> last = completedFuture(null);
    // Only the batch that is under way uses these.
    private long producerId = RecordBatch.NO_PRODUCER_ID;
    private int sequence;

    /** Sends a batch until a leader responds, or fails with {@code NOT_LEADER_OR_FOLLOWER} when the time is up. */
    interface Sender {
        CompletableFuture<Result<AppendInfo>> send(RecordBatch batch, long timeoutMs);
    }

    IdempotentAppender(Supplier<CompletableFuture<Result<Long>>> newProducerId, Sender sender) {
        this.newProducerId = newProducerId;
        this.sender = sender;
    }

    /** See {@link LeaderClient#append}. It writes the producer into the batch. */
    synchronized CompletableFuture<Result<AppendInfo>> append(RecordBatch batch, long timeoutMs) {
        long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(timeoutMs);
        CompletableFuture<Result<AppendInfo>> own = last.thenComposeAsync(before -> send(batch, deadlineNanos));
        last = own.handle((result, bug) -> true);
        // A caller must not wait out the longer timeouts of the batches before its own.
        return own.copy().completeOnTimeout(UNCONFIRMED, 2 * timeoutMs, MILLISECONDS);
    }

    private CompletableFuture<Result<AppendInfo>> send(RecordBatch batch, long deadlineNanos) {
        long leftMs = NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
        if (leftMs <= 0) {
            return completedFuture(NOT_SENT);
        }
        if (producerId == RecordBatch.NO_PRODUCER_ID) {
            return newProducerId
                    .get()
                    .thenCompose(given -> given.fold(
                            id -> {
                                producerId = id;
                                sequence = 0;
                                return send(batch, deadlineNanos);
                            },
                            failure -> completedFuture(batch)
                                    .thenComposeAsync(same -> send(batch, deadlineNanos), AFTER_PAUSE)));
        }
        // After a failure the next sequence number is not known, so only a success keeps the producer.
        long id = producerId;
        producerId = RecordBatch.NO_PRODUCER_ID;
        batch.setProducer(id, (short) 0, sequence);
        return sender.send(batch, leftMs).thenApply(result -> {
            if (result instanceof Result.Ok<AppendInfo> appended) {
                producerId = id;
                sequence = (batch.lastSequence() + 1) & Integer.MAX_VALUE;
                batch.place(appended.value().baseOffset(), batch.leaderEpoch());
            }
            return result.errorCode() == ErrorCode.NOT_LEADER_OR_FOLLOWER ? UNCONFIRMED : result;
        });
    }
}
