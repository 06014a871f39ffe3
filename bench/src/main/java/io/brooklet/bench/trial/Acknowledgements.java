package io.brooklet.bench.trial;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Sends records and counts their acknowledgements, without keeping a future for each. */
public final class Acknowledgements implements Callback {
    private final AtomicLong count = new AtomicLong();
    private volatile @Nullable Exception failure;

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome comes to onCompletion.
    public void send(KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record) {
        throwIfFailed();
        producer.send(record, this);
    }

    @Override
    public void onCompletion(@Nullable RecordMetadata metadata, @Nullable Exception exception) {
        if (exception == null) {
            count.incrementAndGet();
        } else {
            failure = exception;
        }
    }

    /** Call this after a flush. */
    public void require(long records) {
        throwIfFailed();
        Counts.require("records acknowledged", records, count.get());
    }

    private void throwIfFailed() {
        if (failure != null) {
            throw new IllegalStateException("A record was not acknowledged.", failure);
        }
    }
}
