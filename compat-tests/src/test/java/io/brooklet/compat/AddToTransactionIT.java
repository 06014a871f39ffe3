package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** AddPartitionsToTxn and AddOffsetsToTxn. */
class AddToTransactionIT extends TransactionScenario {
    @ParameterizedTest
    @Versions(ApiKeys.ADD_PARTITIONS_TO_TXN)
    void everyVersionOpensATransactionAndWidensIt(int version) {
        var first = anyPartition();
        var second = first.sibling(1);

        assertThat(producer.add(version, first)).containsExactly(Errors.NONE);
        assertThat(transactionalId.state()).isEqualTo("Ongoing");
        assertThat(producer.add(version, first, second)).containsExactly(Errors.NONE, Errors.NONE);

        assertThat(transactionalId.partitions())
                .containsExactlyInAnyOrder(first.topicPartition(), second.topicPartition());
    }

    @ParameterizedTest
    @Versions(ApiKeys.ADD_PARTITIONS_TO_TXN)
    void oneUnknownPartitionKeepsTheOthersOut(int version) {
        var known = anyPartition();

        assertThat(producer.add(version, known, known.sibling(7), unknownPartition()))
                .containsExactly(
                        Errors.OPERATION_NOT_ATTEMPTED,
                        Errors.UNKNOWN_TOPIC_OR_PARTITION,
                        Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(transactionalId.state()).isEqualTo("Empty");
    }

    @ParameterizedTest
    @Versions(ApiKeys.ADD_PARTITIONS_TO_TXN)
    void onlyTheCurrentProducerMayAddPartitions(int version) {
        assertThat(impostors())
                .flatExtracting(impostor -> impostor.add(version, anyPartition()))
                .isEqualTo(refusals(version));
        assertThat(transactionalId.state()).isEqualTo("Empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"__consumer_offsets", "__transaction_state"})
    void aClientMayNotAddAnInternalTopic(String name) {
        assertThat(producer.add(3, new RawPartition(wire, topics.await(name, 1), 0)))
                .containsExactly(Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.ADD_PARTITIONS_TO_TXN, from = 4)
    void verifyingTellsWhichPartitionsAreInTheOpenTransactionAndAddsNone(int version) {
        var first = anyPartition();
        assertThat(producer.verify(version, first)).containsExactly(Errors.TRANSACTION_ABORTABLE);
        assertThat(transactionalId.state()).isEqualTo("Empty");

        producer.add(first);
        assertThat(producer.verify(version, first, first.sibling(1)))
                .containsExactly(Errors.NONE, Errors.TRANSACTION_ABORTABLE);
        assertThat(producer.atEpoch(1).verify(version, first)).containsExactly(Errors.PRODUCER_FENCED);
        assertThat(transactionalId.partitions()).containsExactly(first.topicPartition());

        producer.finish(4, true);
        assertThat(producer.verify(version, first)).containsExactly(Errors.TRANSACTION_ABORTABLE);
    }

    @ParameterizedTest
    @Versions(ApiKeys.ADD_OFFSETS_TO_TXN)
    void everyVersionAddsAGroupAsItsPartitionOfTheOffsetsTopic(int version) {
        assertThat(producer.addOffsets(version, newGroup())).isEqualTo(Errors.NONE);

        assertThat(transactionalId.state()).isEqualTo("Ongoing");
        assertThat(transactionalId.partitions()).containsExactly(new TopicPartition("__consumer_offsets", 0));
    }

    @ParameterizedTest
    @Versions(ApiKeys.ADD_OFFSETS_TO_TXN)
    void onlyTheCurrentProducerMayAddAGroup(int version) {
        assertThat(impostors())
                .extracting(impostor -> impostor.addOffsets(version, newGroup()))
                .isEqualTo(refusals(version));
        assertThat(transactionalId.state()).isEqualTo("Empty");
    }

    private List<RawProducer> impostors() {
        return List.of(
                producer.atEpoch(1),
                producer.atEpoch(3),
                producer.withWrongId(),
                producer.named(unique("unknown")),
                producer.named(""));
    }

    private static List<Errors> refusals(int version) {
        return List.of(
                fenced(version, 2),
                fenced(version, 2),
                Errors.INVALID_PRODUCER_ID_MAPPING,
                Errors.INVALID_PRODUCER_ID_MAPPING,
                Errors.INVALID_REQUEST);
    }
}
