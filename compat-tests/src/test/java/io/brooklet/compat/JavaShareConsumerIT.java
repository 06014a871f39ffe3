package io.brooklet.compat;

import static io.brooklet.compat.fixture.DeadLetter.COPY_RECORD;
import static io.brooklet.compat.fixture.DeadLetter.OPT_IN;
import static io.brooklet.compat.fixture.DeadLetter.TOPIC_NAME;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.RawShareGroup.ASSIGN_AT_ONCE;
import static io.brooklet.compat.fixture.RawShareGroup.FROM_EARLIEST;
import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.DeadLetter;
import io.brooklet.compat.fixture.NumberedRecords;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The Java client's {@code KafkaShareConsumer}. */
@SpreadLeaders
class JavaShareConsumerIT extends ShareScenario {
    private static final Map<String, Object> EXPLICIT = Map.of("share.acknowledgement.mode", "explicit");

    private final List<KafkaShareConsumer<String, String>> consumers = new ArrayList<>();

    @BeforeEach
    void configureGroup() {
        group.configure(FROM_EARLIEST, ASSIGN_AT_ONCE, set("share.heartbeat.interval.ms", "50"));
    }

    @AfterEach
    void closeConsumers() {
        consumers.forEach(KafkaShareConsumer::close);
        consumers.clear();
    }

    @Test
    void inImplicitModeTheNextPollAcceptsWhatTheLastOneReturned() {
        var log = NumberedRecords.append(newPartition(), 3);
        var consumer = subscribe(log, Map.of());

        assertThat(next(consumer)).extracting(ConsumerRecord::value).containsExactly("v0", "v1", "v2");
        // The acknowledgements go with the next fetch, which only a poll that finds no records is sure to send.
        eventually().until(() -> {
            assertThat(consumer.poll(Duration.ofMillis(20))).isEmpty();
            return group.offsets(log).lag() == 0;
        });
        NumberedRecords.append(log, 1);
        assertThat(next(consumer)).extracting(ConsumerRecord::value).containsExactly("v3");

        group.awaitLag(log, 1);
        commit(consumer);
        group.awaitLag(log, 0);
    }

    @Test
    void inExplicitModeAReleasedRecordReturnsAndARejectedOneIsDeadLettered() {
        String name = unique("dlq.topic");
        group.settings().change(set(TOPIC_NAME, name), set(COPY_RECORD, "true"));
        var letters = new RawPartition(wire, topics.create(name, 1, Map.of(OPT_IN, "true")), 0);
        var log = sharedLog(3);
        var consumer = subscribe(log, EXPLICIT);
        var records = next(consumer);

        consumer.acknowledge(records.get(0), AcknowledgeType.ACCEPT);
        consumer.acknowledge(records.get(1), AcknowledgeType.RELEASE);
        consumer.acknowledge(records.get(2), AcknowledgeType.REJECT);
        commit(consumer);

        assertThat(next(consumer))
                .extracting(
                        ConsumerRecord::value, record -> record.deliveryCount().orElseThrow())
                .containsExactly(tuple("v1", (short) 2));
        assertThat(DeadLetter.await(letters, 1)).extracting(DeadLetter::value).containsExactly("v2");
    }

    @Test
    void aRenewedRecordIsPolledAgainAsTheSameDelivery() {
        var log = sharedLog(1);
        var consumer = subscribe(log, EXPLICIT);

        consumer.acknowledge(next(consumer).get(0), AcknowledgeType.RENEW);
        commit(consumer);

        var again = next(consumer).get(0);
        assertThat(again.deliveryCount()).contains((short) 1);
        assertThat(consumer.acquisitionLockTimeoutMs()).contains(30_000);
        consumer.acknowledge(again);
        commit(consumer);
        group.awaitLag(log, 0);
    }

    @Test
    void aConsumerThatClosesLeavesAndHandsOverWhatItDidNotAcknowledge() {
        var log = sharedLog(3);
        var first = subscribe(log, EXPLICIT);
        first.acknowledge(next(first).get(0));

        first.close();

        eventually().untilAsserted(() -> assertThat(group.describe().members()).isEmpty());
        assertThat(newSession(log).gather(2)).isEqualTo("1-2x2");
    }

    @Test
    void readCommittedReturnsNeitherAbortedRecordsNorMarkersAndLeavesNoLag() {
        group.settings().change(set("share.isolation.level", "read_committed"));
        var log = newPartition();
        newTransactor(TransactionProtocol.V2)
                .write(log, "aborted")
                .abort()
                .write(log, "committed")
                .commit();
        var consumer = subscribe(log, Map.of());

        assertThat(next(consumer)).extracting(ConsumerRecord::value).containsExactly("committed");
        commit(consumer);

        group.awaitLag(log, 0);
    }

    @Test
    void threeConsumersShareOnePartitionAndEachRecordIsAcceptedOnce() {
        var log = sharedLog(30, 30, 30, 30, 30, 30, 30, 30);
        Map<String, Object> settings = new HashMap<>(EXPLICIT);
        settings.putAll(Map.of("share.acquire.mode", "record_limit", "max.poll.records", 20));
        List<Long> accepted = new ArrayList<>();
        // All three hold records at the same time before any is acknowledged.
        var held =
                Stream.generate(() -> next(subscribe(log, settings))).limit(3).toList();
        for (int index = 0; index < held.size(); index++) {
            accepted.addAll(process(consumers.get(index), held.get(index)));
        }

        eventually().until(() -> {
            for (var consumer : consumers) {
                var records = consumer.poll(Duration.ofMillis(10));
                if (!records.isEmpty()) {
                    accepted.addAll(process(consumer, records));
                }
            }
            return accepted.size() >= 240;
        });

        assertThat(accepted)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 240).boxed().toList());
        group.awaitLag(log, 0);
    }

    /** Releases every seventh record the first time, and returns the offsets that the broker took as accepted. */
    private static List<Long> process(
            KafkaShareConsumer<String, String> consumer, Iterable<ConsumerRecord<String, String>> records) {
        List<Long> accepted = new ArrayList<>();
        for (var record : records) {
            assertThat(record.value()).isEqualTo("v" + record.offset());
            if (record.offset() % 7 == 0 && record.deliveryCount().orElseThrow() == 1) {
                consumer.acknowledge(record, AcknowledgeType.RELEASE);
            } else {
                consumer.acknowledge(record, AcknowledgeType.ACCEPT);
                accepted.add(record.offset());
            }
        }
        commit(consumer);
        return accepted;
    }

    private KafkaShareConsumer<String, String> subscribe(RawPartition log, Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        // Short waits, because a commit queues behind a fetch, and a consumer backs off before it has metadata.
        all.putAll(Map.of(
                "bootstrap.servers",
                broker.address(),
                "group.id",
                group.id(),
                "fetch.max.wait.ms",
                20,
                "retry.backoff.ms",
                10));
        var consumer = new KafkaShareConsumer<>(all, new StringDeserializer(), new StringDeserializer());
        consumers.add(consumer);
        consumer.subscribe(List.of(log.topic().name()));
        return consumer;
    }

    /** The next poll that has records. */
    private static List<ConsumerRecord<String, String>> next(KafkaShareConsumer<String, String> consumer) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        eventually().alias("records to poll").until(() -> {
            consumer.poll(Duration.ofMillis(20)).forEach(records::add);
            return !records.isEmpty();
        });
        return records;
    }

    private static void commit(KafkaShareConsumer<String, String> consumer) {
        assertThat(consumer.commitSync(DEFAULT_TIMEOUT).values())
                .isNotEmpty()
                .allSatisfy(error -> assertThat(error).isEmpty());
    }
}
