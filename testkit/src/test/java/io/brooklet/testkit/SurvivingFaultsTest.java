package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Clients that are used correctly lose and repeat nothing, whichever passing fault they meet. */
class SurvivingFaultsTest extends BrokerCase {
    private static final List<String> VALUES =
            IntStream.range(0, 10).mapToObj(index -> index + "x".repeat(10_000)).toList();

    static Stream<Fault> produceFaults() {
        return Stream.concat(
                        Stream.of(
                                        "NOT_LEADER_OR_FOLLOWER",
                                        "NOT_ENOUGH_REPLICAS",
                                        "REQUEST_TIMED_OUT",
                                        "KAFKA_STORAGE_ERROR",
                                        "UNKNOWN_TOPIC_OR_PARTITION")
                                .map(Fault::error),
                        Stream.of(Fault.disconnect(), Fault.loseReply()))
                .flatMap(fault -> Stream.of(fault.times(1), fault.times(3)))
                .map(fault -> fault.api("Produce"));
    }

    static Stream<Fault> transactionFaults() {
        return Stream.concat(
                        Stream.of(Fault.error("NOT_ENOUGH_REPLICAS").api("Produce")),
                        Stream.of("InitProducerId", "Produce", "TxnOffsetCommit", "EndTxn")
                                .flatMap(api -> Stream.of(
                                        Fault.disconnect().api(api),
                                        Fault.loseReply().api(api))))
                .map(fault -> fault.times(2));
    }

    static Stream<Fault> consumerFaults() {
        return Stream.of(
                        "FindCoordinator",
                        "JoinGroup",
                        "SyncGroup",
                        "OffsetFetch",
                        "ListOffsets",
                        "Fetch",
                        "OffsetCommit")
                .flatMap(api ->
                        Stream.of(Fault.disconnect().api(api), Fault.loseReply().api(api)))
                .map(fault -> fault.times(1));
    }

    @ParameterizedTest
    @MethodSource("produceFaults")
    void anIdempotentProducersFirstBatchesAreAllStoredInOrder(Fault fault) {
        var producer = producer("delivery.timeout.ms=20000", "request.timeout.ms=10000");
        // The delay lets the later batches queue up behind the one that meets the fault.
        kafka.inject(Fault.delay(BRIEFLY).api("InitProducerId"));
        var injected = kafka.inject(fault);

        VALUES.forEach(value -> producer.send(new ProducerRecord<>("orders", value)));
        producer.flush();

        assertThat(injected.hits()).isPositive();
        assertThat(values("orders")).isEqualTo(VALUES);
    }

    @ParameterizedTest
    @MethodSource("transactionFaults")
    void aTransactionIsStoredOnce(Fault fault) {
        var injected = kafka.inject(fault);
        var producer = producer("transactional.id=copier");
        producer.initTransactions();

        producer.beginTransaction();
        VALUES.forEach(value -> producer.send(new ProducerRecord<>("orders", value)));
        producer.sendOffsetsToTransaction(
                Map.of(new TopicPartition("orders", 0), new OffsetAndMetadata(0)),
                consumer("group.id=g").groupMetadata());
        producer.commitTransaction();

        assertThat(injected.hits()).isEqualTo(2);
        assertThat(values("orders")).isEqualTo(VALUES);
    }

    @ParameterizedTest
    @MethodSource("consumerFaults")
    void aConsumerReadsEverythingAndCommits(Fault fault) {
        write("orders", "a", "b");
        var injected = kafka.inject(fault);
        var consumer = consumer("group.id=g");
        consumer.subscribe(List.of("orders"));

        assertThat(poll(consumer::poll, 2)).containsExactly("a", "b");
        consumer.commitSync();

        assertThat(injected.hits()).isOne();
    }

    @Test
    void anErrorThatProducersTakeForSuccessCannotBeInjected() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fault.error("DUPLICATE_SEQUENCE_NUMBER"))
                .withMessageContaining("would be lost");
    }
}
