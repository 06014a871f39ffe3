package io.brooklet.harness.finding;

import io.brooklet.broker.request.ConnectionContext;
import io.brooklet.broker.request.Request;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt to store a batch, from its arrival until the producer has been told that it, or a retry of it, was stored. */
final class Write {
    final String clientId;
    final ConnectionContext connection;
    final ProducedBatch batch;

    /** The earlier attempts whose first record this one has. */
    final List<Retried> retried = new ArrayList<>();

    /** Its place among all writes, or that of the earliest attempt that it retries. */
    long order;

    long offset = -1;

    /** What the producer got in place of an acknowledgement. It completes "The producer got ...". */
    @Nullable
    String failure;

    /** Whether no retry could succeed, so that the application has been told, and may have dealt with it. */
    boolean isRefusedForGood;

    long failedMs;
    boolean wasSentAgain;

    /** The offset of a later batch of its connection that was stored while this one was not. */
    long overtakenBy = -1;

    /** Whether its producer has since had another batch stored in the partition. */
    boolean wasFollowed;

    @Nullable
    Copy copy;

    /**
     * An earlier attempt's first record, in a later batch.
     *
     * @param isCertain whether the client and the timestamp match too. Otherwise it may be a new record with the same contents
     */
    record Retried(Write original, int index, boolean isCertain) {}

    /** Where a retry stored this attempt's first record. */
    record Copy(TopicPartition partition, long offset, boolean isCertain) {}

    Write(Request request, ProducedBatch batch, long order) {
        clientId = request.clientId();
        connection = request.connection();
        this.batch = batch.withFirstRecordOnly();
        this.order = order;
    }

    TopicPartition partition() {
        return batch.partition();
    }

    /** A producer that has given up waiting has closed the connection. */
    boolean mayBeRetried() {
        return failure != null || connection.closed().isDone();
    }

    /** Whether an idempotent producer gave both batches the same sequence number, so that the broker takes one for the other's retry. */
    boolean hasSequenceOf(ProducedBatch other) {
        return hasProducerOf(other)
                && batch.header().baseSequence() == other.header().baseSequence()
                && partition().equals(other.partition());
    }

    /** Null unless the later batch has this one's first record. Some clients put a retry in a batch with other records. */
    @Nullable
    Retried retriedBy(String laterClientId, ProducedBatch later) {
        ProducedBatch.Digest first = batch.records().get(0);
        int exact = later.records().indexOf(first);
        if (exact >= 0) {
            return new Retried(
                    this, exact, clientId.equals(laterClientId) && (!hasProducerOf(later) || hasSequenceOf(later)));
        }
        for (int index = 0; index < later.records().size(); index++) {
            if (later.records().get(index).contents() == first.contents()) {
                return new Retried(this, index, false);
            }
        }
        return null;
    }

    private boolean hasProducerOf(ProducedBatch other) {
        RecordBatch own = batch.header();
        return own.hasProducer()
                && own.producerId() == other.header().producerId()
                && own.producerEpoch() == other.header().producerEpoch();
    }
}
