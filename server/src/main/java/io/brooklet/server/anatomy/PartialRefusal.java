package io.brooklet.server.anatomy;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.Response;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchRequest.FetchTopic;
import io.brooklet.wire.api.FetchResponse;
import io.brooklet.wire.api.FetchResponse.FetchableTopicResponse;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsRequest.ListOffsetsTopic;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.ListOffsetsResponse.ListOffsetsTopicResponse;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.MetadataResponse;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.OffsetCommitResponse.OffsetCommitResponseTopic;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceRequest.TopicProduceData;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.api.ProduceResponse.TopicProduceResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses some partitions of a Produce, Fetch, ListOffsets or OffsetCommit, or some topics of a Metadata request, and lets
 * the handler have the rest. Clients put unrelated partitions together in those. Any other request is refused whole.
 */
public record PartialRefusal(Subjects subjects, Predicate<TopicPartition> refuses, ErrorCode error) {
    /** A message's list of topics, or a topic's list of partitions. */
    private record Parts<W, P>(Function<W, List<P>> of, BiFunction<W, List<P>, W> with) {
        W changed(W whole, UnaryOperator<Stream<P>> change) {
            return with.apply(whole, change.apply(of.apply(whole).stream()).toList());
        }
    }

    /** A client's first Metadata request asks only for the brokers, and its reply has no place for an error. */
    public static boolean hasNothingToRefuse(Request request, Message body) {
        return body instanceof MetadataRequest query
                && request.version() > 0
                && List.of().equals(query.topics());
    }

    public CompletableFuture<? extends Message> answer(Request request, Message body, Handler<Message> handler) {
        return switch (request.api()) {
            case PRODUCE -> answer(request, (ProduceRequest) body, handler);
            case FETCH -> answer(request, (FetchRequest) body, handler);
            case LIST_OFFSETS -> answer(request, (ListOffsetsRequest) body, handler);
            case OFFSET_COMMIT -> answer(request, (OffsetCommitRequest) body, handler);
            case METADATA -> answer(request, (MetadataRequest) body, handler);
            default -> completedFuture(new Refusal(error).of(request.api(), body));
        };
    }

    private CompletableFuture<? extends Message> answer(
            Request request, ProduceRequest produce, Handler<Message> handler) {
        var split = split(
                produce,
                new Parts<>(ProduceRequest::topicData, ProduceRequest::withTopicData),
                new Parts<>(TopicProduceData::partitionData, TopicProduceData::withPartitionData),
                (topic, data) -> new TopicPartition(subjects.nameOf(topic.topicId(), topic.name()), data.index()));
        return handler.handle(request, split.rest).thenApply(reply -> {
            if (produce.acks() == 0) {
                request.insteadOfReplying(new Response.Disconnect("its Produce with acks=0 failed with " + error));
            }
            return merge(
                    (ProduceResponse) reply,
                    new TopicRefusal(error).of(split.refused),
                    new Parts<>(ProduceResponse::responses, ProduceResponse::withResponses),
                    new Parts<>(
                            TopicProduceResponse::partitionResponses, TopicProduceResponse::withPartitionResponses));
        });
    }

    /** An error ends a Fetch's wait. */
    private CompletableFuture<? extends Message> answer(Request request, FetchRequest fetch, Handler<Message> handler) {
        var split = split(
                fetch.withMaxWaitMs(0),
                new Parts<>(FetchRequest::topics, FetchRequest::withTopics),
                new Parts<>(FetchTopic::partitions, FetchTopic::withPartitions),
                (topic, wanted) ->
                        new TopicPartition(subjects.nameOf(topic.topicId(), topic.topic()), wanted.partition()));
        return handler.handle(request, split.rest)
                .thenApply(reply -> merge(
                        (FetchResponse) reply,
                        new TopicRefusal(error).of(split.refused),
                        new Parts<>(FetchResponse::responses, FetchResponse::withResponses),
                        new Parts<>(FetchableTopicResponse::partitions, FetchableTopicResponse::withPartitions)));
    }

    private CompletableFuture<? extends Message> answer(
            Request request, ListOffsetsRequest query, Handler<Message> handler) {
        var split = split(
                query,
                new Parts<>(ListOffsetsRequest::topics, ListOffsetsRequest::withTopics),
                new Parts<>(ListOffsetsTopic::partitions, ListOffsetsTopic::withPartitions),
                (topic, wanted) -> new TopicPartition(topic.name(), wanted.partitionIndex()));
        return handler.handle(request, split.rest)
                .thenApply(reply -> merge(
                        (ListOffsetsResponse) reply,
                        new TopicRefusal(error).of(split.refused),
                        new Parts<>(ListOffsetsResponse::topics, ListOffsetsResponse::withTopics),
                        new Parts<>(ListOffsetsTopicResponse::partitions, ListOffsetsTopicResponse::withPartitions)));
    }

    private CompletableFuture<? extends Message> answer(
            Request request, OffsetCommitRequest commit, Handler<Message> handler) {
        var split = split(
                commit,
                new Parts<>(OffsetCommitRequest::topics, OffsetCommitRequest::withTopics),
                new Parts<>(OffsetCommitRequestTopic::partitions, OffsetCommitRequestTopic::withPartitions),
                (topic, offset) ->
                        new TopicPartition(subjects.nameOf(topic.topicId(), topic.name()), offset.partitionIndex()));
        return handler.handle(request, split.rest)
                .thenApply(reply -> merge(
                        (OffsetCommitResponse) reply,
                        new TopicRefusal(error).of(split.refused),
                        new Parts<>(OffsetCommitResponse::topics, OffsetCommitResponse::withTopics),
                        new Parts<>(OffsetCommitResponseTopic::partitions, OffsetCommitResponseTopic::withPartitions)));
    }

    /** A client needs the brokers whatever becomes of its topics. The handler must not see a refused one, or it might create it. */
    private CompletableFuture<? extends Message> answer(
            Request request, MetadataRequest query, Handler<Message> handler) {
        Map<Boolean, List<MetadataRequest.MetadataRequestTopic>> named = Subjects.orEmpty(query.topics()).stream()
                .collect(Collectors.partitioningBy(topic -> isRefused(topic.topicId(), topic.name())));
        List<MetadataRequest.MetadataRequestTopic> refused = requireNonNull(named.get(true));
        List<MetadataRequest.MetadataRequestTopic> rest = requireNonNull(named.get(false));
        return handler.handle(request, refused.isEmpty() ? query : query.withTopics(rest))
                .thenApply(reply -> {
                    var found = (MetadataResponse) reply;
                    var topics = new ArrayList<>(Refusal.each(
                            refused, topic -> new TopicRefusal(error).ofTopic(topic.topicId(), topic.name())));
                    // In version 0, asking for no topic brings them all.
                    if (refused.isEmpty() || !rest.isEmpty()) {
                        found.topics()
                                .forEach(topic -> topics.add(
                                        isRefused(topic.topicId(), topic.name())
                                                ? new TopicRefusal(error).ofTopic(topic.topicId(), topic.name())
                                                : topic));
                    }
                    return found.withTopics(topics);
                });
    }

    private boolean isRefused(Uuid id, @Nullable String name) {
        return refuses.test(new TopicPartition(subjects.nameOf(id, name), Subjects.WHOLE));
    }

    private record Split<Q>(Q refused, Q rest) {}

    private <Q, T, P> Split<Q> split(
            Q request, Parts<Q, T> topics, Parts<T, P> partitions, BiFunction<T, P, TopicPartition> subject) {
        Function<Boolean, Q> side = refused -> topics.changed(
                request,
                all -> all.map(topic -> partitions.changed(
                                topic, own -> own.filter(each -> refuses.test(subject.apply(topic, each)) == refused)))
                        .filter(topic -> !partitions.of.apply(topic).isEmpty()));
        return new Split<>(side.apply(true), side.apply(false));
    }

    /** A topic that is in both comes once, since some clients keep only the last entry for a name. */
    private static <R, T, P> R merge(R reply, R refusal, Parts<R, T> topics, Parts<T, P> partitions) {
        var byHeading = new LinkedHashMap<T, List<P>>();
        for (R each : List.of(reply, refusal)) {
            topics.of
                    .apply(each)
                    .forEach(topic -> byHeading
                            .computeIfAbsent(partitions.with.apply(topic, List.of()), heading -> new ArrayList<>())
                            .addAll(partitions.of.apply(topic)));
        }
        var merged = new ArrayList<T>();
        byHeading.forEach((heading, all) -> merged.add(partitions.with.apply(heading, all)));
        return topics.with.apply(reply, merged);
    }
}
