package io.brooklet.server.api.records;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Permitted;
import io.brooklet.server.api.Repeats;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.storage.log.TimestampSearch;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.ListOffsetsRequest.ListOffsetsPartition;
import io.brooklet.wire.api.ListOffsetsRequest.ListOffsetsTopic;
import io.brooklet.wire.api.ListOffsetsResponse;
import io.brooklet.wire.api.ListOffsetsResponse.ListOffsetsPartitionResponse;
import io.brooklet.wire.api.ListOffsetsResponse.ListOffsetsTopicResponse;
import java.io.IOException;
import java.util.ArrayList;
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
        boolean readsRecords = query.topics().stream()
                .flatMap(topic -> topic.partitions().stream())
                .anyMatch(partition -> partition.timestamp() >= 0 || partition.timestamp() == MAX_TIMESTAMP);
        return readsRecords
                ? CompletableFuture.supplyAsync(() -> answer(request, query), worker)
                : completedFuture(answer(request, query));
    }

    private ListOffsetsResponse answer(Request request, ListOffsetsRequest query) {
        int version = request.version();
        Permitted visible = request.permitted(partitions, Operation.DESCRIBE);
        Set<TopicPartition> repeated = Repeats.among(query.topics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(each -> new TopicPartition(topic.name(), each.partitionIndex())))
                .toList());
        var topics = new ArrayList<ListOffsetsTopicResponse>();
        for (ListOffsetsTopic topic : query.topics()) {
            var results = new ArrayList<ListOffsetsPartitionResponse>();
            for (ListOffsetsPartition wanted : topic.partitions()) {
                ListOffsetsPartitionResponse result;
                if (!repeated.isEmpty()
                        && repeated.contains(new TopicPartition(topic.name(), wanted.partitionIndex()))) {
                    result = NONE_FOUND.withErrorCode(ErrorCode.INVALID_REQUEST);
                } else if (wanted.timestamp() < 0
                        && version < FIRST_VERSIONS.getOrDefault(wanted.timestamp(), Integer.MAX_VALUE)) {
                    result = NONE_FOUND.withErrorCode(ErrorCode.UNSUPPORTED_VERSION);
                } else {
                    result = visible.find(topic.name())
                            .flatMap(hosted -> hosted.leader(wanted.partitionIndex(), wanted.currentLeaderEpoch()))
                            .fold(
                                    partition -> version == 0
                                            ? lookAtSegments(partition, wanted)
                                            : look(partition, wanted.timestamp(), query),
                                    failure -> NONE_FOUND.withErrorCode(failure.code()));
                }
                results.add(result.withPartitionIndex(wanted.partitionIndex()));
            }
            topics.add(new ListOffsetsTopicResponse(topic.name(), results));
        }
        return ListOffsetsResponse.DEFAULT.withTopics(topics);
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

    private static ListOffsetsPartitionResponse look(Partition partition, long timestamp, ListOffsetsRequest query) {
        long endOffset = Isolation.of(query.isolationLevel()).endOffset(partition.offsets());
        if (timestamp == LATEST || timestamp == EARLIEST || timestamp == EARLIEST_LOCAL) {
            return NONE_FOUND
                    .withOffset(
                            timestamp == LATEST ? endOffset : partition.log().startOffset())
                    .withLeaderEpoch(partition.leaderEpoch());
        }
        if (timestamp == LATEST_TIERED || timestamp == EARLIEST_PENDING_UPLOAD) {
            return NONE_FOUND;
        }
        try {
            TimestampSearch search = partition.log().byTime();
            TimestampSearch.Found found = timestamp == MAX_TIMESTAMP
                    ? search.withMaxTimestamp(partition.highWatermark().offset())
                    : search.firstAtOrAfter(timestamp, endOffset);
            return found == null || found.offset() >= endOffset
                    ? NONE_FOUND
                    : NONE_FOUND
                            .withOffset(found.offset())
                            .withTimestamp(found.timestampMs())
                            .withLeaderEpoch(found.leaderEpoch());
        } catch (IOException e) {
            return NONE_FOUND.withErrorCode(partition.diskFailed(e).code());
        }
    }
}
