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
import java.util.function.Predicate;

/** The shards of one internal topic. It routes each key, such as a group id, to its shard. Thread-safe. */
public final class Shards<M extends StateMachine> {
    private final String topic;
    private final List<Shard<M>> shards;
    private final Predicate<TopicPartition> isServed;

    /** {@code logs} are the topic's partitions in order, and {@code newMachine} is given a partition's number. */
    public Shards(String topic, List<ShardLog> logs, IntFunction<M> newMachine, Scheduler thread, Clock clock) {
        this.topic = topic;
        shards = new ArrayList<>();
        isServed = partition -> true;
        for (ShardLog log : logs) {
            int index = shards.size();
            shards.add(new Shard<>(topic + "-" + index, () -> newMachine.apply(index), log, thread, clock));
        }
    }

    private Shards(Shards<M> all, Predicate<TopicPartition> isServed) {
        topic = all.topic;
        shards = all.shards;
        this.isServed = isServed;
    }

    /** The same shards for a broker that serves only some. It answers NOT_COORDINATOR for the others' keys, and does not list them. */
    public Shards<M> servingOnly(Predicate<TopicPartition> chosen) {
        return new Shards<>(this, chosen);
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

    /** One shard's list. Unlike {@link #listAll}, it fails if this node does not lead the shard. */
    public <T> CompletableFuture<Result<List<T>>> listOne(int shard, BiFunction<M, Step, List<T>> listing) {
        return shards.get(shard)
                .submit(
                        error -> Result.failed(error, topic + "-" + shard + " is being loaded, or is out of service."),
                        (machine, step) -> Result.ok(listing.apply(machine, step)));
    }

    /** Runs a client's request on the key's shard. See {@link Shard#submit}. */
    public <T> CompletableFuture<T> submit(
            String key, Function<ErrorCode, T> errorResponse, BiFunction<M, Step, T> operation) {
        return route(key, errorResponse, (shard, refusal) -> shard.submit(refusal, operation));
    }

    public <T> CompletableFuture<T> submitDeferred(
            String key, Function<ErrorCode, T> errorResponse, Shard.DeferredOperation<M, T> operation) {
        return route(key, errorResponse, (shard, refusal) -> shard.submitDeferred(refusal, operation));
    }

    /** See {@link Shard#submitBrief}. */
    public <T> CompletableFuture<T> submitBrief(
            String key, Function<ErrorCode, T> errorResponse, Shard.DeferredOperation<M, T> operation) {
        return route(key, errorResponse, (shard, refusal) -> shard.submitBrief(refusal, operation));
    }

    private <T> CompletableFuture<T> route(
            String key,
            Function<ErrorCode, T> errorResponse,
            BiFunction<Shard<M>, Function<ErrorCode, T>, CompletableFuture<T>> submission) {
        TopicPartition partition = partitionOf(key);
        return isServed.test(partition)
                ? submission.apply(shards.get(partition.partition()), errorResponse.compose(Shards::forClient))
                : CompletableFuture.completedFuture(errorResponse.apply(ErrorCode.NOT_COORDINATOR));
    }

    /**
     * Concatenates the lists of the shards that this node leads.
     *
     * @param reply gets the items, with {@code COORDINATOR_NOT_AVAILABLE} if one of the shards could not answer
     */
    public <T, R> CompletableFuture<R> gather(
            BiFunction<M, Step, List<T>> listing, BiFunction<ErrorCode, List<T>, R> reply) {
        record Part<T>(boolean failed, List<T> items) {}
        var served = new ArrayList<Shard<M>>();
        for (int index = 0; index < shards.size(); index++) {
            if (isServed.test(new TopicPartition(topic, index))) {
                served.add(shards.get(index));
            }
        }
        return Futures.all(
                        served,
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
