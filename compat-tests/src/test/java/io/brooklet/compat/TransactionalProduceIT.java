package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which transactional batches a partition takes. Versions from 12 speak the second protocol. */
class TransactionalProduceIT extends TransactionScenario {
    @ParameterizedTest
    @Versions(value = ApiKeys.PRODUCE, to = 11)
    void theOriginalProtocolWritesOnlyToAPartitionThatWasAdded(int version) {
        var partition = anyPartition().sibling(1);
        Errors notAdded = version < 11 ? Errors.INVALID_TXN_STATE : Errors.TRANSACTION_ABORTABLE;

        assertRefused(producer, version, partition, 0, notAdded);
        producer.add(anyPartition());
        assertRefused(producer, version, partition, 0, notAdded);

        assertThat(producer.add(partition).produce(version, partition, 0)).isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.PRODUCE, from = 12)
    void inTheSecondProtocolAWriteAddsItsPartition(int version) {
        var partition = anyPartition();

        assertThat(producer.produce(version, partition, 0)).isEqualTo(Errors.NONE);

        assertThat(transactionalId.state()).isEqualTo("Ongoing");
        assertThat(transactionalId.partitions()).containsExactly(partition.topicPartition());
    }

    @Test
    void oneRequestAddsEachOfItsPartitions() {
        var first = anyPartition();
        var request =
                first.produceRequest(producer.batch(0, Batches.records("a"))).setTransactionalId(producer.name());
        request.topicData()
                .iterator()
                .next()
                .partitionData()
                .add(new PartitionProduceData().setIndex(1).setRecords(producer.batch(0, Batches.records("b"))));

        assertThat(wire.call(request, 12, ProduceResponseData.class).responses())
                .flatExtracting(topic -> topic.partitionResponses())
                .extracting(partition -> Errors.forCode(partition.errorCode()))
                .containsExactly(Errors.NONE, Errors.NONE);
        assertThat(transactionalId.partitions())
                .containsExactlyInAnyOrder(
                        first.topicPartition(), first.sibling(1).topicPartition());
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 11, 12})
    void onlyTheCurrentProducerMayBeginToWrite(int version) {
        var partition = newPartition();
        producer.add(partition);

        assertRefused(producer.atEpoch(1), version, partition, 0, Errors.INVALID_PRODUCER_EPOCH);
        assertRefused(producer.atEpoch(3), version, partition, 0, Errors.INVALID_PRODUCER_EPOCH);
        assertRefused(producer.withWrongId(), version, partition, 0, Errors.INVALID_PRODUCER_ID_MAPPING);
        assertRefused(producer.named(unique("unknown")), version, partition, 0, Errors.INVALID_PRODUCER_ID_MAPPING);
        assertRefused(producer.named(null), version, partition, 0, Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
    }

    @ParameterizedTest
    @EnumSource
    void insideATransactionARetryKeepsItsOffsetAndAGapIsRefused(TransactionProtocol protocol) {
        var partition = newPartition();
        int version = protocol.produceVersion();
        new Transactor(protocol, producer).write(partition, "a").write(partition, "b");

        var retry = producer.produce(version, partition, producer.batch(1, Batches.records("b")));

        assertError(retry.errorCode(), Errors.NONE);
        assertThat(retry.baseOffset()).isEqualTo(1);
        assertRefused(producer, version, partition, 3, Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertRefused(producer.atEpoch(1), version, partition, 2, Errors.INVALID_PRODUCER_EPOCH);
        assertThat(partition.values()).containsExactly("a", "b");
    }

    @Test
    void onlyTheOriginalProtocolLetsAnUnknownProducerStartAtAnySequence() {
        var partition = anyPartition();
        producer.add(partition).add(partition.sibling(1));

        assertThat(producer.produce(11, partition, 5)).isEqualTo(Errors.NONE);
        assertRefused(producer, 12, partition.sibling(1), 5, Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
    }

    @ParameterizedTest
    @CsvSource({"10, 4, INVALID_TXN_STATE", "11, 4, TRANSACTION_ABORTABLE", "12, 5, INVALID_PRODUCER_EPOCH"})
    void aWriteThatArrivesAfterTheMarkerOpensNothing(int version, int endVersion, Errors expected) {
        var partition = newPartition();
        producer.add(partition).produce(version, partition, 0);
        producer.finish(endVersion, false);

        assertRefused(producer, version, partition, 1, expected);

        assertThat(partition.transactions().stableOffset()).isEqualTo(2);
        assertThat(transactionalId.state()).isEqualTo("CompleteAbort");
    }

    @Test
    void inTheOriginalProtocolTheSequenceRunsOnAcrossAMarker() {
        var partition = newPartition();
        new Transactor(TransactionProtocol.ORIGINAL, producer)
                .write(partition, "a", "b")
                .commit();
        producer.add(partition);

        assertRefused(producer, 11, partition, 3, Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(producer.produce(11, partition, 2)).isEqualTo(Errors.NONE);
        assertThat(partition.transactions().stableOffset()).isEqualTo(3);
    }

    @Test
    void inTheSecondProtocolEachTransactionStartsAtSequenceZero() {
        var partition = newPartition();
        RawProducer next = new Transactor(TransactionProtocol.V2, producer)
                .write(partition, "a")
                .commit()
                .producer();

        assertRefused(next, 12, partition, 1, Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(next.produce(12, partition, 0)).isEqualTo(Errors.NONE);
        assertThat(partition.endOffset()).isEqualTo(3);
    }

    @Test
    void aProducerKnownOnlyByItsMarkerStartsAtSequenceZero() {
        var partition = newPartition();
        producer.add(partition).finish(4, true).add(partition);

        assertRefused(producer, 11, partition, 3, Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(producer.produce(11, partition, 0)).isEqualTo(Errors.NONE);
    }

    @Test
    void aProducerMayNotWriteOutsideItsTransactionUntilThatEnds() {
        var partition = newPartition();
        var transactor = new Transactor(TransactionProtocol.ORIGINAL, producer).write(partition, "inside");
        MemoryRecords outside = Batches.idempotent(producer.id(), producer.epoch(), 1, "outside");

        assertError(partition.produce(outside).errorCode(), Errors.INVALID_TXN_STATE);

        transactor.commit();
        assertThat(partition.append(outside)).isEqualTo(2);
    }

    private static void assertRefused(
            RawProducer sender, int version, RawPartition partition, int sequence, Errors expected) {
        var reply = sender.produce(version, partition, sender.batch(sequence, Batches.records("refused")));
        assertError(reply.errorCode(), expected);
        assertThat(reply.baseOffset()).isEqualTo(-1);
        assertThat(partition.batches())
                .filteredOn(batch -> !batch.isControlBatch())
                .satisfies(data -> assertThat(Batches.values(List.copyOf(data))).doesNotContain("refused"));
    }
}
