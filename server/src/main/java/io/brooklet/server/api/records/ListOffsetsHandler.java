package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Permitted;
import io.brooklet.server.api.Repeats;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.partition.Patience;
import io.brooklet.storage.log.LogTiering;
import io.brooklet.storage.log.TimestampSearch;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsRequest.ListOffsetsPartition;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.ListOffsetsResponse.ListOffsetsPartitionResponse;
import io.brooklet.wire.api.ListOffsetsResponse.ListOffsetsTopicResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** ListOffsets, versions 0 to 11. Version 0 is a different query: see {@link SegmentOffsets}. */
public record ListOffsetsHandler(Partitions partitions, Executor worker, Clock clock)
        implements Handler<ListOffsetsRequest> {
    private static final long LATEST = -1;
    private static final long EARLIEST = -2;
    private static final long MAX_TIMESTAMP = -3;
    private static final long EARLIEST_LOCAL = -4;
    private static final long LATEST_TIERED = -5;
    private static final long EARLIEST_PENDING_UPLOAD = -6;
    private static final Map<Long, Integer> FIRST_VERSIONS = Map.of(
            LATEST, 0, EARLIEST, 0, MAX_TIMESTAMP, 7, EARLIEST_LOCAL, 8, LATEST_TIERED, 9, EARLIEST_PENDING_UPLOAD, 11);

    private static final ListOffsetsPartitionResponse NONE_FOUND = ListOffsetsPartitionResponse.DEFAULT;

    @Override
    public CompletableFuture<ListOffsetsResponse> handle(Request request, ListOffsetsRequest query) {
        Permitted visible = request.permitted(partitions, Operation.DESCRIBE);
        Set<TopicPartition> repeated = Repeats.among(query.topics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(each -> new TopicPartition(topic.name(), each.partitionIndex())))
                .toList());
        return Futures.all(
                        query.topics(),
                        topic -> Futures.all(topic.partitions(), wanted -> {
                                    boolean isRepeated = !repeated.isEmpty()
                                            && repeated.contains(
                                                    new TopicPartition(topic.name(), wanted.partitionIndex()));
                                    return (isRepeated
                                                    ? refusal(ErrorCode.INVALID_REQUEST)
                                                    : answer(
                                                            visible.find(topic.name()),
                                                            wanted,
                                                            query,
                                                            request.version()))
                                            .thenApply(result -> result.withPartitionIndex(wanted.partitionIndex()));
                                })
                                .thenApply(results -> new ListOffsetsTopicResponse(topic.name(), results)))
                .thenApply(ListOffsetsResponse.DEFAULT::withTopics);
    }

    private CompletableFuture<ListOffsetsPartitionResponse> answer(
            Result<HostedTopic> topic, ListOffsetsPartition wanted, ListOffsetsRequest query, int version) {
        long timestamp = wanted.timestamp();
        if (timestamp < 0 && version < FIRST_VERSIONS.getOrDefault(timestamp, Integer.MAX_VALUE)) {
            return refusal(ErrorCode.UNSUPPORTED_VERSION);
        }
        Isolation isolation = Isolation.of(query.isolationLevel());
        return topic.flatMap(hosted -> hosted.leader(wanted.partitionIndex(), wanted.currentLeaderEpoch()))
                .fold(
                        partition -> {
                            if (version == 0) {
                                return completedFuture(lookAtSegments(partition, wanted));
                            }
                            return timestamp >= 0 || timestamp == MAX_TIMESTAMP
                                    ? search(partition, timestamp, isolation)
                                    : completedFuture(look(partition, timestamp, isolation));
                        },
                        failure -> refusal(failure.code()));
    }

    private static CompletableFuture<ListOffsetsPartitionResponse> refusal(ErrorCode error) {
        return completedFuture(NONE_FOUND.withErrorCode(error));
    }

    private ListOffsetsPartitionResponse lookAtSegments(Partition partition, ListOffsetsPartition wanted) {
        if (wanted.timestamp() == EARLIEST) {
            return NONE_FOUND.withOldStyleOffsets(
                    wanted.maxNumOffsets() > 0 ? List.of(partition.log().startOffset()) : List.of());
        }
        long timeMs = wanted.timestamp() == LATEST ? Long.MAX_VALUE : wanted.timestamp();
        return NONE_FOUND.withOldStyleOffsets(
                SegmentOffsets.before(partition, timeMs, clock.wallMs(), wanted.maxNumOffsets()));
    }

    private static ListOffsetsPartitionResponse look(Partition partition, long query, Isolation isolation) {
        ListOffsetsPartitionResponse found = NONE_FOUND.withLeaderEpoch(partition.leaderEpoch());
        if (query == LATEST || query == EARLIEST) {
            return found.withOffset(
                    query == LATEST
                            ? isolation.endOffset(partition.offsets())
                            : partition.log().startOffset());
        }
        LogTiering.View tiers = partition.log().tiering().view();
        if (query == EARLIEST_LOCAL) {
            return found.withOffset(tiers.localStartOffset());
        }
        if (partition.log().config().tiering() == null
                || partition.log().endOffset() == 0
                || (query == LATEST_TIERED && tiers.remote().isEmpty())) {
            return NONE_FOUND;
        }
        return found.withOffset(query == LATEST_TIERED ? tiers.pendingOffset() - 1 : tiers.pendingOffset());
    }

    private CompletableFuture<ListOffsetsPartitionResponse> search(
            Partition partition, long timestamp, Isolation isolation) {
        return Patience.later(
                        () -> {
                            long endOffset = isolation.endOffset(partition.offsets());
                            TimestampSearch search = partition.log().byTime();
                            TimestampSearch.Found found = timestamp == MAX_TIMESTAMP
                                    ? search.withMaxTimestamp(
                                            partition.highWatermark().offset())
                                    : search.firstAtOrAfter(timestamp, endOffset);
                            return found == null || found.offset() >= endOffset
                                    ? NONE_FOUND
                                    : NONE_FOUND
                                            .withOffset(found.offset())
                                            .withTimestamp(found.timestampMs())
                                            .withLeaderEpoch(found.leaderEpoch());
                        },
                        worker)
                .exceptionallyCompose(fault -> fault instanceof IOException
                        ? refusal(partition.diskFailed(fault).code())
                        : CompletableFuture.failedFuture(fault));
    }
}
