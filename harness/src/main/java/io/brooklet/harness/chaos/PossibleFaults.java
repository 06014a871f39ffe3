package io.brooklet.harness.chaos;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.finding.OffsetCommit;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.InitProducerIdRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.ProduceRequest;

/** Says which kinds of fault one request can meet: those that Kafka could have there, and that a correct application gets over. */
record PossibleFaults(Request request, Message body, Partitions partitions, Rebalances rebalances) {
    boolean includes(ChaosKind kind) {
        return switch (kind) {
            case LOST_REPLY -> survivesClose() && !(body instanceof ProduceRequest produce && produce.acks() == 0);
            case CLOSED_CONNECTION -> survivesClose() && !isLastCommit();
            case RETRIABLE_ERROR -> mayBeRefused() && !(body instanceof ProduceRequest produce && produce.acks() != -1);
            case LEADER_MOVE, COORDINATOR_MOVE ->
                mayBeRefused() && !(body instanceof InitProducerIdRequest init && init.transactionalId() == null);
            case REBALANCE -> rebalances.groupOf(request, body) != null;
            case ABORTED_TRANSACTION ->
                ExtraBatches.of(request, body, partitions).canAbort();
            case OFFSET_GAP -> ExtraBatches.of(request, body, partitions).canLeaveGap();
            default -> true;
        };
    }

    static boolean isJavaClient(Request request) {
        return request.connection().trace().softwareName().equals("apache-kafka-java");
    }

    private boolean mayBeRefused() {
        return isRetried() && !isLastCommit();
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

    /** A consumer may rely on its next commit to make up for a failed one. In a test there may be none, and a wait would never end. */
    private boolean isLastCommit() {
        return body instanceof OffsetCommitRequest
                && requireNonNull(OffsetCommit.of(body, partitions)).leavesNothingToRead(partitions);
    }
}
