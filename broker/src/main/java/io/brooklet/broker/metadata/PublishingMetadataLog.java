package io.brooklet.broker.metadata;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.wire.ErrorCode;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * The metadata log of a single broker. It publishes each committed record to the partitions, in order, before the
 * append completes.
 */
public final class PublishingMetadataLog implements ShardLog {
    private final ShardLog log;
    private final MetadataPublisher publisher;
    private final Executor thread;
    private CompletableFuture<ErrorCode> lastPublished = completedFuture(ErrorCode.NONE);

    private CompletableFuture<ErrorCode> barrier = lastPublished;

    public PublishingMetadataLog(ShardLog log, MetadataPublisher publisher, Executor thread) {
        this.log = log;
        this.publisher = publisher;
        this.thread = thread;
    }

    /**
     * Nothing is written while a deleted topic still has its folders. A loss of power can leave a folder that does not say
     * whose it is, and a new topic of the same name would take it for its own.
     */
    @Override
    public CompletableFuture<ErrorCode> append(LogEntry entry) {
        CompletableFuture<ErrorCode> earlier = lastPublished;
        boolean waits = !barrier.isDone();
        CompletableFuture<ErrorCode> commit = waits
                ? earlier.thenCompose(error -> error == ErrorCode.NONE ? log.append(entry) : completedFuture(error))
                : log.append(entry);
        if (commit.isDone() && commit.join() != ErrorCode.NONE) {
            return commit; // The shard must learn of this before it builds anything more on these records.
        }
        lastPublished = earlier.thenCombineAsync(
                commit,
                (before, error) -> {
                    if (error == ErrorCode.NONE) {
                        entry.records().forEach(publisher::publish);
                    }
                    return error;
                },
                thread);
        if (waits || MetadataPublisher.removesATopic(entry)) {
            barrier = lastPublished;
        }
        return lastPublished;
    }

    @Override
    public void replay(Consumer<LogEntry> target) throws IOException {
        publisher.publishAll(log, target);
        lastPublished = completedFuture(ErrorCode.NONE);
    }
}
