package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosTest extends BrokerCase {
    private static final List<String> FIFTY =
            IntStream.range(0, 50).mapToObj(i -> "order " + i).toList();

    @Test
    void aSeedGivesTheSameFaultsAgainWhateverTheClientsId() {
        kafka.startChaos(7);
        List<String> first = faultsOfFiftySends("producer-1");
        kafka.reset();

        assertThat(faultsOfFiftySends("producer-2")).hasSizeGreaterThan(2).isEqualTo(first);
        kafka.startChaos(8);
        assertThat(faultsOfFiftySends("producer-1")).isNotEqualTo(first);
        kafka.stopChaos();
        assertThat(faultsOfFiftySends("producer-1")).isEmpty();
        assertThat(kafka.chaosSeed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 classic", "3 consumer"})
    void aCorrectApplicationPassesUnderHeavyChaos(String brokersAndProtocol) {
        String[] words = brokersAndProtocol.split(" ");
        start(Brooklet.builder().brokers(Integer.parseInt(words[0])), "");
        var consumer = consumer(
                "group.id=billing",
                "group.protocol=" + words[1],
                "enable.auto.commit=true",
                "auto.commit.interval.ms=20");
        consumer.subscribe(List.of("orders"));
        var producer = producer();
        var read = new LinkedHashSet<String>();

        for (String value : FIFTY) {
            send(producer, "orders", value);
            consumer.poll(Duration.ofMillis(5)).forEach(record -> read.add(record.value()));
        }
        eventually().until(() -> {
            read.addAll(poll(consumer::poll, 0));
            return read.size() == FIFTY.size();
        });

        assertThat(values("orders")).isEqualTo(FIFTY);
        assertThat(read).containsExactlyElementsOf(FIFTY);
        assertThat(faults()).hasSizeGreaterThan(10);
        kafka.assertNoFindings();
    }

    @Test
    void aLeaderReallyMovesBetweenSimulatedBrokers() {
        start(Brooklet.builder().brokers(3), "leader-move");
        var leaders = new HashSet<Integer>();
        var producer = producer();

        for (String value : FIFTY.subList(0, 8)) {
            leaders.add(kafka.brokers().leaderOf("orders", 0));
            send(producer, "orders", value);
        }

        assertThat(leaders).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer", "regex"})
    void aRebalanceRevokesPartitionsAndGivesThemBack(String protocol) {
        start(Brooklet.builder(), "rebalance");
        kafka.createTopic("payments", 4);
        var revocations = new AtomicInteger();
        var consumer = consumer("group.id=billing", "group.protocol=" + protocol.replace("regex", "consumer"));
        var listener = new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                revocations.incrementAndGet();
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
        };
        if (protocol.equals("regex")) {
            consumer.subscribe(new SubscriptionPattern("pay.*"), listener);
        } else {
            consumer.subscribe(List.of("payments"), listener);
        }

        eventually().until(() -> {
            write("payments", "tea");
            consumer.poll(BRIEFLY);
            return revocations.get() > 0;
        });
        kafka.stopChaos();

        eventually()
                .until(() -> consumer.poll(BRIEFLY).isEmpty()
                        && consumer.assignment().size() == 4);
    }

    @Test
    void aWaitForCommitsEndsThoughItsThreadDoesNotPollDuringARebalance() {
        start(Brooklet.builder(), "rebalance");
        var consumer = consumer("group.id=billing", "heartbeat.interval.ms=10000");
        consumer.subscribe(List.of("orders"));
        while (faults().isEmpty()) {
            write("orders", "tea");
            poll(consumer::poll, 1);
            consumer.commitSync();
        }
        assertThat(kafka.report()).contains("PreparingRebalance");

        kafka.awaitCommitted("billing", Duration.ZERO);
    }

    @ParameterizedTest
    @CsvSource({"classic, rebalance", "consumer, rebalance", "classic, lost-reply"})
    void aWaitForTheAssignmentEndsThoughItsThreadDoesNotPollAfterAFault(String protocol, String kind) {
        start(Brooklet.builder(), kind);
        kafka.createTopic("payments", 4);
        var consumer = consumer("group.id=billing", "group.protocol=" + protocol);
        consumer.subscribe(List.of("payments"));
        eventually().until(() -> {
            write("payments", "tea");
            consumer.poll(Duration.ofMillis(1));
            return faults().stream().anyMatch(fault -> fault.contains(" at Fetch "));
        });

        kafka.awaitAssigned("billing", 1, Duration.ZERO);

        assertThatThrownBy(() -> kafka.awaitAssigned("billing", 2, Duration.ZERO))
                .hasMessageContaining("1 member");
        consumer.close();
        assertThatThrownBy(() -> kafka.awaitAssigned("billing", 1, Duration.ZERO))
                .hasMessageContaining("no members");
    }

    @Test
    void aGroupThatChaosHitMustFetchAgainAfterAReset() {
        start(Brooklet.builder(), "slow-reply");
        var consumer = consumer("group.id=billing", "group.protocol=consumer");
        consumer.subscribe(List.of("orders"));
        eventually().until(() -> {
            write("orders", "tea");
            consumer.poll(Duration.ofMillis(1));
            return faults().stream().anyMatch(fault -> fault.contains(" at Fetch "));
        });
        kafka.stopChaos();

        kafka.reset();

        eventually()
                .untilAsserted(() -> assertThatThrownBy(() -> kafka.awaitAssigned("billing", 1, Duration.ZERO))
                        .hasMessageContaining("has not fetched"));
    }

    @Test
    void aCommitThatLeavesNothingToReadIsAlwaysStored() {
        start(Brooklet.builder(), "closed-connection,retriable-error,coordinator-move");
        var consumer = consumer("group.id=billing", "retry.backoff.ms=1");
        var partition = new TopicPartition("orders", 0);
        consumer.assign(List.of(partition));
        write("orders", "tea", "cake");
        Runnable commitLast = () -> consumer.commitSync(Map.of(partition, new OffsetAndMetadata(2)));

        IntStream.range(0, 8).forEach(i -> commitLast.run());
        assertThat(faults()).isEmpty();

        write("orders", "scone");
        IntStream.range(0, 8).forEach(i -> commitLast.run());
        assertThat(faults()).anyMatch(fault -> fault.contains("OffsetCommit"));
    }

    @Test
    void abortedRecordsAndGapsAppearOnlyWhereTheTopicsUseAllowsThem() {
        start(Brooklet.builder(), "aborted-transaction,offset-gap");
        kafka.createTopic("prices", 1, COMPACTED);
        kafka.createTopic("invoices", 1);
        List<String> values = FIFTY.subList(0, 25);
        for (String topic : List.of("orders", "prices")) {
            var producer = producer();
            values.forEach(value -> send(producer, new ProducerRecord<>(topic, value, value)));
        }
        var transactional = openTransaction("billing", "invoices", "first");
        values.forEach(value -> send(transactional, "invoices", value));
        transactional.commitTransaction();

        assertThat(kafka.read("orders")).last().extracting(KafkaRecord::offset).isEqualTo(24L);
        assertThat(kafka.read("prices").get(24).offset()).isGreaterThan(24);
        assertThat(values("invoices")).hasSize(26);
        var careless = consumer();
        careless.assign(List.of(new TopicPartition("prices", 0), new TopicPartition("invoices", 0)));
        poll(careless::poll, 52);
        eventually()
                .untilAsserted(() -> assertThat(kafka.findings())
                        .extracting(Finding::kind, Finding::topic)
                        .containsExactly(tuple("aborted-read", "invoices")));
    }

    @Test
    void aKillBetweenACommitAndItsProcessingLosesRecordsAndOneBeforeTheCommitDoesNot() {
        start(Brooklet.builder(), "consumer-kill");
        for (int seed = 0; seed < 2; seed++) {
            kafka.reset();
            kafka.startChaos(seed);
            openTransaction("shop", "orders", "tea").commitTransaction();
            var processed = new CopyOnWriteArrayList<String>();
            try (var billing = kafka.runConsumer("billing", () -> commitThenProcess(processed))) {
                eventually().until(() -> billing.kills() == 1);
                write("orders", "cake");
                eventually().until(() -> processed.contains("cake"));
            }
            assertThat(kafka.report()).contains("classic, Empty");
            assertThat(processed).isEqualTo(seed == 1 ? List.of("cake") : List.of("tea", "cake"));
        }
    }

    @Test
    void withoutChaosAConsumerIsNotKilledAndItsFailureFailsTheTest() {
        var billing = kafka.runConsumer("billing", () -> {
            throw new IllegalStateException("no database");
        });
        eventually()
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("brooklet-consumer-billing")));

        assertThatThrownBy(billing::close).isInstanceOf(AssertionError.class).hasRootCauseMessage("no database");
        assertThat(billing.kills()).isZero();
    }

    @Test
    void whatChaosCannotDoIsRefused() {
        assertThatThrownBy(() -> Brooklet.builder()
                        .chaos(1)
                        .setting("brooklet.chaos.kinds", "lost-replies")
                        .start())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("lost-reply");
        assertThatThrownBy(() -> Brooklet.builder().chaos(1).startCluster(3))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("single broker");
        assertThatThrownBy(() -> kafka.startChaos(-1)).isInstanceOf(IllegalArgumentException.class);
    }

    private void start(BrookletBuilder builder, String kinds) {
        if (!kinds.isEmpty()) {
            builder.setting("brooklet.chaos.kinds", kinds);
        }
        kafka = closedLater(builder.topic("orders", 1)
                .chaos(1)
                .setting("brooklet.chaos.intensity", "heavy")
                .start());
    }

    private void commitThenProcess(List<String> processed) {
        Map<String, Object> settings = kafka.clientProperties();
        settings.putAll(Map.of(
                "group.id",
                "billing",
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false,
                "fetch.max.wait.ms",
                20));
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (true) {
                var records = consumer.poll(BRIEFLY);
                records.forEach(record -> consumer.commitSync(
                        Map.of(new TopicPartition("orders", 0), new OffsetAndMetadata(record.offset() + 1))));
                records.forEach(record -> processed.add(record.value()));
            }
        }
    }

    private List<String> faultsOfFiftySends(String clientId) {
        var producer = producer("client.id=" + clientId);
        FIFTY.forEach(value -> send(producer, "orders", value));
        return faults().stream().map(line -> line.replace(clientId, "")).toList();
    }

    private List<String> faults() {
        return kafka.report()
                .lines()
                .dropWhile(line -> !line.equals("Chaos"))
                .skip(2)
                .takeWhile(line -> line.startsWith(" "))
                .toList();
    }
}
