package io.brooklet.harness.chaos;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.finding.OffsetCommit;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.FetchRequest;
import io.brooklet.wire.api.InitProducerIdRequest;
import io.brooklet.wire.api.ListOffsetsRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.ProduceRequest;

/** Says which kinds of fault one request can meet: those that Kafka could have there, and that a correct application gets over. */
record PossibleFaults(Request request, Message body, Partitions partitions, Rebalances rebalances) {
    boolean includes(ChaosKind kind) {
        return switch (kind) {
            case LOST_REPLY -> survivesClose() && !(body instanceof ProduceRequest produce && produce.acks() == 0);
            case CLOSED_CONNECTION -> survivesClose();
            case RETRIABLE_ERROR -> isRetried() && !(body instanceof ProduceRequest produce && produce.acks() != -1);
            case LEADER_MOVE, COORDINATOR_MOVE ->
                isRetried() && !(body instanceof InitProducerIdRequest init && init.transactionalId() == null);
            case REBALANCE -> rebalances.groupOf(request, body) != null;
            case ABORTED_TRANSACTION ->
                ExtraBatches.of(request, body, partitions).canAbort();
            case OFFSET_GAP -> ExtraBatches.of(request, body, partitions).canLeaveGap();
            default -> true;
        };
    }

    /** Whether a fault that is due must be left out. That depends on timing, and so must not change the rest of the schedule. */
    boolean spares(ChaosKind kind) {
        return switch (kind) {
            case LOST_REPLY -> isDuringRebalance();
            case CLOSED_CONNECTION -> isDuringRebalance() || isLastCommit();
            case RETRIABLE_ERROR, COORDINATOR_MOVE -> isLastCommit();
            default -> false;
        };
    }

    static boolean isJavaClient(Request request) {
        return request.connection().trace().softwareName().equals("apache-kafka-java");
    }

    /** A transactional producer of librdkafka 2.16 can hang once it has lost its connection to the only broker. */
    private boolean survivesClose() {
        return isRetried()
                && (isJavaClient(request)
                        || !(body instanceof ProduceRequest produce && produce.transactionalId() != null));
    }

    /** librdkafka and kafkajs give the application the error of an offset lookup, an admin client's commit or a step of a transaction. */
    private boolean isRetried() {
        return isJavaClient(request)
                || switch (request.api()) {
                    case PRODUCE, FETCH, JOIN_GROUP, INIT_PRODUCER_ID -> true;
                    case OFFSET_COMMIT ->
                        !((OffsetCommitRequest) body).memberId().isEmpty();
                    default -> false;
                };
    }

    /** A Java consumer that has lost its only broker forgets the metadata, and Streams' assignor then takes its topics to be missing. */
    private boolean isDuringRebalance() {
        return (body instanceof FetchRequest || body instanceof ListOffsetsRequest)
                && rebalances.isUnderWayFor(request.clientId());
    }

    /** A consumer may rely on its next commit to make up for a failed one. In a test there may be none, and a wait would never end. */
    private boolean isLastCommit() {
        return body instanceof OffsetCommitRequest
                && requireNonNull(OffsetCommit.of(body, partitions)).leavesNothingToRead(partitions);
    }
}
