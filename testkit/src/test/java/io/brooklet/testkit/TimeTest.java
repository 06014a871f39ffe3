package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest extends BrokerCase {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    @Override
    BrookletBuilder configure(BrookletBuilder builder) {
        return super.configure(builder)
                .topic("prices", 1, COMPACTED)
                .setting("group.share.heartbeat.interval.ms", 100)
                .setting("group.share.min.heartbeat.interval.ms", 100);
    }

    @Test
    void recordsStayForTheirRetentionAndNoLonger() {
        write("orders", "old");

        kafka.advance(Duration.ofDays(6));
        assertThat(values("orders")).containsExactly("old");

        kafka.advance(Duration.ofDays(2));
        assertThat(values("orders")).isEmpty();
        assertThat(kafka.write("orders", null, "new").offset()).isEqualTo(1);
    }

    @Test
    void whatAClientSendsAfterwardsIsFreshEvenWithAnEarlierTimestamp() {
        var producer = producer();
        long sentMs = send(producer, "orders", "old").timestamp();
        kafka.advance(Duration.ofDays(8));

        send(producer, new ProducerRecord<>("orders", 0, sentMs - 1_000, null, "new"));
        kafka.advance(Duration.ofDays(6));

        assertThat(kafka.read("orders"))
                .extracting(KafkaRecord::value, KafkaRecord::timestamp)
                .containsExactly(tuple("new", sentMs - 1_000));
    }

    @Test
    void aRecordWithATimestampAheadOfTheClockAgesToo() {
        kafka.write(
                "orders", List.of(KafkaRecord.of(null, "early").withTimestamp(System.currentTimeMillis() + 600_000)));

        kafka.advance(Duration.ofDays(8));

        assertThat(values("orders")).isEmpty();
    }

    @Test
    void aSegmentRollsOnlyOnceItIsDue() throws IOException {
        kafka.createTopic("hourly", 1, Map.of("segment.ms", 3_600_000));
        write("hourly", "a");

        kafka.advance(Duration.ofMinutes(59));
        assertThat(segmentsOf("hourly")).isEqualTo(1);

        kafka.advance(Duration.ofMinutes(2));
        assertThat(segmentsOf("hourly")).isEqualTo(2);
    }

    @Test
    void ageSurvivesACrash() {
        write("orders", "old");
        kafka.advance(Duration.ofDays(6));
        kafka.crash();
        kafka.restart();

        kafka.advance(Duration.ofDays(2));

        assertThat(values("orders")).isEmpty();
    }

    @Test
    void compactingKeepsTheNewestOfEachKeyAndATombstoneUntilItsTime() {
        writePrices();

        kafka.compact("prices");
        assertThat(values("prices")).containsExactly("3", null);

        kafka.advance(Duration.ofHours(23));
        assertThat(values("prices")).containsExactly("3", null);

        kafka.advance(Duration.ofHours(2));
        assertThat(values("prices")).containsExactly("3");
    }

    @Test
    void oneLongAdvanceRollsCompactsAndRemovesTombstones() {
        writePrices();

        kafka.advance(Duration.ofDays(9));

        assertThat(values("prices")).containsExactly("3");
    }

    @Test
    void aTombstonesTimeBeginsWhenTheCleanerWouldHaveSeenIt() {
        writePrices();

        kafka.advance(Duration.ofDays(7).plusHours(12));

        assertThat(values("prices")).containsExactly("3", null);
    }

    @Test
    void compactingIgnoresTheDirtyRatioAndTheMinimumLag() {
        kafka.createTopic(
                "slow",
                2,
                Map.of(
                        "cleanup.policy",
                        "compact",
                        "min.cleanable.dirty.ratio",
                        1,
                        "min.compaction.lag.ms",
                        3_600_000));
        kafka.write("slow", "tea", "1");
        kafka.write("slow", "tea", "2");

        kafka.compact("slow");

        assertThat(values("slow")).containsExactly("2");
    }

    @Test
    void aTransactionIsAbortedAtItsTimeout() {
        var producer = openTransaction("slow", "orders", "never");
        write("orders", "behind it");

        kafka.advance(Duration.ofSeconds(20));
        assertThat(values("orders")).isEmpty();

        kafka.advance(Duration.ofSeconds(41));
        assertThat(values("orders")).containsExactly("behind it");
        assertThatThrownBy(producer::commitTransaction).isInstanceOf(KafkaException.class);
    }

    @Test
    void compactionBehindAnOpenTransactionBeginsAtItsTimeout() {
        kafka.createTopic("quick", 1, Map.of("cleanup.policy", "compact", "segment.ms", 1_000));
        var producer = producer("transactional.id=slow");
        producer.initTransactions();
        producer.beginTransaction();
        send(producer, new ProducerRecord<>("quick", "tea", "never"));
        kafka.write("quick", "jam", null);

        kafka.advance(Duration.ofDays(2));

        assertThat(values("quick")).isEmpty();
    }

    @Test
    void aTransactionalProducerOutlivesAnyAdvance() {
        var producer = openTransaction("t", "orders", "old");
        producer.commitTransaction();

        kafka.advance(Duration.ofDays(30));
        producer.beginTransaction();
        send(producer, "orders", "new");
        producer.commitTransaction();

        assertThat(values("orders")).containsExactly("new");
    }

    @Test
    void offsetsExpireWithTheAdvanceThatMakesThemDueHoweverShort() throws Exception {
        Admin admin = admin();
        admin.alterConsumerGroupOffsets("gone", Map.of(ORDERS, new OffsetAndMetadata(0)))
                .all()
                .get();

        kafka.advance(Duration.ofDays(7).minusMinutes(2));
        assertThat(admin.listGroups().all().get()).hasSize(1);
        kafka.advance(Duration.ofMinutes(3));
        assertThat(admin.listGroups().all().get()).isEmpty();
    }

    @Test
    void aShareLockEndsOnceHoweverLongTheAdvance() throws Exception {
        var group = new ConfigResource(ConfigResource.Type.GROUP, "workers");
        var earliest =
                new AlterConfigOp(new ConfigEntry("share.auto.offset.reset", "earliest"), AlterConfigOp.OpType.SET);
        admin().incrementalAlterConfigs(Map.of(group, List.of(earliest))).all().get();
        write("orders", "job");
        poll(shareConsumer("workers", "orders", "client.id=first", "fetch.max.wait.ms=0")::poll, 1);
        // If it asked for more before its poll returned, it goes on fetching, and would take the record again.
        kafka.inject(Fault.error("UNKNOWN_SERVER_ERROR").api("ShareFetch").clientId("first"));
        var second = shareConsumer("workers", "orders");

        kafka.advance(Duration.ofHours(1));

        var deliveries = new ArrayList<Short>();
        eventually().until(() -> {
            second.poll(BRIEFLY)
                    .forEach(record -> deliveries.add(record.deliveryCount().orElseThrow()));
            return !deliveries.isEmpty();
        });
        assertThat(deliveries).containsExactly((short) 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aLiveMemberKeepsItsPlaceAndItsOffsetsWhileAnEmptyGroupLosesThem(String protocol) throws Exception {
        Admin admin = admin();
        admin.alterConsumerGroupOffsets("gone", Map.of(ORDERS, new OffsetAndMetadata(0)))
                .all()
                .get();
        write("orders", "a");
        listen("live", "orders", "group.protocol=" + protocol);
        kafka.awaitCommitted("live");
        Collection<MemberDescription> before = admin.describeConsumerGroups(List.of("live"))
                .all()
                .get()
                .get("live")
                .members();

        kafka.advance(Duration.ofDays(30));

        assertThat(admin.describeConsumerGroups(List.of("live"))
                        .all()
                        .get()
                        .get("live")
                        .members())
                .hasSize(1)
                .containsAll(before);
        assertThat(admin.listConsumerGroupOffsets("live")
                        .partitionsToOffsetAndMetadata()
                        .get())
                .containsKey(ORDERS);
        assertThat(admin.listConsumerGroupOffsets("gone")
                        .partitionsToOffsetAndMetadata()
                        .get())
                .isEmpty();
    }

    @Test
    void whatCannotBeDoneIsRefusedWithTheReason() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.advance(Duration.ofDays(-1)))
                .withMessageContaining("PT-24H");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.compact("price"))
                .withMessageContaining("did you mean 'prices'");
        assertThatIllegalStateException()
                .isThrownBy(() -> kafka.compact("orders"))
                .withMessageContaining("cleanup.policy=compact");
    }

    private void writePrices() {
        kafka.write(
                "prices",
                List.of(
                        KafkaRecord.of("tea", "1"),
                        KafkaRecord.of("jam", "2"),
                        KafkaRecord.of("tea", "3"),
                        KafkaRecord.of("jam", null)));
    }

    private long segmentsOf(String topic) throws IOException {
        try (Stream<Path> files = Files.list(kafka.dataDir().resolve(topic + "-0"))) {
            return files.filter(file -> file.toString().endsWith(".log")).count();
        }
    }
}
