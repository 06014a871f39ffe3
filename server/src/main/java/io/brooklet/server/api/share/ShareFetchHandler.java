package io.brooklet.server.api.share;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.delivery.Acknowledgement;
import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.delivery.Grant;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.partition.Patience;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.server.share.ShareSessions;
import io.brooklet.server.share.ShareSessions.Turn;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Records;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ShareFetchRequest;
import io.brooklet.wire.api.ShareFetchResponse;
import io.brooklet.wire.api.ShareFetchResponse.PartitionData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** ShareFetch, versions 1 and 2. It takes in the acknowledgements, and then waits for records to lock for the member. */
public record ShareFetchHandler(Partitions partitions, ShareSessions sessions, Deliveries delivery, GroupConfigs groups)
        implements Handler<ShareFetchRequest> {
    static final byte RECORD_LIMIT = 1;

    private static final PartitionData NOTHING = PartitionData.DEFAULT.withRecords(Records.EMPTY);

    @Override
    public ErrorCode authorize(Request request, ShareFetchRequest fetch) {
        return request.access().toGroup(Operation.READ, requireNonNullElse(fetch.groupId(), ""));
    }

    @Override
    public CompletableFuture<ShareFetchResponse> handle(Request request, ShareFetchRequest fetch) {
        var listed = new LinkedHashSet<TopicIdPartition>();
        var acknowledged = new LinkedHashMap<TopicIdPartition, List<Acknowledgement>>();
        for (ShareFetchRequest.FetchTopic topic : fetch.topics()) {
            for (ShareFetchRequest.FetchPartition partition : topic.partitions()) {
                var id = new TopicIdPartition(topic.topicId(), partition.partitionIndex());
                listed.add(id);
                partition
                        .acknowledgementBatches()
                        .forEach(each -> acknowledged
                                .computeIfAbsent(id, first -> new ArrayList<>())
                                .add(new Acknowledgement(
                                        each.firstOffset(), each.lastOffset(), each.acknowledgeTypes())));
            }
        }
        Set<TopicIdPartition> forgotten = TopicIdPartition.flatten(
                fetch.forgottenTopicsData(), topic -> topic.topicId(), topic -> topic.partitions());
        return ShareSessions.Member.of(fetch.groupId(), fetch.memberId())
                .flatMap(member -> Result.unless(refusalOf(fetch, !acknowledged.isEmpty()), member))
                .flatMap(member ->
                        sessions.advance(member, fetch.shareSessionEpoch(), request.caller(), listed, forgotten))
                .fold(
                        turn -> new Denials(partitions, request.access())
                                .acknowledge(delivery, turn.member(), acknowledged, fetch.isRenewAck())
                                .thenComposeAsync(
                                        results -> acquire(request, fetch, turn)
                                                .thenCompose(grants -> readAll(
                                                        turn.member(),
                                                        grants,
                                                        request.caller().eventLoop()))
                                                .thenApply(found -> respond(turn, results, found)),
                                        request.caller().eventLoop()),
                        failure -> completedFuture(ShareFetchResponse.DEFAULT
                                .withErrorCode(failure.code())
                                .withErrorMessage(failure.message())));
    }

    int maxBytes(ShareFetchRequest fetch) {
        return Math.min(fetch.maxBytes(), partitions.settings().integer(BrokerSetting.FETCH_MAX_BYTES));
    }

    private static @Nullable Failure refusalOf(ShareFetchRequest fetch, boolean acknowledges) {
        if (fetch.shareAcquireMode() < 0 || fetch.shareAcquireMode() > RECORD_LIMIT) {
            return new Failure(ErrorCode.INVALID_REQUEST, "There is no acquire mode " + fetch.shareAcquireMode() + ".");
        }
        if (fetch.isRenewAck() && (fetch.maxWaitMs() | fetch.minBytes() | fetch.maxBytes() | fetch.maxRecords()) != 0) {
            return new Failure(ErrorCode.INVALID_REQUEST, "A request that renews locks cannot also fetch.");
        }
        return acknowledges && fetch.shareSessionEpoch() == ShareSessions.OPEN
                ? new Failure(ErrorCode.INVALID_REQUEST, "A request that opens a session cannot acknowledge records.")
                : null;
    }

    private CompletableFuture<Map<TopicIdPartition, Result<Grant>>> acquire(
            Request request, ShareFetchRequest fetch, Turn turn) {
        if (fetch.shareSessionEpoch() == ShareSessions.CLOSE) {
            return sessions.release(turn).thenApply(released -> Map.of());
        }
        if (fetch.maxRecords() <= 0 || fetch.maxBytes() <= 0) {
            return completedFuture(Map.of());
        }
        return new Denials(partitions, request.access()).around(turn.partitions(), readable -> {
            var poll = new SharePoll(
                    this,
                    fetch,
                    new Turn(turn.member(), readable, turn.added()),
                    request.caller().eventLoop());
            request.whenAbandoned(poll::abandon);
            return poll.start();
        });
    }

    /** A partition is listed only if it is new to the session, or there is something to say of it. */
    private ShareFetchResponse respond(
            Turn turn,
            Map<TopicIdPartition, Result<TopicIdPartition>> acknowledged,
            List<Map.Entry<TopicIdPartition, PartitionData>> found) {
        var replies = new LinkedHashMap<TopicIdPartition, PartitionData>();
        turn.added().forEach(id -> replies.put(id, NOTHING));
        found.forEach(each -> replies.put(each.getKey(), each.getValue()));
        acknowledged.forEach((id, result) -> replies.put(
                id,
                replies.getOrDefault(id, NOTHING)
                        .withAcknowledgeErrorCode(result.errorCode())
                        .withAcknowledgeErrorMessage(result.errorMessage())));
        return ShareFetchResponse.DEFAULT
                .withAcquisitionLockTimeoutMs(
                        groups.of(turn.member().groupId()).delivery().lockMs())
                .withResponses(TopicIdPartition.byTopic(
                        replies.keySet(),
                        id -> requireNonNull(replies.get(id)).withPartitionIndex(id.partition()),
                        ShareFetchResponse.ShareFetchableTopicResponse::new));
    }

    private CompletableFuture<List<Map.Entry<TopicIdPartition, PartitionData>>> readAll(
            ShareSessions.Member member, Map<TopicIdPartition, Result<Grant>> grants, Executor eventLoop) {
        return Futures.all(
                grants.entrySet().stream()
                        .filter(each ->
                                each.getValue().fold(grant -> !grant.ranges().isEmpty(), failure -> true))
                        .toList(),
                each -> each.getValue()
                        .flatMap(grant -> partitions
                                .leader(each.getKey())
                                .map(partition -> read(member, each.getKey(), partition, grant, eventLoop)))
                        .fold(data -> data, failure -> completedFuture(refusal(failure)))
                        .thenApply(data -> Map.entry(each.getKey(), data)));
    }

    /** Remote records may have left the cache since they were locked. To fail for that would use up one of their deliveries. */
    private CompletableFuture<PartitionData> read(
            ShareSessions.Member member, TopicIdPartition id, Partition partition, Grant grant, Executor eventLoop) {
        return Patience.later(
                        () -> Parcel.of(
                                partition.log(), partition.highWatermark().offset(), grant),
                        eventLoop)
                .thenCompose(parcel -> {
                    partition.fetched().add(parcel.records().sizeBytes(), parcel.sentCount());
                    PartitionData data =
                            NOTHING.withAcquiredRecords(parcel.sent()).withRecords(parcel.records());
                    return parcel.unsent().isEmpty()
                            ? completedFuture(data)
                            : delivery.giveBack(member.groupId(), member.id(), id, parcel.unsent())
                                    .thenApplyAsync(given -> data, eventLoop);
                })
                .exceptionallyCompose(fault -> fault.getCause() instanceof IOException cause
                        ? completedFuture(refusal(partition.diskFailed(cause)))
                        : CompletableFuture.failedFuture(fault));
    }

    private static PartitionData refusal(Failure failure) {
        return NOTHING.withErrorCode(failure.code()).withErrorMessage(failure.message());
    }
}
