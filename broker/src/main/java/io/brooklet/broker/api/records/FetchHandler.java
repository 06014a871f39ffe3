package io.brooklet.broker.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.AuthorizedTopics;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.PartitionErrorInjection;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestPartitions;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Records;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.FetchResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Fetch, versions 0 to 18. It gets only full requests: see {@link FetchSessionInterceptor}. Before version 4, batches are
 * converted to message sets. A first batch above the limit is sent in every version, where Kafka starts at version 3.
 */
public record FetchHandler(Partitions partitions, Leadership leadership, BrokerSettings settings, Executor worker)
        implements ApiHandler<FetchRequest> {
    static final int FIRST_VERSION_WITH_BATCHES = 4;

    @Override
    public CompletableFuture<FetchResponse> handle(Request request, FetchRequest fetch) {
        int maxBytes = Math.min(fetch.maxBytes(), settings.integer(BrokerSetting.FETCH_MAX_BYTES));
        return request.version() >= FIRST_VERSION_WITH_BATCHES
                ? poll(request, fetch, maxBytes).thenApply(FetchAttempt::response)
                : pollForMessages(
                        request,
                        LegacyFetch.inFairOrder(fetch, request),
                        Math.min(maxBytes, LegacyFetch.MAX_BYTES),
                        true);
    }

    @Override
    public FetchResponse errorResponse(FetchRequest fetch, ErrorCode error) {
        var refused = FetchResponse.PartitionData.DEFAULT
                .withErrorCode(error)
                .withHighWatermark(-1)
                .withRecords(Records.EMPTY);
        return FetchResponse.DEFAULT.withResponses(Lists.map(
                fetch.topics(),
                topic -> new FetchResponse.FetchableTopicResponse(
                        topic.topic(),
                        topic.topicId(),
                        Lists.map(topic.partitions(), wanted -> refused.withPartitionIndex(wanted.partition())))));
    }

    @Override
    public List<TopicPartition> partitionsOf(FetchRequest fetch, TopicCatalog catalog) {
        return RequestPartitions.of(
                fetch.topics(),
                topic -> catalog.nameOf(topic.topicId(), topic.topic()),
                topic -> Lists.map(topic.partitions(), each -> each.partition()));
    }

    /** An error in any partition ends the long poll. */
    @Override
    public CompletableFuture<? extends Message> handleWithError(
            Request request, FetchRequest fetch, PartitionErrorInjection partial) {
        var split = PartitionErrorInjection.split(
                fetch.withMaxWaitMs(0),
                new PartitionErrorInjection.Field<>(FetchRequest::topics, FetchRequest::withTopics),
                new PartitionErrorInjection.Field<>(
                        FetchRequest.FetchTopic::partitions, FetchRequest.FetchTopic::withPartitions),
                (topic, each) -> partial.covers(topic.topicId(), topic.topic(), each.partition()));
        return partial.merge(
                request,
                split.rest(),
                errorResponse(split.failed(), partial.error()),
                new PartitionErrorInjection.Field<>(FetchResponse::responses, FetchResponse::withResponses),
                new PartitionErrorInjection.Field<>(
                        FetchResponse.FetchableTopicResponse::partitions,
                        FetchResponse.FetchableTopicResponse::withPartitions));
    }

    private CompletableFuture<FetchAttempt> poll(Request request, FetchRequest fetch, int maxBytes) {
        AuthorizedTopics readable = request.permitted(partitions, AclOperation.READ);
        var poll = new DelayedFetch(
                () -> new FetchAttempt(readable, leadership, fetch, request.version(), maxBytes),
                request.connection().eventLoop());
        CompletableFuture<FetchAttempt> outcome = poll.start(fetch.maxWaitMs());
        if (!outcome.isDone()) {
            request.whenAbandoned(poll::expire);
            // A consumer that asks for more than a byte would notice, since it would get too few records.
            if (fetch.minBytes() <= 1 && !settings.isStrict()) {
                request.whenFollowed(poll::expire);
            }
        }
        return outcome;
    }

    /** If a log ends in batches that convert to nothing, the wait happens behind them, or the consumer would spin. */
    private CompletableFuture<FetchResponse> pollForMessages(
            Request request, FetchRequest fetch, int maxBytes, boolean firstTry) {
        CompletableFuture<FetchAttempt> polled = poll(request, fetch, maxBytes);
        boolean mayWaitAgain = firstTry && polled.isDone();
        return polled.thenCompose(attempt -> completedFuture(attempt)
                        .thenApplyAsync(found -> new LegacyFetch(fetch, request.version(), maxBytes, found), worker)
                        .whenComplete((converted, bug) -> attempt.discard()))
                .thenComposeAsync(
                        converted -> mayWaitAgain && converted.foundOnlyGaps()
                                ? pollForMessages(request, converted.pastTheGaps(), maxBytes, false)
                                : completedFuture(converted.response()),
                        request.connection().eventLoop());
    }
}
