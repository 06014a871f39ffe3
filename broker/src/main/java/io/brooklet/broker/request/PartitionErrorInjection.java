package io.brooklet.broker.request;

import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fails some of a request's partitions with an interceptor's error. The others go to the handler, and the responses are merged.
 *
 * @param next handles the request that is left
 */
public record PartitionErrorInjection(
        ErrorCode error, Predicate<TopicPartition> partitions, TopicCatalog catalog, RequestInterceptor.Chain next) {
    /** Reads and replaces a list in a message: its topics, or a topic's partitions. */
    public record Field<W, P>(Function<W, List<P>> get, BiFunction<W, List<P>, W> with) {
        W change(W whole, UnaryOperator<Stream<P>> change) {
            return with.apply(whole, change.apply(get.apply(whole).stream()).toList());
        }
    }

    /** A request with only the partitions that get the error, and one with only the others. */
    public record Split<Q>(Q failed, Q rest) {}

    public boolean covers(Uuid topicId, @Nullable String topicName, int partition) {
        return partitions.test(new TopicPartition(catalog.nameOf(topicId, topicName), partition));
    }

    public boolean coversTopic(Uuid topicId, @Nullable String topicName) {
        return covers(topicId, topicName, RequestPartitions.WHOLE_TOPIC);
    }

    public static <Q, T, P> Split<Q> split(
            Q body, Field<Q, T> topics, Field<T, P> partitions, BiPredicate<T, P> fails) {
        Function<Boolean, Q> side = failed -> topics.change(
                body,
                all -> all.map(topic ->
                                partitions.change(topic, own -> own.filter(each -> fails.test(topic, each) == failed)))
                        .filter(topic -> !partitions.get.apply(topic).isEmpty()));
        return new Split<>(side.apply(true), side.apply(false));
    }

    /**
     * Handles the rest of the request, and adds the errors to its response. A topic that is in both appears once, because
     * some clients keep only the last entry for a name.
     */
    @SuppressWarnings("unchecked") // Both responses are of the request's API.
    public <R extends Message, T, P> CompletableFuture<R> merge(
            Request request, Message rest, R errors, Field<R, T> topics, Field<T, P> partitions) {
        return next.handle(request, rest).thenApply(handled -> {
            var byTopic = new LinkedHashMap<T, List<P>>();
            for (R response : List.of((R) handled, errors)) {
                for (T topic : topics.get.apply(response)) {
                    byTopic.computeIfAbsent(partitions.with.apply(topic, List.of()), first -> new ArrayList<>())
                            .addAll(partitions.get.apply(topic));
                }
            }
            var merged = new ArrayList<T>();
            byTopic.forEach((topic, all) -> merged.add(partitions.with.apply(topic, all)));
            return topics.with.apply((R) handled, merged);
        });
    }
}
