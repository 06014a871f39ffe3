package io.brooklet.testkit.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ClosingTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    @WithBrooklet(topics = "orders")
    static class Crashing {
        static List<Future<?>> unfinished;

        @Test
        void test(
                Brooklet kafka,
                Admin admin,
                Producer<String, String> producer,
                @ClientSettings("group.id=billing") Consumer<String, String> consumer)
                throws Exception {
            producer.send(new ProducerRecord<>("orders", "tea")).get();
            consumer.subscribe(List.of("orders"));
            assertThat(consumer.poll(LIMIT)).hasSize(1);
            kafka.crash();
            unfinished = List.of(
                    producer.send(new ProducerRecord<>("orders", "milk")),
                    admin.listTopics().names());
            Thread.currentThread().interrupt();
        }
    }

    @Test
    void clientsCloseThoughTheBrokerHasCrashedAndTheThreadIsInterrupted() {
        Run.of(Crashing.class).assertPassed(1);

        assertThat(Crashing.unfinished).allMatch(Future::isDone);
    }

    @WithBrooklet(topics = {"orders", "payments"})
    static class Untidy {
        @Test
        void test(
                Brooklet kafka,
                @ClientSettings("linger.ms=60000") Producer<String, String> lingering,
                @ClientSettings("transactional.id=till") Producer<String, String> transactional,
                @ClientSettings("group.id=billing") Consumer<String, String> consumer)
                throws Exception {
            kafka.write("orders", null, "tea");
            consumer.subscribe(List.of("orders"));
            assertThat(consumer.poll(LIMIT)).hasSize(1);
            transactional.initTransactions();
            transactional.beginTransaction();
            transactional.send(new ProducerRecord<>("payments", "open")).get();
            lingering.send(new ProducerRecord<>("payments", "unsent"));
        }

        @AfterAll
        static void afterwards(Brooklet kafka, Admin admin) throws Exception {
            assertThat(kafka.awaitRecords("payments", 1))
                    .extracting(KafkaRecord::value)
                    .containsExactly("unsent");
            kafka.awaitCommitted("billing", Duration.ZERO);
            var groups = admin.describeConsumerGroups(List.of("billing")).all().get();
            assertThat(groups.get("billing").members()).isEmpty();
        }
    }

    @Test
    void aTestLeavesNoMemberUnsentRecordOrOpenTransactionOnASharedBroker() {
        Run.of(Untidy.class).assertPassed(1);
    }

    @WithBrooklet(topics = "orders", perMethod = true)
    static class StillPolling {
        static CompletableFuture<?> polling;

        @Test
        void test(Brooklet kafka, @ClientSettings("group.id=billing") Consumer<String, String> consumer) {
            consumer.subscribe(List.of("orders"));
            polling = CompletableFuture.runAsync(() -> consumer.poll(Duration.ofMinutes(5)));
            kafka.awaitAssigned("billing");
        }
    }

    @Test
    void aConsumerThatAnotherThreadStillPollsIsWokenAndClosed() {
        Run.of(StillPolling.class).assertPassed(1);

        assertThat(StillPolling.polling)
                .failsWithin(30, SECONDS)
                .withThrowableThat()
                .withCauseInstanceOf(WakeupException.class);
    }

    public static class Witness extends StringSerializer {
        static Brooklet kafka;
        static Map<String, Integer> topicsAtClose;

        @Override
        public void close() {
            topicsAtClose = kafka.topics();
        }
    }

    static class Witnessed {
        @Test
        @WithBrooklet(topics = "orders")
        void test(
                @ClientSettings("key.serializer=io.brooklet.testkit.junit.ClosingTest$Witness")
                        Producer<String, String> producer,
                Consumer<String, String> closedByTheTest,
                Brooklet kafka) {
            Witness.kafka = kafka;
            closedByTheTest.close();
        }
    }

    @Test
    void clientsCloseBeforeTheBroker() {
        Run.of(Witnessed.class).assertPassed(1);

        assertThat(Witness.topicsAtClose).containsOnlyKeys("orders");
    }
}
