package io.brooklet.server.api.records;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partitions;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest.OffsetForLeaderPartition;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse.EpochEndOffset;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse.OffsetForLeaderTopicResult;

/** OffsetForLeaderEpoch, versions 0 to 4. Nothing committed is ever truncated, so every epoch so far ends at the log's end. */
public record OffsetForLeaderEpochHandler(Partitions partitions)
        implements Handler.Immediate<OffsetForLeaderEpochRequest> {

    @Override
    public OffsetForLeaderEpochResponse answer(Request request, OffsetForLeaderEpochRequest query) {
        return OffsetForLeaderEpochResponse.DEFAULT.withTopics(query.topics().stream()
                .map(topic -> new OffsetForLeaderTopicResult(
                        topic.topic(),
                        topic.partitions().stream()
                                .map(wanted -> endOf(topic.topic(), wanted))
                                .toList()))
                .toList());
    }

    private EpochEndOffset endOf(String topic, OffsetForLeaderPartition wanted) {
        EpochEndOffset unknown = EpochEndOffset.DEFAULT.withPartition(wanted.partition());
        int epoch = wanted.leaderEpoch();
        return partitions
                .find(topic)
                .flatMap(hosted -> hosted.leader(wanted.partition(), wanted.currentLeaderEpoch()))
                .fold(
                        partition -> epoch < 0 || epoch > partition.leaderEpoch()
                                ? unknown
                                : unknown.withLeaderEpoch(epoch)
                                        .withEndOffset(partition.log().endOffset()),
                        failure -> unknown.withErrorCode(failure.code()));
    }
}
