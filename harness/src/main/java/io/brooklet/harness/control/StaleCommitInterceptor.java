package io.brooklet.harness.control;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.storage.log.LeaderEpochSearch;
import io.brooklet.wire.Message;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.OffsetCommitRequest;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * Lowers a committed offset that points past where a reset or a restore truncated the log. A consumer that assigns its
 * own partitions can commit before it has noticed the truncation, and its group would then skip new records.
 */
record StaleCommitInterceptor(Partitions partitions) implements RequestInterceptor {
    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        return next.handle(
                request,
                body instanceof OffsetCommitRequest commit
                        ? commit.withTopics(
                                commit.topics().stream().map(this::heldBack).toList())
                        : body);
    }

    private OffsetCommitRequest.OffsetCommitRequestTopic heldBack(OffsetCommitRequest.OffsetCommitRequestTopic topic) {
        String name = partitions.nameOf(topic.topicId(), topic.name());
        return topic.withPartitions(topic.partitions().stream()
                .map(offset -> partitions
                        .leader(new TopicPartition(name, offset.partitionIndex()))
                        .fold(partition -> heldBack(offset, partition), failure -> offset))
                .toList());
    }

    private static OffsetCommitRequest.OffsetCommitRequestPartition heldBack(
            OffsetCommitRequest.OffsetCommitRequestPartition offset, Partition partition) {
        int epoch = offset.committedLeaderEpoch();
        if (epoch < 0 || epoch >= partition.leaderEpoch()) {
            return offset;
        }
        try {
            return offset.withCommittedOffset(
                    Math.min(offset.committedOffset(), new LeaderEpochSearch(partition.log()).endOf(epoch)));
        } catch (IOException e) {
            partition.diskFailed(e);
            return offset;
        }
    }
}
