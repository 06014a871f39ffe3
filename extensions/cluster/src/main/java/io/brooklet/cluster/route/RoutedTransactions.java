package io.brooklet.cluster.route;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerCall;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.AddPartitionsToTxn;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.coordinator.transaction.TransactionCoordinatorClient;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Routes AddPartitionsToTxn to the transaction coordinator, and transaction markers to the partitions' leaders. */
public final class RoutedTransactions implements TransactionParticipants {
    private static final Codec<ProducerEpoch> PRODUCER =
            Codec.of(Codec.LONG, ProducerEpoch::id, Codec.SHORT, ProducerEpoch::epoch, ProducerEpoch::new);
    private static final PeerCall<AddPartitionsToTxn, List<ErrorCode>> ENROL = new PeerCall<>(
            PeerMessageType.ENROL,
            Codec.of(
                    Codec.TEXT,
                    AddPartitionsToTxn::transactionalId,
                    PRODUCER,
                    AddPartitionsToTxn::producer,
                    Codec.PARTITION.list(),
                    AddPartitionsToTxn::partitions,
                    Codec.byName(AddPartitionsToTxn.Kind.class),
                    AddPartitionsToTxn::kind,
                    AddPartitionsToTxn::new),
            Codec.ERROR.list());
    private static final Codec<TransactionMarker> MARKER = Codec.of(
            Codec.LONG,
            TransactionMarker::producerId,
            Codec.SHORT,
            TransactionMarker::producerEpoch,
            Codec.FLAG,
            TransactionMarker::commit,
            Codec.INT,
            TransactionMarker::coordinatorEpoch,
            TransactionMarker::new);
    private static final PeerCall<Marking, ErrorCode> MARK = new PeerCall<>(
            PeerMessageType.WRITE_MARKER,
            Codec.of(
                    Codec.PARTITION,
                    Marking::partition,
                    MARKER,
                    Marking::marker,
                    Codec.FLAG,
                    Marking::raisesEpoch,
                    Marking::new),
            Codec.ERROR);
    private static final Set<ErrorCode> MISPLACED =
            Set.of(ErrorCode.NOT_LEADER_OR_FOLLOWER, ErrorCode.NOT_COORDINATOR, ErrorCode.COORDINATOR_NOT_AVAILABLE);

    private final Controller controller;
    private final Partitions partitions;
    private final LeaderRouter.Route<Marking, ErrorCode> mark;

    private record Marking(TopicPartition partition, TransactionMarker marker, boolean raisesEpoch) {}

    public RoutedTransactions(LeaderRouter router, MarkerWriter markers, Controller controller) {

        this.controller = controller;
        partitions = markers.partitions();
        mark = router.route(
                MARK,
                (caller, wanted) -> markers.write(wanted.partition, wanted.marker, wanted.raisesEpoch),
                MISPLACED::contains);
    }

    public static TransactionCoordinatorClient enrolments(LeaderRouter router, TransactionCoordinator coordinator) {
        LeaderRouter.Route<AddPartitionsToTxn, List<ErrorCode>> addPartitions = router.route(
                ENROL,
                (caller, enrolment) -> coordinator.addPartitions(enrolment),
                errors -> errors.stream().anyMatch(MISPLACED::contains));
        return enrolment -> addPartitions.ask(
                coordinator.partitionOf(enrolment.transactionalId()),
                enrolment,
                Collections.nCopies(enrolment.partitions().size(), ErrorCode.COORDINATOR_NOT_AVAILABLE));
    }

    @Override
    public CompletableFuture<Result<Long>> newProducerId() {
        return controller.newProducerId();
    }

    /** A deposed coordinator that is not yet unloaded must not write markers with its successor's epoch. */
    @Override
    public int coordinatorEpoch(int shard) {
        return Math.max(
                0,
                partitions
                        .replica(new TopicPartition(Topic.TRANSACTION_STATE, shard))
                        .fold(Partition::epochIfLeader, failure -> 0));
    }

    @Override
    public CompletableFuture<ErrorCode> writeMarker(
            TopicPartition partition, TransactionMarker marker, boolean raisesEpoch) {
        return mark.ask(partition, new Marking(partition, marker, raisesEpoch), ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }
}
