package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static io.brooklet.compat.fixture.Waiting.eventually;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** A producer without transactions, which sends the numbers from 0 on, with several batches in flight, and retries for ever. */
final class IdempotentWriter implements AutoCloseable {
    private static final int RECORDS_PER_FLUSH = 20;

    private final WorkloadClients clients;
    private final TopicPartition partition;
    private final KafkaProducer<Long, Long> producer;
    private final CompletableFuture<Long> sent = new CompletableFuture<>();

    private volatile boolean isStopped;

    IdempotentWriter(WorkloadClients clients) {
        this.clients = clients;
        partition = clients.plainPartition();
        producer = clients.idempotentProducer("idempotent");
        sent.completeAsync(this::run, task -> new Thread(task, "idempotent").start());
    }

    /** Stops, and returns how many records were acknowledged. It throws if a send failed. */
    long finish() throws Exception {
        isStopped = true;
        return sent.get(DEFAULT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }

    /** The values that the partition has now. */
    List<Long> stored() {
        var values = new ArrayList<Long>();
        try (var consumer = clients.consumer("idempotent-reader", Map.of())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            long endOffset = consumer.endOffsets(List.of(partition)).get(partition);
            eventually().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return consumer.position(partition) >= endOffset;
            });
        }
        return values;
    }

    @Override
    public void close() {
        isStopped = true;
        producer.close(Duration.ZERO);
    }

    private long run() {
        long next = 0;
        while (!isStopped) {
            var sends = new ArrayList<Future<RecordMetadata>>();
            while (sends.size() < RECORDS_PER_FLUSH) {
                sends.add(producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), next, next++)));
            }
            try {
                for (Future<RecordMetadata> send : sends) {
                    send.get();
                }
            } catch (InterruptedException | ExecutionException e) {
                throw new CompletionException(e);
            }
        }
        return next;
    }
}
