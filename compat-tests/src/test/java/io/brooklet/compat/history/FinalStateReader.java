package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.history.History.Log;
import io.brooklet.compat.history.History.Read;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.core.ConditionTimeoutException;

/** The end of a run, with new clients. The admin client's default limit of a minute bounds each of its calls. */
final class FinalStateReader implements AutoCloseable {
    static final String CLIENT = "settlement";

    private final WorkloadClients clients;
    private final Recorder recorder;
    private final Admin admin;
    private final Consumer<Long, Long> consumer;

    FinalStateReader(WorkloadClients clients, Recorder recorder) {
        this.clients = clients;
        this.recorder = recorder;
        this.admin = clients.admin(CLIENT);
        this.consumer = clients.consumer(CLIENT, Map.of("max.poll.records", 100_000, "fetch.max.wait.ms", 1));
    }

    void fence(List<String> transactionalIds) throws ExecutionException, InterruptedException {
        admin.fenceProducers(transactionalIds).all().get();
    }

    List<Log> logs(Duration timeToSettle) throws ExecutionException, InterruptedException {
        try {
            eventually().atMost(timeToSettle).until(this::isStable);
        } catch (ConditionTimeoutException stuck) {
            // The checker reports it, together with whatever else is wrong.
            recorder.counts.add("unsettled");
        }
        var ends = ends(IsolationLevel.READ_UNCOMMITTED);
        var stable = ends(IsolationLevel.READ_COMMITTED);
        return clients.partitions().stream()
                .map(partition -> new Log(
                        partition, read(partition, stable.get(partition)), stable.get(partition), ends.get(partition)))
                .toList();
    }

    private boolean isStable() throws ExecutionException, InterruptedException {
        return ends(IsolationLevel.READ_COMMITTED).equals(ends(IsolationLevel.READ_UNCOMMITTED));
    }

    private Map<TopicPartition, Long> ends(IsolationLevel level) throws ExecutionException, InterruptedException {
        var latest = clients.partitions().stream().collect(toMap(partition -> partition, any -> OffsetSpec.latest()));
        return admin.listOffsets(latest, new ListOffsetsOptions(level)).all().get().entrySet().stream()
                .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
    }

    private List<Read> read(TopicPartition partition, long end) {
        consumer.assign(List.of(partition));
        consumer.seek(partition, 0);
        List<Read> reads = new ArrayList<>();
        eventually().pollInterval(Duration.ofMillis(1)).untilAsserted(() -> {
            consumer.poll(Duration.ofMillis(20)).forEach(record -> reads.add(recorder.read(record)));
            assertThat(consumer.position(partition))
                    .as("the last reader's position in %s", partition)
                    .isGreaterThanOrEqualTo(end);
        });
        return reads;
    }

    Map<TopicPartition, Long> groupOffsets() throws ExecutionException, InterruptedException {
        return admin
                .listConsumerGroupOffsets(clients.group(), new ListConsumerGroupOffsetsOptions().requireStable(true))
                .partitionsToOffsetAndMetadata()
                .get()
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        admin.close(Duration.ZERO);
    }
}
