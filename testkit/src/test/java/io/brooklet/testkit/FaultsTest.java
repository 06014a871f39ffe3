package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest extends BrokerCase {
    @Override
    BrookletBuilder configure(BrookletBuilder builder) {
        return builder.topic("orders", 2).topic("audit", 1);
    }

    @Test
    void aProducerRetriesThroughAnErrorThatComesANumberOfTimes() {
        var fault = kafka.inject(
                Fault.error("NOT_LEADER_OR_FOLLOWER").api("Produce").times(3));

        send(producer(), "audit", "a");

        assertThat(fault.hits()).isEqualTo(3);
        assertThat(values("audit")).containsExactly("a");
    }

    @Test
    void aFaultLastsUntilItIsRemoved() {
        var producer = producer();
        try (var fault = kafka.inject(Fault.error("MESSAGE_TOO_LARGE").api("PRODUCE"))) {
            assertThatThrownBy(() -> send(producer, "audit", "a")).isInstanceOf(RecordTooLargeException.class);
            assertThatThrownBy(() -> send(producer, "audit", "b")).isInstanceOf(RecordTooLargeException.class);
            assertThat(fault.hits()).isEqualTo(2);
        }

        send(producer, "audit", "c");

        assertThat(values("audit")).containsExactly("c");
    }

    @Test
    void theOtherPartitionsOfAProduceAreWritten() {
        var producer = producer("linger.ms=60000");
        var fault = kafka.inject(Fault.error("POLICY_VIOLATION").topic("orders").partition(1));

        var refused = producer.send(new ProducerRecord<>("orders", 1, null, "refused"));
        producer.send(new ProducerRecord<>("orders", 0, null, "same topic"));
        producer.send(new ProducerRecord<>("audit", 0, null, "other topic"));
        producer.flush();

        assertThatThrownBy(refused::get).hasCauseInstanceOf(PolicyViolationException.class);
        assertThat(values("orders")).containsExactly("same topic");
        assertThat(values("audit")).containsExactly("other topic");
        assertThat(fault.hits()).isEqualTo(1);
    }

    @Test
    void theOtherPartitionsOfAFetchAreRead() {
        kafka.write(
                "orders",
                List.of(
                        KafkaRecord.of(null, "free").withPartition(0),
                        KafkaRecord.of(null, "held").withPartition(1)));
        kafka.inject(Fault.error("KAFKA_STORAGE_ERROR").api("Fetch").partition(1));
        var consumer = consumer();
        consumer.assign(List.of(new TopicPartition("orders", 0), new TopicPartition("orders", 1)));

        assertThat(poll(consumer::poll, 1)).containsExactly("free");

        kafka.clearFaults();
        assertThat(poll(consumer::poll, 1)).containsExactly("held");
    }

    @Test
    void theOtherPartitionsOfACommitOrALookupSucceed() throws Exception {
        var orders = new TopicPartition("orders", 0);
        var audit = new TopicPartition("audit", 0);
        Admin admin = admin();
        kafka.inject(
                Fault.error("TOPIC_AUTHORIZATION_FAILED").api("OffsetCommit").topic("audit"));
        kafka.inject(
                Fault.error("TOPIC_AUTHORIZATION_FAILED").api("ListOffsets").topic("audit"));

        var committed = admin.alterConsumerGroupOffsets(
                "g", Map.of(orders, new OffsetAndMetadata(0), audit, new OffsetAndMetadata(0)));
        var listed = admin.listOffsets(Map.of(orders, OffsetSpec.latest(), audit, OffsetSpec.latest()));

        assertThatThrownBy(committed.partitionResult(audit)::get).hasCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(listed.partitionResult(audit)::get).hasCauseInstanceOf(TopicAuthorizationException.class);
        assertThat(listed.partitionResult(orders).get().offset()).isZero();
        assertThat(admin.listConsumerGroupOffsets("g")
                        .partitionsToOffsetAndMetadata()
                        .get())
                .containsOnlyKeys(orders);
    }

    @Test
    void metadataFailsOnlyForItsTopic() {
        kafka.inject(Fault.error("TOPIC_AUTHORIZATION_FAILED").api("Metadata").topic("audit"));
        var consumer = consumer();

        assertThat(consumer.partitionsFor("orders")).hasSize(2);
        assertThatThrownBy(() -> consumer.partitionsFor("audit")).isInstanceOf(TopicAuthorizationException.class);
    }

    @Test
    void aRefusedTopicIsNotCreatedAndAskingOnlyForTheBrokersSpendsNoFault() {
        var fault = kafka.inject(
                Fault.error("TOPIC_AUTHORIZATION_FAILED").api("Metadata").times(1));
        var consumer = consumer("group.id=g");
        consumer.committed(Set.of(new TopicPartition("orders", 0)));
        assertThat(fault.hits()).isZero();

        assertThatThrownBy(() -> consumer.partitionsFor("fresh")).isInstanceOf(TopicAuthorizationException.class);
        assertThat(kafka.topics()).doesNotContainKey("fresh");
    }

    @Test
    void aBrokerWithAFullDiskIsNotRestartedAndAClosedOneTakesNoFault() {
        kafka.fillDisk();
        assertThatIllegalStateException().isThrownBy(kafka::restart).withMessageContaining("disk is full");
        assertThat(kafka.isRunning()).isTrue();

        kafka.close();
        assertThatIllegalStateException().isThrownBy(() -> kafka.inject(Fault.disconnect()));
        assertThat(kafka.isRunning()).isFalse();
    }

    @Test
    void aFaultCanPickOneClient() {
        kafka.inject(Fault.error("GROUP_AUTHORIZATION_FAILED").api("JoinGroup").clientId("barred"));
        var barred = consumer("group.id=g", "client.id=barred");
        barred.subscribe(List.of("audit"));
        listen("g", "audit", "client.id=welcome");

        assertThatThrownBy(() -> poll(barred::poll, 1)).isInstanceOf(GroupAuthorizationException.class);
        kafka.awaitAssigned("g");
    }

    @Test
    void aDroppedRequestIsNotApplied() {
        kafka.inject(Fault.disconnect().api("Produce").times(1));

        assertThatThrownBy(() -> send(producer("enable.idempotence=false", "retries=0"), "audit", "a"))
                .isInstanceOf(NetworkException.class);

        assertThat(values("audit")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 2"})
    void aLostReplyMakesADuplicateUnlessTheProducerIsIdempotent(boolean idempotent, int copies) {
        var fault = kafka.inject(Fault.loseReply().api("Produce").times(1));

        send(producer("enable.idempotence=" + idempotent), "audit", "a");

        assertThat(fault.hits()).isEqualTo(1);
        assertThat(values("audit")).hasSize(copies);
    }

    @Test
    void aDelayedRequestIsAppliedAfterItsClientHasGivenUp() {
        var producer = producer("enable.idempotence=false", "retries=0");
        producer.partitionsFor("audit");
        var fault = kafka.inject(Fault.delay(Duration.ofMillis(300)).api("Produce"));
        long sentNanos = System.nanoTime();
        producer.send(new ProducerRecord<>("audit", "late"));
        eventually().until(() -> fault.hits() == 1);
        producer.close(Duration.ZERO);

        kafka.awaitRecords("audit", 1);

        assertThat(Duration.ofNanos(System.nanoTime() - sentNanos)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void anExpiredMemberCannotCommit(String protocol) {
        write("audit", "a");
        var consumer = consumer("group.id=g", "client.id=slow", "group.protocol=" + protocol);
        consumer.subscribe(List.of("audit"));
        poll(consumer::poll, 1);
        kafka.inject(Fault.delay(Duration.ofHours(1)).api("JoinGroup"));
        kafka.inject(Fault.error("COORDINATOR_LOAD_IN_PROGRESS").api("ConsumerGroupHeartbeat"));

        kafka.expireMember("g", "slow");

        assertThatThrownBy(() -> consumer.commitSync(Map.of(new TopicPartition("audit", 0), new OffsetAndMetadata(1))))
                .isInstanceOf(CommitFailedException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.expireMember("g", "slow"))
                .withMessageContaining("no member");
    }

    @Test
    void aFullDiskRefusesWritesServesReadsAndRecovers() {
        var producer = producer("enable.idempotence=false", "retries=0");
        send(producer, "audit", "before");
        kafka.fillDisk();

        assertThatThrownBy(() -> send(producer, "audit", "refused")).isInstanceOf(KafkaStorageException.class);
        assertThatThrownBy(() -> send(producer, "orders", "refused")).isInstanceOf(KafkaStorageException.class);
        assertThat(values("audit")).containsExactly("before");

        kafka.freeDisk();
        send(producer, "audit", "after");
        send(producer, "orders", "after");
        assertThat(values("audit")).containsExactly("before", "after");
        assertThat(values("orders")).containsExactly("after");
    }

    @Test
    void aFaultThatCouldNeverActIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fault.error("NOT_COORDINATER"))
                .withMessageContaining("did you mean 'NOT_COORDINATOR'");
        assertThatIllegalArgumentException().isThrownBy(() -> Fault.error("NONE"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fault.disconnect().api("Prodce"))
                .withMessageContaining("did you mean 'Produce'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fault.disconnect().topic("orders").api("Heartbeat"))
                .withMessageContaining("by topic");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fault.disconnect().api("Metadata").partition(0))
                .withMessageContaining("by partition");
        assertThatIllegalArgumentException().isThrownBy(() -> Fault.disconnect().times(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Fault.delay(Duration.ofMillis(-1)));
    }
}
