package io.brooklet.testkit;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.WakeupException;

/** An application's consumer loop. It outlives a lost membership, and nothing else. */
final class Listener implements AutoCloseable {
    private final List<String> values = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final KafkaConsumer<String, String> consumer;

    Listener(KafkaConsumer<String, String> consumer, String topic) {
        this.consumer = consumer;
        consumer.subscribe(List.of(topic));
        new Thread(this::run, "listener").start();
    }

    /** Throws whatever has killed the loop. */
    List<String> values() {
        ended.getNow(null);
        return List.copyOf(values);
    }

    @Override
    public void close() {
        consumer.wakeup();
        ended.join();
    }

    private void run() {
        RuntimeException failure = null;
        try {
            while (true) {
                pollAndCommit();
            }
        } catch (RuntimeException e) {
            failure = e instanceof WakeupException ? null : e;
        }
        consumer.close(CloseOptions.timeout(Duration.ofMillis(200)));
        if (failure == null) {
            ended.complete(null);
        } else {
            ended.completeExceptionally(failure);
        }
    }

    private void pollAndCommit() {
        var records = consumer.poll(Duration.ofMillis(50));
        records.forEach(record -> values.add(record.value()));
        try {
            if (!records.isEmpty()) {
                consumer.commitSync();
            }
        } catch (CommitFailedException | RebalanceInProgressException e) {
            values.add("(commit failed)");
        }
    }
}
