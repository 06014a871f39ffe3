package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class ConsumerFindingsTest extends BrokerCase {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    @Test
    void aCommitPastRecordsThatNobodyFetchedSkipsThem() {
        write("orders", "a", "b");
        var consumer = member();
        poll(consumer::poll, 2);
        consumer.commitSync();
        assertThat(kafka.findings()).isEmpty();
        consumer.close();
        long end = kafka.write("orders", null, "skipped").offset() + 1;

        var next = consumer("group.id=billing");
        next.assign(List.of(ORDERS));
        commit(next, end);

        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::group)
                .containsExactly(tuple("skipped-records", "billing"));
    }

    @Test
    void aResetPastDeletedRecordsSkipsThem() throws Exception {
        write("orders", "a");
        try (var consumer = member()) {
            poll(consumer::poll, 1);
            consumer.commitSync();
        }
        write("orders", "b", "c", "d");
        admin().deleteRecords(Map.of(ORDERS, RecordsToDelete.beforeOffset(3)))
                .all()
                .get();

        var consumer = member();
        assertThat(poll(consumer::poll, 1)).containsExactly("d");
        consumer.commitSync();

        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::offsets)
                .containsExactly(tuple("skipped-records", List.of(1L, 2L)));
    }

    @Test
    void aNewGroupMayStartAtTheEndWhateverAnotherWithItsClientIdHasRead() {
        write("orders", "oldest");
        try (var other = member("client.id=shared", "group.id=audit")) {
            poll(other::poll, 1);
        }
        write("orders", "old");
        var consumer = member("client.id=shared", "auto.offset.reset=latest");
        eventually()
                .until(() -> consumer.poll(BRIEFLY).isEmpty()
                        && !consumer.assignment().isEmpty()
                        && consumer.position(ORDERS) == 2);
        consumer.commitSync();
        write("orders", "new");
        poll(consumer::poll, 1);
        consumer.commitSync();

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).isEmpty();
    }

    @Test
    void aLowerCommitIsStaleUnlessItsConsumerSeeksBack() {
        write("orders", "a", "b", "c");
        var consumer = member();
        poll(consumer::poll, 3);
        consumer.commitSync();

        commit(consumer, 1);
        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::offsets)
                .containsExactly(tuple("commit-went-back", List.of(3L, 1L)));

        consumer.seek(ORDERS, 1);
        poll(consumer::poll, 2);
        consumer.commitSync();
        consumer.seek(ORDERS, 0);
        poll(consumer::poll, 3);
        commit(consumer, 1);
        assertThat(kafka.findings()).isEmpty();
    }

    @Test
    void anOffsetThatWasLookedUpAndLeftForTheNextMemberIsOnlyASuspicion() {
        write("orders", "a", "b");
        var consumer = member();
        poll(consumer::poll, 2);
        consumer.commitSync();

        commit(consumer, consumer.beginningOffsets(List.of(ORDERS)).get(ORDERS));

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).extracting(Finding::kind).containsExactly("commit-went-back");
    }

    @Test
    void anOperatorMayLowerAnOffsetEvenUnderTheConsumersClientId() throws Exception {
        write("orders", "a", "b");
        try (var consumer = member("client.id=shared")) {
            poll(consumer::poll, 2);
            consumer.commitSync();
        }

        admin("client.id=shared")
                .alterConsumerGroupOffsets("billing", Map.of(ORDERS, new OffsetAndMetadata(0)))
                .all()
                .get();

        assertThat(kafka.findings()).isEmpty();
    }

    @Test
    void onlyAConsumerThatReadsUncommittedIsGivenAbortedRecords() {
        var producer = openTransaction("shop", "orders", "cancelled");
        var careless = member("client.id=careless");
        poll(careless::poll, 1);
        assertThat(kafka.findings()).isEmpty();

        producer.abortTransaction();
        write("orders", "tea");
        poll(member("group.id=audit", "isolation.level=read_committed")::poll, 1);

        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::clientId, Finding::offsets)
                .containsExactly(tuple("aborted-read", "careless", List.of(0L, 1L)));
    }

    @Test
    void commitsThatGoOneForOneWithTransactionsAreOutsideThem() {
        var consumer = member();
        var producer = producer("transactional.id=billing");
        producer.initTransactions();
        for (int round = 0; round < 3; round++) {
            assertThat(kafka.findings()).isEmpty();
            write("orders", "tea");
            poll(consumer::poll, 1);
            producer.beginTransaction();
            send(producer, "invoices", "invoice " + round);
            producer.commitTransaction();
            consumer.commitSync();
        }

        assertThat(kafka.findings()).extracting(Finding::kind).containsExactly("offsets-outside-transaction");
    }

    @Test
    void aConsumerOfATransactionsOutputCommitsAsItLikes() {
        var consumer = member("isolation.level=read_committed");
        var producer = producer("transactional.id=shop");
        producer.initTransactions();
        for (int round = 0; round < 4; round++) {
            producer.beginTransaction();
            send(producer, "orders", "tea " + round);
            producer.commitTransaction();
            poll(consumer::poll, 1);
            consumer.commitSync();
        }

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).isEmpty();
    }

    @Test
    void aGroupThatCommitsInTransactionsMustNotAlsoCommitByItself() {
        write("orders", "a", "b");
        var consumer = member();
        poll(consumer::poll, 2);
        var producer = openTransaction("billing", "invoices", "invoice");
        producer.sendOffsetsToTransaction(Map.of(ORDERS, new OffsetAndMetadata(1)), consumer.groupMetadata());
        producer.commitTransaction();
        assertThat(kafka.findings()).isEmpty();

        consumer.commitSync();

        assertThat(kafka.findings()).extracting(Finding::kind).containsExactly("offsets-outside-transaction");
    }

    @Test
    void aMemberThatLeavesForItsPollIntervalIsTooSlow() {
        write("orders", "tea");

        poll(member("max.poll.interval.ms=500")::poll, 1);

        eventually()
                .untilAsserted(() -> assertThat(kafka.findings())
                        .extracting(Finding::kind, Finding::topic)
                        .contains(tuple("poll-too-slow", "orders")));
    }

    @Test
    void aGroupThatKeepsRebalancingIsInALoop() {
        var consumer = member();

        eventually().until(() -> {
            consumer.poll(Duration.ofMillis(10));
            consumer.enforceRebalance();
            return !kafka.findings().isEmpty();
        });

        assertThat(kafka.findings()).extracting(Finding::kind).containsExactly("rebalance-loop");
    }

    @Test
    void aGroupThatKeepsGainingTopicsIsSettling() {
        var consumer =
                member("partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor");
        var topics = new ArrayList<String>();
        while (topics.size() < 12) {
            topics.add("topic-" + topics.size());
            kafka.createTopic(topics.get(topics.size() - 1), 1);
            consumer.subscribe(topics);
            eventually()
                    .until(() -> consumer.poll(Duration.ofMillis(5)).isEmpty()
                            && consumer.assignment().size() == topics.size());
        }

        assertThat(kafka.findings()).isEmpty();
    }

    @Test
    void newConsumersThatEachReadTheTopicAndNeverCommitAreOnlySuspected() {
        write("orders", "tea");
        for (int reads = 0; reads < 12; reads++) {
            try (var consumer = member()) {
                poll(consumer::poll, 1);
            }
        }

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions())
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder("stuck-partition", "rebalance-loop");
    }

    @Test
    void oneCommitAfterSeveralTransactionsIsASuspicion() {
        write("orders", "a", "b", "c");
        var consumer = member();
        var producer = producer("transactional.id=billing");
        producer.initTransactions();
        for (String order : poll(consumer::poll, 3)) {
            producer.beginTransaction();
            send(producer, "invoices", order);
            producer.commitTransaction();
        }

        consumer.commitSync();

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).extracting(Finding::kind).containsExactly("offsets-outside-transaction");
    }

    @Test
    void aPartitionIsStuckUntilItsGroupCommitsPastTheRecord() {
        write("orders", "poison");
        var consumer = member();
        for (int attempt = 0; attempt < 11; attempt++) {
            assertThat(kafka.findings()).isEmpty();
            poll(consumer::poll, 1);
            consumer.seek(ORDERS, 0);
        }
        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::offsets)
                .containsExactly(tuple("stuck-partition", List.of(0L)));

        commit(consumer, 1);

        assertThat(kafka.findings()).isEmpty();
    }

    private KafkaConsumer<String, String> member(String... settings) {
        var consumer = consumer(Stream.concat(Stream.of("group.id=billing"), Stream.of(settings))
                .toArray(String[]::new));
        consumer.subscribe(List.of("orders"));
        return consumer;
    }

    private static void commit(KafkaConsumer<String, String> consumer, long offset) {
        consumer.commitSync(Map.of(ORDERS, new OffsetAndMetadata(offset)));
    }
}
