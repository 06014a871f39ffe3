package io.brooklet.server.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.Participants;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.topic.Controller;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.concurrent.CompletableFuture;

/** The transaction coordinator's way to the partitions and the controller of this node. */
public record LocalParticipants(
        Partitions partitions, GroupCoordinator groups, Controller controller, Leadership leadership)
        implements Participants {
    @Override
    public CompletableFuture<Result<Long>> newProducerId() {
        return controller.newProducerId();
    }

    @Override
    public int coordinatorEpoch(int shard) {
        return leadership
                .leaderOf(new TopicPartition(Topic.TRANSACTION_STATE, shard))
                .epoch();
    }

    @Override
    public CompletableFuture<ErrorCode> writeMarker(TopicPartition id, TransactionMarker marker, boolean raisesEpoch) {
        return partitions
                .leader(id)
                .fold(partition -> write(partition, marker, raisesEpoch), failure -> completedFuture(failure.code()));
    }

    /** Only its shard writes to a partition of {@code __consumer_offsets}, so what a step finds there stays true. */
    private CompletableFuture<ErrorCode> write(Partition partition, TransactionMarker marker, boolean raisesEpoch) {
        if (!partition.id().topic().equals(Topic.CONSUMER_OFFSETS)) {
            return partition.appendMarker(marker, raisesEpoch).thenApply(Result::errorCode);
        }
        return groups.endTransaction(
                partition.id().partition(),
                marker,
                () -> Failure.codeOf(partition.producer(marker.producerId()).refusalOf(marker, raisesEpoch)));
    }
}
