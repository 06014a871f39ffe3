package io.brooklet.server.api.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.group.Committer;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.security.Access;
import io.brooklet.server.transaction.TransactionGate;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.brooklet.wire.api.OffsetCommitResponse;
import io.brooklet.wire.api.TxnOffsetCommitRequest;
import io.brooklet.wire.api.TxnOffsetCommitResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** TxnOffsetCommit, versions 0 to 6: an OffsetCommit that counts only if the producer's transaction commits. */
public record TxnOffsetCommitHandler(Partitions partitions, GroupCoordinator groups, TransactionGate gate)
        implements Handler<TxnOffsetCommitRequest> {
    private static final int FIRST_VERSION_THAT_KNOWS_ABORTABLE = 4;
    private static final int FIRST_VERSION_THAT_ADDS_THE_PARTITION = 5;
    private static final int FIRST_VERSION_THAT_KNOWS_EPOCHS = 6;

    @Override
    public ErrorCode authorize(Request request, TxnOffsetCommitRequest commit) {
        return Access.first(
                request.access().toTransactionalId(Operation.WRITE, commit.transactionalId()),
                request.access().toGroup(Operation.READ, commit.groupId()));
    }

    @Override
    public CompletableFuture<TxnOffsetCommitResponse> handle(Request request, TxnOffsetCommitRequest commit) {
        int version = request.version();
        OffsetCommitRequest offsets = asOffsetCommit(commit);

        var producer = new ProducerEpoch(commit.producerId(), commit.producerEpoch());
        return guard(commit, producer, offsets, version)
                .thenCompose(guard -> groups.commitOffsets(
                        offsets,
                        new Committer(version >= FIRST_VERSION_THAT_KNOWS_EPOCHS, producer, guard, request.access())))
                .thenApply(response -> respond(response, version));
    }

    /** What the group's shard asks just before it writes. A request that can write nothing begins no transaction. */
    private CompletableFuture<Supplier<ErrorCode>> guard(
            TxnOffsetCommitRequest commit, ProducerEpoch producer, OffsetCommitRequest offsets, int version) {
        if (commit.groupId().isEmpty()) {
            return completedFuture(() -> ErrorCode.INVALID_GROUP_ID);
        }
        if (offsets.topics().stream().noneMatch(this::namesAPartition)) {
            return completedFuture(() -> ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        }
        if (!(partitions.leader(groups.partitionOf(commit.groupId())) instanceof Result.Ok<Partition> open)) {
            return completedFuture(() -> ErrorCode.NOT_COORDINATOR);
        }
        Partition partition = open.value();
        return gate.permit(
                        commit.transactionalId(),
                        producer,
                        List.of(partition),
                        version >= FIRST_VERSION_THAT_ADDS_THE_PARTITION)
                .thenApply(permits -> () -> permits.get(0)
                        .fold(
                                permit -> Failure.codeOf(permit.refusalAt(partition.producer(producer.id()))),
                                Failure::code));
    }

    private boolean namesAPartition(OffsetCommitRequestTopic named) {
        Topic topic = partitions.topic(named.topicId(), named.name());
        return topic != null && named.partitions().stream().anyMatch(each -> topic.hasPartition(each.partitionIndex()));
    }

    private static OffsetCommitRequest asOffsetCommit(TxnOffsetCommitRequest commit) {
        return OffsetCommitRequest.DEFAULT
                .withGroupId(commit.groupId())
                .withGenerationIdOrMemberEpoch(commit.generationIdOrMemberEpoch())
                .withMemberId(commit.memberId())
                .withGroupInstanceId(commit.groupInstanceId())
                .withTopics(commit.topics().stream()
                        .map(topic -> new OffsetCommitRequestTopic(
                                topic.name(),
                                topic.topicId(),
                                topic.partitions().stream()
                                        .map(TxnOffsetCommitHandler::asOffsetCommit)
                                        .toList()))
                        .toList());
    }

    private static OffsetCommitRequestPartition asOffsetCommit(
            TxnOffsetCommitRequest.TxnOffsetCommitRequestPartition partition) {
        return OffsetCommitRequestPartition.DEFAULT
                .withPartitionIndex(partition.partitionIndex())
                .withCommittedOffset(partition.committedOffset())
                .withCommittedLeaderEpoch(partition.committedLeaderEpoch())
                .withCommittedMetadata(partition.committedMetadata());
    }

    private static TxnOffsetCommitResponse respond(OffsetCommitResponse response, int version) {
        return TxnOffsetCommitResponse.DEFAULT.withTopics(response.topics().stream()
                .map(topic -> new TxnOffsetCommitResponse.TxnOffsetCommitResponseTopic(
                        topic.name(),
                        topic.topicId(),
                        topic.partitions().stream()
                                .map(each -> new TxnOffsetCommitResponse.TxnOffsetCommitResponsePartition(
                                        each.partitionIndex(), forClient(each.errorCode(), version)))
                                .toList()))
                .toList());
    }

    /** Every producer tries again after COORDINATOR_LOAD_IN_PROGRESS here, and most give up on CONCURRENT_TRANSACTIONS. */
    private static ErrorCode forClient(ErrorCode error, int version) {
        if (error == ErrorCode.TRANSACTION_ABORTABLE && version < FIRST_VERSION_THAT_KNOWS_ABORTABLE) {
            return ErrorCode.INVALID_TXN_STATE;
        }
        return error == ErrorCode.CONCURRENT_TRANSACTIONS ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS : error;
    }
}
