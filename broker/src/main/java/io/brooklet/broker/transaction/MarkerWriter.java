package io.brooklet.broker.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.concurrent.CompletableFuture;

/** Writes transaction markers to this node's partitions. */
public record MarkerWriter(Partitions partitions, GroupCoordinator groups) {
    /** See {@code TransactionParticipants.writeMarker}. */
    public CompletableFuture<ErrorCode> write(TopicPartition id, TransactionMarker marker, boolean raisesEpoch) {
        return partitions
                .leader(id)
                .fold(partition -> write(partition, marker, raisesEpoch), failure -> completedFuture(failure.code()));
    }

    /** The coordinator epoch of the producer's last marker in a partition that this node leads, or else 0. */
    public int coordinatorEpochIn(TopicPartition id, long producerId) {
        return partitions
                .leader(id)
                .fold(
                        partition -> Math.max(
                                0, partition.producer(producerId).lastMarker().coordinatorEpoch()),
                        failure -> 0);
    }

    /** Only its shard writes to a partition of {@code __consumer_offsets}, so what a step finds there stays true. */
    private CompletableFuture<ErrorCode> write(Partition partition, TransactionMarker marker, boolean raisesEpoch) {
        if (!partition.id().topic().equals(Topic.CONSUMER_OFFSETS)) {
            return !partition.hasMinInSync()
                    ? completedFuture(ErrorCode.NOT_ENOUGH_REPLICAS)
                    : partition
                            .appendMarker(marker, raisesEpoch)
                            .thenCompose(result -> result.fold(
                                    appended -> partition.awaitInSync(
                                            appended.baseOffset() + 1, Partition.OWN_WRITE_TIMEOUT_MS),
                                    failure -> completedFuture(failure.code())));
        }
        return groups.endTransaction(
                partition.id().partition(),
                marker,
                () -> Failure.codeOf(partition.producer(marker.producerId()).validate(marker, raisesEpoch)));
    }
}
