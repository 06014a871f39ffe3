package io.brooklet.harness.finding;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows each batch that was not acknowledged, to see whether it is then stored twice, out of order or never. */
final class RetryDetector {
    private static final int MAX_WRITES = 500;
    private static final int MAX_CLIENTS = 1_000;

    /** The Java producer's default {@code delivery.timeout.ms}. */
    private static final long MAX_RETRY_MS = 120_000;

    /** Several times the longest default back-off. */
    private static final long USUAL_RETRY_MS = 5_000;

    private final FindingTally tally;
    private final Clock clock;
    private final Deque<Write> unacknowledged = new ArrayDeque<>();
    private final BoundedMap<String, LastConnection> lastConnections = new BoundedMap<>(MAX_CLIENTS);
    private long writes;

    /** The one on which a client last produced, and whether it was the broker that closed it. */
    private record LastConnection(ConnectionContext connection, boolean wasDropped) {}

    RetryDetector(FindingTally tally, Clock clock) {
        this.tally = tally;
        this.clock = clock;
    }

    boolean awaitsRetryIn(String topic) {
        return unacknowledged.stream()
                .anyMatch(write ->
                        write.mayBeRetried() && write.partition().topic().equals(topic));
    }

    Write onArrival(Request request, ProducedBatch batch) {
        forgetOld();
        var write = new Write(request, batch, writes++);
        for (Write earlier : unacknowledged) {
            if (earlier.mayBeRetried() && earlier.batch.topicId().equals(batch.topicId())) {
                Write.Retried retried = earlier.retriedBy(write.clientId, batch);
                if (retried != null) {
                    write.retried.add(retried);
                    write.order = Math.min(write.order, earlier.order);
                }
                earlier.wasSentAgain |= retried != null || !batch.isWhole();
            }
        }
        unacknowledged.add(write);
        lastConnections.put(write.clientId, new LastConnection(write.connection, false));
        return write;
    }

    /** A batch that could not be read may have been any retry of its client's. */
    void onUnreadableBatch(String clientId) {
        unacknowledged.forEach(write -> write.wasSentAgain |= write.clientId.equals(clientId));
    }

    void onStored(Write write, long offset) {
        write.offset = offset;
        compareWithCopy(write);
        for (Write.Retried retried : write.retried) {
            Write original = retried.original();
            if (original.copy == null || original.copy.offset() == original.offset) {
                original.copy = new Write.Copy(write.partition(), offset + retried.index(), retried.isCertain());
                compareWithCopy(original);
            }
        }
        for (Write earlier : unacknowledged) {
            checkMistakenForRetry(write, earlier);
            if (earlier.order < write.order
                    && earlier.clientId.equals(write.clientId)
                    && earlier.partition().equals(write.partition())) {
                earlier.wasFollowed = true;
                // Another connection may be another producer with the same client id.
                if (earlier.overtakenBy < 0 && earlier.copy == null && earlier.connection.equals(write.connection)) {
                    earlier.overtakenBy = offset;
                }
            }
        }
    }

    /** With no failure, it was acknowledged. */
    void onResponse(Write write, @Nullable String failure, boolean dropsConnection) {
        if (failure == null) {
            unacknowledged.remove(write);
            write.retried.forEach(retried -> unacknowledged.remove(retried.original()));
        } else {
            write.failure = failure;
            write.failedMs = clock.wallMs();
        }
        write.retried.clear();
        if (dropsConnection) {
            lastConnections.put(write.clientId, new LastConnection(write.connection, true));
        }
    }

    void onError(Write write, ErrorCode error) {
        write.isRefusedForGood = switch (error) {
            case MESSAGE_TOO_LARGE,
                    RECORD_LIST_TOO_LARGE,
                    INVALID_RECORD,
                    INVALID_TIMESTAMP,
                    INVALID_TOPIC_EXCEPTION,
                    INVALID_REQUIRED_ACKS,
                    UNSUPPORTED_COMPRESSION_TYPE,
                    TOPIC_AUTHORIZATION_FAILED,
                    CLUSTER_AUTHORIZATION_FAILED -> true;
            default -> false;
        };
        onResponse(write, error.name(), false);
    }

    void onBrokerStop() {
        lastConnections.clear();
    }

    /** The closes that would prove a write lost. A producer's may still be on its way when its test asks for the findings. */
    List<CompletableFuture<?>> awaitedCloses() {
        var closes = new ArrayList<CompletableFuture<?>>();
        for (Write write : unacknowledged) {
            LastConnection last = lastConnections.get(write.clientId);
            if (isMissing(write) && last != null && !last.wasDropped) {
                closes.add(last.connection.closed());
            }
        }
        return closes;
    }

    /** While a broker is down, a producer may be unable to retry. */
    void addLostWrites(FindingTally result, boolean allBrokersRun) {
        unacknowledged.stream()
                .filter(RetryDetector::isMissing)
                .forEach(write -> result.add(allBrokersRun && isProvenLost(write), lost(write)));
    }

    private static boolean isMissing(Write write) {
        return write.failure != null && write.offset < 0 && !write.wasSentAgain;
    }

    private boolean isProvenLost(Write write) {
        LastConnection last = lastConnections.get(write.clientId);
        if (write.isRefusedForGood) {
            return false;
        }
        boolean isClosed = last != null && last.connection.closed().isDone();
        return (last != null && isClosed && !last.wasDropped)
                || ((isClosed || write.wasFollowed) && clock.wallMs() - write.failedMs > USUAL_RETRY_MS);
    }

    private void forgetOld() {
        long nowMs = clock.wallMs();
        for (Write oldest = unacknowledged.peek(); oldest != null; oldest = unacknowledged.peek()) {
            boolean isExpired = oldest.failure != null && nowMs - oldest.failedMs > MAX_RETRY_MS;
            if (!isExpired && unacknowledged.size() < MAX_WRITES) {
                return;
            }
            if (isExpired && isMissing(oldest)) {
                tally.add(isProvenLost(oldest), lost(oldest));
            }
            unacknowledged.remove();
        }
    }

    /** kafkajs can reuse a sequence number when it retries sends that were made at the same time. */
    private void checkMistakenForRetry(Write write, Write earlier) {
        if (earlier.offset == write.offset
                && earlier.hasSequenceOf(write.batch)
                && earlier.batch.records().get(0).contents()
                        != write.batch.records().get(0).contents()) {
            String evidence = "A batch had the sequence number of another, at offset " + write.offset
                    + ", so it was acknowledged as a retry and not stored.";
            tally.add(
                    true,
                    Finding.of(FindingKind.LOST_WRITE, write.clientId, evidence)
                            .at(write.partition(), write.offset)
                            .withFix("With kafkajs's idempotent producer, await each send before the next."));
        }
    }

    private void compareWithCopy(Write original) {
        Write.Copy copy = original.copy;
        if (copy == null) {
            return;
        }
        boolean isSamePartition = copy.partition().equals(original.partition());
        String failure = requireNonNullElse(original.failure, "no response in time");
        if (original.offset >= 0 && !(isSamePartition && copy.offset() == original.offset)) {
            String evidence = "A record was stored at offset " + original.offset + ", but the producer got " + failure
                    + ". It was sent again, and stored at offset " + copy.offset()
                    + (isSamePartition ? "" : " of " + copy.partition()) + " too.";
            tally.add(
                    copy.isCertain(),
                    Finding.of(FindingKind.DUPLICATE_WRITE, original.clientId, evidence)
                            .at(original.partition(), original.offset, copy.offset()));
        } else if (original.offset < 0 && original.overtakenBy >= 0 && isSamePartition) {
            String evidence = "The producer got " + failure + " for a batch. Its retry was stored at offset "
                    + copy.offset() + ", after the later batch at offset " + original.overtakenBy + ".";
            tally.add(
                    copy.isCertain(),
                    Finding.of(FindingKind.REORDERED_WRITE, original.clientId, evidence)
                            .at(original.partition(), copy.offset(), original.overtakenBy));
        }
    }

    private static Finding lost(Write write) {
        return write.isRefusedForGood
                ? missing(write).withFix("Check the result of every send, and deal with this error.")
                : missing(write);
    }

    private static Finding missing(Write write) {
        String evidence = "The producer got " + write.failure + " for a batch of "
                + Phrases.count(write.batch.header().recordCount(), "record")
                + ", which was not stored, and has not sent it again.";
        return write.overtakenBy < 0
                ? Finding.of(FindingKind.LOST_WRITE, write.clientId, evidence).at(write.partition())
                : Finding.of(
                                FindingKind.LOST_WRITE,
                                write.clientId,
                                evidence + " Its next batch is at offset " + write.overtakenBy + ".")
                        .at(write.partition(), write.overtakenBy);
    }
}
