package io.brooklet.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.bench.trial.Acknowledgements;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Requests;
import io.brooklet.bench.trial.SendSchedule;
import io.brooklet.bench.trial.WorkerThreads;
import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.ListOffsetsRequest;

/** Clients that keep retention, compaction, transactions and groups at work, while topics and connections come and go. */
final class MixedLoad implements AutoCloseable {
    private static final String EVENTS = "events";
    private static final String STATE = "state";
    private static final String ORDERS = "orders";
    private static final String SEGMENT_BYTES = Integer.toString(4 << 20);
    private static final int STEPS_PER_SECOND = 50;
    private static final int KEYS = 20_000;

    private final ClientFactory clients;
    private final List<Runnable> closers = new ArrayList<>();
    private final Map<String, AtomicLong> recordsRead = new HashMap<>();
    private long eventsStart;
    private long stateEnd;

    MixedLoad(ClientFactory clients) {
        this.clients = clients;
    }

    List<WorkerThreads.Step> steps() throws Exception {
        var bounded = Map.of("segment.bytes", SEGMENT_BYTES, "retention.bytes", Integer.toString(32 << 20));
        clients.createTopic(EVENTS, 6, bounded);
        clients.createTopic(ORDERS, 2, bounded);
        clients.createTopic(STATE, 2, Map.of("segment.bytes", SEGMENT_BYTES, "cleanup.policy", "compact"));
        return List.of(
                writer(EVENTS, "none", 1000),
                writer(STATE, "lz4", 100),
                transactions(),
                reader("classic"),
                reader("consumer"),
                shortLivedClient());
    }

    /** Throws unless each group has read since the last call. Over a long period, retention and compaction must have worked too. */
    void requireProgress(boolean longPeriod) throws Exception {
        recordsRead.forEach((group, count) -> {
            if (count.getAndSet(0) == 0) {
                throw new IllegalStateException("The " + group + " group read nothing.");
            }
        });
        if (!longPeriod) {
            return;
        }
        try (WireClient wire = clients.broker().connect()) {
            var state = new TopicPartition(STATE, 0);
            long start = Requests.offsetAt(wire, new TopicPartition(EVENTS, 0), ListOffsetsRequest.EARLIEST_TIMESTAMP);
            if (stateEnd > 0 && (start <= eventsStart || Requests.holds(wire, state, stateEnd / 2))) {
                throw new IllegalStateException("Retention or compaction removed nothing.");
            }
            eventsStart = start;
            stateEnd = Requests.offsetAt(wire, state, ListOffsetsRequest.LATEST_TIMESTAMP);
        }
    }

    private WorkerThreads.Step writer(String topic, String codec, int valueBytes) {
        var producer = clients.producer(Map.of("compression.type", codec));
        closers.add(producer::close);
        var schedule = new SendSchedule(STEPS_PER_SECOND);
        var random = new Random(1);
        var sent = new AtomicLong();
        var acknowledgements = new Acknowledgements();
        int records = 40;
        return () -> {
            schedule.awaitTurn();
            for (int i = 0; i < records; i++) {
                byte[] value = new byte[valueBytes];
                random.nextBytes(value);
                acknowledgements.send(
                        producer,
                        new ProducerRecord<>(
                                topic, Integer.toString(random.nextInt(KEYS)).getBytes(UTF_8), value));
            }
            producer.flush();
            acknowledgements.require(sent.addAndGet(records));
            return records;
        };
    }

    /** One in ten is aborted. */
    private WorkerThreads.Step transactions() {
        var producer = clients.producer(Map.of("transactional.id", "soak", "linger.ms", 0));
        closers.add(producer::close);
        producer.initTransactions();
        var schedule = new SendSchedule(STEPS_PER_SECOND);
        var count = new AtomicLong();
        return () -> {
            schedule.awaitTurn();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(ORDERS, new byte[1000])).get();
            if (count.incrementAndGet() % 10 == 0) {
                producer.abortTransaction();
            } else {
                producer.commitTransaction();
            }
            return 1;
        };
    }

    private WorkerThreads.Step reader(String protocol) {
        var consumer = clients.consumer(
                Map.of("group.id", protocol, "group.protocol", protocol, "isolation.level", "read_committed"));
        closers.add(consumer::close);
        consumer.subscribe(List.of(EVENTS, STATE, ORDERS));
        AtomicLong count = recordsRead.computeIfAbsent(protocol, group -> new AtomicLong());
        var schedule = new SendSchedule(STEPS_PER_SECOND);
        return () -> {
            schedule.awaitTurn();
            int records = consumer.poll(Duration.ofMillis(100)).count();
            consumer.commitSync();
            count.addAndGet(records);
            return records;
        };
    }

    /** A whole integration test each second, which removes its topic and group. */
    private WorkerThreads.Step shortLivedClient() {
        var schedule = new SendSchedule(1);
        var count = new AtomicLong();
        return () -> {
            schedule.awaitTurn();
            String name = "visit-" + count.incrementAndGet();
            clients.runOneTest(name);
            try (Admin admin = clients.admin()) {
                admin.deleteConsumerGroups(List.of(name)).all().get();
                admin.deleteTopics(List.of(name)).all().get();
            }
            return 2;
        };
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
