package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.WireClient;
import org.apache.kafka.common.message.EndTxnResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests of one transaction that are in flight together, while the broker is asking its coordinator about the first. */
class TransactionRacesIT extends TransactionScenario {
    private static final int ROUNDS = 40;

    @ParameterizedTest
    @EnumSource
    void pipelinedWritesAndTheirCommitTakeEffectInOrder(TransactionProtocol protocol) {
        var partition = newPartition();
        addIfNeeded(protocol, partition);

        for (int sequence = 0; sequence < 5; sequence++) {
            wire.send(write(partition, sequence), protocol.produceVersion());
        }
        wire.send(producer.endRequest(true), protocol.endVersion());

        for (int sequence = 0; sequence < 5; sequence++) {
            assertThat(RawPartition.only(wire.receive(ProduceResponseData.class))
                            .baseOffset())
                    .isEqualTo(sequence);
        }
        assertError(wire.receive(EndTxnResponseData.class).errorCode(), Errors.NONE);
        transactionalId.awaitEnd(true);
        assertThat(partition.transactions().markers())
                .extracting(Marker::offset)
                .containsExactly(5L);
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatRacesAnAbortLandsBeforeTheMarkerOrNotAtAll(TransactionProtocol protocol) {
        var partition = newPartition();
        WireClient writer = connect();

        for (int round = 0; round < ROUNDS; round++) {
            addIfNeeded(protocol, partition);
            writer.send(write(partition, 0), protocol.produceVersion());
            abort(protocol);
            writer.receive(ProduceResponseData.class);

            assertThat(partition.transactions().stableOffset()).isEqualTo(partition.endOffset());
            producer = transactionalId.start();
        }

        assertThat(clients.readCommitted(partition)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anOffsetThatRacesAnAbortIsNeverLeftPending(TransactionProtocol protocol) {
        var group = newGroup();
        WireClient writer = connect();

        for (int round = 0; round < ROUNDS; round++) {
            if (protocol == TransactionProtocol.ORIGINAL) {
                assertThat(producer.addOffsets(4, group)).isEqualTo(Errors.NONE);
            }
            writer.send(producer.offsetRequest(group, anyPartition(), round), protocol.offsetCommitVersion());
            abort(protocol);
            writer.receive(TxnOffsetCommitResponseData.class);

            assertThat(group.stable(9, anyPartition())).isEqualTo(Committed.nothing(0));
        }
    }

    /** Kafka asks for a retry while it is recording the partition that a racing write has added. */
    private void abort(TransactionProtocol protocol) {
        Errors error = eventually()
                .until(
                        () -> producer.end(protocol.endVersion(), false).error(),
                        last -> kind == BrokerKind.BROOKLET || last != Errors.CONCURRENT_TRANSACTIONS);
        assertThat(error).isEqualTo(Errors.NONE);
        transactionalId.awaitEnd(false);
        producer = producer.atEpoch(protocol.epochAfter(producer.epoch()));
    }

    private void addIfNeeded(TransactionProtocol protocol, RawPartition partition) {
        if (protocol == TransactionProtocol.ORIGINAL) {
            producer.add(partition);
        }
    }

    private ProduceRequestData write(RawPartition partition, int sequence) {
        return partition
                .produceRequest(producer.batch(sequence, Batches.records("value")))
                .setTransactionalId(producer.name());
    }
}
