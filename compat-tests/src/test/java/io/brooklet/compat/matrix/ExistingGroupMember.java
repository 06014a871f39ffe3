package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Waiting.eventually;

import io.brooklet.compat.fixture.Clients;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.common.TopicPartition;

/** A Java consumer that is in a classic group before the client on trial. It knows each client's default assignor, and never commits. */
public final class ExistingGroupMember implements AutoCloseable {
    /** Round robin, under the name that kafkajs gives it. */
    public static final class KafkaJsAssignor extends RoundRobinAssignor {
        @Override
        public String name() {
            return "RoundRobinAssigner";
        }
    }

    private final Set<Set<TopicPartition>> assignments = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> polling;
    private volatile boolean closing;

    ExistingGroupMember(Clients clients, String group, String topic) {
        var assignors = List.of(
                RangeAssignor.class, RoundRobinAssignor.class, CooperativeStickyAssignor.class, KafkaJsAssignor.class);
        KafkaConsumer<String, String> consumer =
                clients.consumer(Map.of("group.id", group, "partition.assignment.strategy", assignors));
        consumer.subscribe(List.of(topic), new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                assignments.add(consumer.assignment());
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
        });
        polling = CompletableFuture.runAsync(
                () -> {
                    while (!closing) {
                        consumer.poll(Duration.ofMillis(100));
                    }
                },
                task -> new Thread(task).start());
        eventually().until(() -> !assignments.isEmpty());
    }

    /** Each set of partitions that it has had. */
    Set<Set<TopicPartition>> assignments() {
        return Set.copyOf(assignments);
    }

    @Override
    public void close() {
        closing = true;
        polling.join();
    }
}
