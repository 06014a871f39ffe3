package io.brooklet.server.api.records;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.storage.log.EpochSearch;
import io.brooklet.storage.log.Log;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest;
import io.brooklet.wire.api.OffsetForLeaderEpochRequest.OffsetForLeaderPartition;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse.EpochEndOffset;
import io.brooklet.wire.api.OffsetForLeaderEpochResponse.OffsetForLeaderTopicResult;
import java.io.IOException;

/** OffsetForLeaderEpoch, versions 0 to 4. It tells a consumer where to go back to after a test has taken records back. */
public record OffsetForLeaderEpochHandler(Partitions partitions)
        implements Handler.Immediate<OffsetForLeaderEpochRequest> {

    @Override
    public OffsetForLeaderEpochResponse answer(Request request, OffsetForLeaderEpochRequest query) {
        return OffsetForLeaderEpochResponse.DEFAULT.withTopics(query.topics().stream()
                .map(topic -> new OffsetForLeaderTopicResult(
                        topic.topic(),
                        topic.partitions().stream()
                                .map(wanted -> endOf(find(request, topic.topic()), wanted))
                                .toList()))
                .toList());
    }

    private Result<HostedTopic> find(Request request, String name) {
        return request.access().mayOnCluster(Operation.CLUSTER_ACTION)
                ? partitions.find(name)
                : request.permitted(partitions, Operation.DESCRIBE).find(name);
    }

    private static EpochEndOffset endOf(Result<HostedTopic> topic, OffsetForLeaderPartition wanted) {
        EpochEndOffset unknown = EpochEndOffset.DEFAULT.withPartition(wanted.partition());

        return topic.flatMap(hosted -> hosted.leader(wanted.partition(), wanted.currentLeaderEpoch()))
                .fold(
                        partition -> endOf(partition, wanted.leaderEpoch(), unknown),
                        failure -> unknown.withErrorCode(failure.code()));
    }

    private static EpochEndOffset endOf(Partition partition, int epoch, EpochEndOffset unknown) {
        if (epoch < 0 || epoch > partition.leaderEpoch()) {
            return unknown;
        }
        try {
            Log log = partition.log();
            return unknown.withLeaderEpoch(epoch)
                    .withEndOffset(
                            epoch == partition.leaderEpoch() ? log.endOffset() : new EpochSearch(log).endOf(epoch));
        } catch (IOException e) {
            return unknown.withErrorCode(partition.diskFailed(e).code());
        }
    }
}
