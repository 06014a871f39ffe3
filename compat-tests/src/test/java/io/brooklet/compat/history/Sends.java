package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** One transaction's records, and the offsets that the broker acknowledged for them. */
final class Sends {
    /** A record that has no value yet. */
    record Draft(TopicPartition partition, long source) {}

    private final Producer<Long, Long> producer;
    private final Recorder recorder;
    private final List<Write> sent = new ArrayList<>();
    private final Map<Long, Long> offsets = new ConcurrentHashMap<>();
    private final Semaphore answers = new Semaphore(0);

    Sends(Producer<Long, Long> producer, Recorder recorder) {
        this.producer = producer;
        this.recorder = recorder;
    }

    void send(Draft draft) {
        long value = recorder.tick();
        TopicPartition partition = draft.partition();
        sent.add(new Write(partition, value, History.NONE, draft.source()));
        producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), value, value), (stored, error) -> {
            if (error == null && stored.hasOffset()) {
                offsets.put(value, stored.offset());
            }
            answers.release();
        });
    }

    /** Waits a moment for every record's answer. Unlike a flush, it may return with records still on their way. */
    void await() throws InterruptedException {
        if (answers.tryAcquire(sent.size(), WorkloadClients.CALL_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
            answers.release(sent.size());
        }
    }

    List<Write> writes() {
        return sent.stream()
                .map(write -> new Write(
                        write.partition(),
                        write.value(),
                        offsets.getOrDefault(write.value(), History.NONE),
                        write.source()))
                .toList();
    }
}
