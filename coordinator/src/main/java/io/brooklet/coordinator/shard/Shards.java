package io.brooklet.coordinator.shard;

import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The shards of one internal topic. It routes each key, such as a group id, to its shard. Thread-safe. */
public final class Shards<M extends StateMachine> {
    private final String topic;
    private final List<Shard<M>> shards = new ArrayList<>();

    /** {@code logs} are the topic's partitions in order, and {@code newMachine} is given a partition's number. */
    public Shards(String topic, List<ShardLog> logs, IntFunction<M> newMachine, Scheduler thread, Clock clock) {
        this.topic = topic;
        for (ShardLog log : logs) {
            int index = shards.size();
            shards.add(new Shard<>(topic + "-" + index, () -> newMachine.apply(index), log, thread, clock));
        }
    }

    /** The partition that holds a key. It is the one that Kafka would choose. */
    public TopicPartition partitionOf(String key) {
        int hash = key.hashCode();
        return new TopicPartition(topic, (hash == Integer.MIN_VALUE ? 0 : Math.abs(hash)) % shards.size());
    }

    public List<Shard<M>> all() {
        return shards;
    }

    /** See {@link Shard#catchUp}. */
    public CompletableFuture<?> catchUp() {
        return Futures.all(shards, Shard::catchUp);
    }

    /** Concatenates the lists of the shards that this node leads, or fails if one of them is unavailable. */
    public <T> CompletableFuture<Result<List<T>>> listAll(BiFunction<M, Step, List<T>> listing) {
        return gather(
                listing,
                (error, found) -> error == ErrorCode.NONE
                        ? Result.ok(found)
                        : Result.failed(
                                error, "A partition of " + topic + " is out of service. The broker's log says why."));
    }

    /** Runs a client's request on the key's shard. See {@link Shard#submit}. */
    public <T> CompletableFuture<T> submit(
            String key, Function<ErrorCode, T> errorResponse, BiFunction<M, Step, T> operation) {
        return shards.get(partitionOf(key).partition()).submit(errorResponse.compose(Shards::forClient), operation);
    }

    public <T> CompletableFuture<T> submitDeferred(
            String key, Function<ErrorCode, T> errorResponse, Shard.DeferredOperation<M, T> operation) {
        return shards.get(partitionOf(key).partition())
                .submitDeferred(errorResponse.compose(Shards::forClient), operation);
    }

    /**
     * Concatenates the lists of the shards that this node leads.
     *
     * @param reply gets the items, with {@code COORDINATOR_NOT_AVAILABLE} if one of the shards could not answer
     */
    public <T, R> CompletableFuture<R> gather(
            BiFunction<M, Step, List<T>> listing, BiFunction<ErrorCode, List<T>, R> reply) {
        record Part<T>(boolean failed, List<T> items) {}
        return Futures.all(
                        shards,
                        shard -> shard.submit(
                                error -> new Part<T>(error != ErrorCode.NOT_COORDINATOR, List.of()),
                                (machine, step) -> new Part<>(false, listing.apply(machine, step))))
                .thenApply(parts -> reply.apply(
                        parts.stream().anyMatch(Part::failed) ? ErrorCode.COORDINATOR_NOT_AVAILABLE : ErrorCode.NONE,
                        parts.stream().flatMap(part -> part.items.stream()).toList()));
    }

    /** Clients treat a coordinator's storage error as fatal, but retry after NOT_COORDINATOR. */
    private static ErrorCode forClient(ErrorCode error) {
        return error == ErrorCode.KAFKA_STORAGE_ERROR ? ErrorCode.NOT_COORDINATOR : error;
    }
}
