package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What transactions keep when the broker goes down. The state is built once, and each test checks a part of it. */
abstract class TransactionRecoveryScenario extends OwnBrokerScenario {
    private final Map<TransactionProtocol, Transactor> open = new EnumMap<>(TransactionProtocol.class);
    private RawProducer unanswered;
    private RawProducer fenced;
    private RawProducer unwritten;

    /** Leaves the broker stopped. */
    abstract void bringDown() throws Exception;

    @BeforeParameterizedClassInvocation
    final void buildStateAndRestart() throws Exception {
        openConnections();
        for (TransactionProtocol protocol : TransactionProtocol.values()) {
            var partition = create(protocol.name());
            var transactor = newTransactor(protocol);
            transactor
                    .write(partition, "committed")
                    .sendOffset(group(protocol), partition, 1)
                    .commit();
            transactor
                    .write(partition, "aborted")
                    .sendOffset(group(protocol), partition, 2)
                    .abort();
            transactor.write(partition, "open").sendOffset(group(protocol), partition.sibling(1), 3);
            open.put(protocol, transactor);
        }
        leaveProducersMidway(create("others"));

        bringDown();

        closeConnections();
        startAgain();
        RawTransactionalId.awaitCoordinator(wire);
    }

    private void leaveProducersMidway(RawPartition partition) {
        unanswered = newTransactionalId().start().add(partition);
        unanswered.finish(5, true);
        fenced = newTransactionalId().start();
        fenced.transactionalId().start();
        unwritten = newTransactionalId().start().add(partition);
    }

    @ParameterizedTest
    @EnumSource
    void endedTransactionsKeepTheirOutcomesAndAnOpenOneGoesOnToCommit(TransactionProtocol protocol) {
        var partition = find(protocol.name());
        var transactor = open.get(protocol).moveTo(wire);

        assertThat(transactor.transactionalId().state()).isEqualTo("Ongoing");
        assertThat(partition.transactions().stableOffset()).isEqualTo(4);
        assertThat(clients.readCommitted(partition)).containsExactly("committed");
        assertThat(group(protocol).stable(9, partition).offset()).isEqualTo(1);
        assertThat(group(protocol).stable(9, partition.sibling(1))).isEqualTo(Committed.unstable(1));

        transactor.write(partition, "after").commit();

        assertThat(clients.readCommitted(partition)).containsExactly("committed", "open", "after");
        assertThat(group(protocol).allStable(9)).extracting(Committed::offset).containsExactlyInAnyOrder(1L, 3L);
    }

    @Test
    void aCommitWhoseReplyWasLostCanBeRepeated() {
        assertThat(unanswered.on(wire).end(5, true)).isEqualTo(unanswered.nextEpoch());
    }

    @Test
    void aFencedProducerStaysFencedAndItsIdKeepsCounting() {
        RawProducer zombie = fenced.on(wire);

        assertThat(zombie.add(3, find("others"))).containsExactly(Errors.PRODUCER_FENCED);
        assertThat(zombie.transactionalId().start()).isEqualTo(zombie.atEpoch(2));
    }

    @Test
    void aPartitionThatWasAddedBeforeCanBeWrittenAfter() {
        var partition = find("others");

        assertThat(unwritten.on(wire).produce(11, partition, 0)).isEqualTo(Errors.NONE);
        unwritten.on(wire).finish(4, true);

        assertThat(clients.readCommitted(partition)).containsExactly("at 0");
    }

    @Test
    void noProducerIdIsIssuedTwice() {
        assertThat(newTransactionalId().start().id()).isGreaterThan(unwritten.id());
    }

    /** The first of a new topic's two partitions. */
    private RawPartition create(String topic) {
        return new RawPartition(wire, topics.create(topic, 2, Map.of()), 0);
    }

    private RawPartition find(String topic) {
        return new RawPartition(wire, topics.await(topic, 2), 0);
    }

    private RawGroup group(TransactionProtocol protocol) {
        return new RawGroup(wire, protocol.name());
    }
}
