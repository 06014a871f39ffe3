package io.brooklet.cluster.route;

import io.brooklet.cluster.peer.Call;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Subject;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.Enrolment;
import io.brooklet.coordinator.transaction.Enrolments;
import io.brooklet.coordinator.transaction.Participants;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.transaction.Markers;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The two ways between a transaction's coordinator and its partitions' leaders. */
public final class RoutedTransactions implements Participants {
    private static final Codec<ProducerEpoch> PRODUCER =
            Codec.of(Codec.LONG, ProducerEpoch::id, Codec.SHORT, ProducerEpoch::epoch, ProducerEpoch::new);
    private static final Call<Enrolment, List<ErrorCode>> ENROL = new Call<>(
            Subject.ENROL,
            Codec.of(
                    Codec.TEXT,
                    Enrolment::transactionalId,
                    PRODUCER,
                    Enrolment::producer,
                    Codec.PARTITION.list(),
                    Enrolment::partitions,
                    Codec.byName(Enrolment.Kind.class),
                    Enrolment::kind,
                    Enrolment::new),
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
    private static final Call<Marking, ErrorCode> MARK = new Call<>(
            Subject.WRITE_MARKER,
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
    private final Router.Route<Marking, ErrorCode> mark;

    private record Marking(TopicPartition partition, TransactionMarker marker, boolean raisesEpoch) {}

    public RoutedTransactions(Router router, Markers markers, Controller controller) {

        this.controller = controller;
        partitions = markers.partitions();
        mark = router.route(
                MARK,
                (caller, wanted) -> markers.write(wanted.partition, wanted.marker, wanted.raisesEpoch),
                MISPLACED::contains);
    }

    public static Enrolments enrolments(Router router, TransactionCoordinator coordinator) {
        Router.Route<Enrolment, List<ErrorCode>> enrol = router.route(
                ENROL,
                (caller, enrolment) -> coordinator.enrol(enrolment),
                errors -> errors.stream().anyMatch(MISPLACED::contains));
        return enrolment -> enrol.ask(
                coordinator.partitionOf(enrolment.transactionalId()),
                enrolment,
                Collections.nCopies(enrolment.partitions().size(), ErrorCode.COORDINATOR_NOT_AVAILABLE));
    }

    @Override
    public CompletableFuture<Result<Long>> newProducerId() {
        return controller.newProducerId();
    }

    /** A coordinator that has been deposed, and is not yet unloaded, must not sign with its successor's epoch. */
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
