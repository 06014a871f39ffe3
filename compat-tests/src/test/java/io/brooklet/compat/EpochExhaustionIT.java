package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawProducer.Answer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** A transactional id at its last epoch. Getting there takes 32,766 requests for each test. */
@Tag("full")
class EpochExhaustionIT extends Scenario {
    private static final int LAST_EPOCH = Short.MAX_VALUE - 1;
    private static final int TESTS = 5;

    private final Deque<String> nearlyExhausted = new ArrayDeque<>();

    /** Kafka takes one request at a time from a connection, so each id has its own. */
    @BeforeParameterizedClassInvocation
    void useUpEpochs() {
        openConnections();
        List<RawTransactionalId> ids = Stream.generate(() ->
                        new RawTransactionalId(connect(), newTransactionalId().name()))
                .limit(TESTS)
                .toList();
        for (int epoch = 0; epoch < LAST_EPOCH; epoch++) {
            ids.forEach(id -> id.wire().send(id.initRequest(), 5));
            ids.forEach(id -> assertError(
                    id.wire().receive(InitProducerIdResponseData.class).errorCode(), Errors.NONE));
        }
        nearlyExhausted.clear();
        ids.forEach(id -> nearlyExhausted.add(id.name()));
        closeConnections();
    }

    @Test
    void aBumpGetsANewProducerIdAndSoDoesItsRetry() {
        RawProducer last = startLast(RawTransactionalId.TIMEOUT_MS);

        Answer answer = last.bump(5);

        assertIsNew(answer, last);
        assertThat(last.bump(5)).isEqualTo(answer);
    }

    @Test
    void theOriginalProtocolStaysAtTheLastEpochUntilTheNextStart() {
        RawProducer last = startLast(RawTransactionalId.TIMEOUT_MS);
        var partition = newPartition();
        new Transactor(TransactionProtocol.ORIGINAL, last)
                .write(partition, "a")
                .commit()
                .write(partition, "b")
                .commit();

        assertIsNew(last.transactionalId().init(5, last.transactionalId().initRequest()), last);

        assertThat(partition.transactions().markers())
                .extracting(Marker::epoch)
                .containsExactly(LAST_EPOCH, LAST_EPOCH);
        assertThat(last.bump(5)).isEqualTo(Answer.refused(Errors.PRODUCER_FENCED));
    }

    @Test
    void aCommitInTheSecondProtocolMarksUnderTheOldIdAndHandsOutANewOne() {
        RawProducer last = startLast(RawTransactionalId.TIMEOUT_MS);
        var partition = newPartition();
        var transactor = new Transactor(TransactionProtocol.V2, last)
                .write(partition, "old id")
                .commit();

        Answer repeat = last.end(5, true);

        assertIsNew(repeat, last);
        assertThat(repeat.producerId()).isEqualTo(transactor.id());
        assertThat(last.produce(12, partition, 1)).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        transactor.write(partition, "new id").commit();
        assertThat(partition.transactions().markers())
                .containsExactly(
                        new Marker(1, true, last.id(), LAST_EPOCH + 1), new Marker(3, true, transactor.id(), 1));
        assertThat(clients.readCommitted(partition)).containsExactly("old id", "new id");
    }

    @Test
    void aSuccessorAbortsUnderTheOldIdAndGetsANewOne() {
        RawProducer last = startLast(RawTransactionalId.TIMEOUT_MS);
        var partition = newPartition();
        new Transactor(TransactionProtocol.V2, last).write(partition, "zombie");

        RawProducer successor = last.transactionalId().start();

        assertThat(successor.id()).isNotEqualTo(last.id());
        assertThat(partition.transactions().markers()).containsExactly(new Marker(1, false, last.id(), LAST_EPOCH + 1));
        assertThat(last.end(5, true)).isEqualTo(Answer.refused(Errors.INVALID_PRODUCER_ID_MAPPING));
    }

    @Test
    void aTimeoutAbortsUnderTheOldIdAndTheProducersOwnAbortTellsItTheNewOne() {
        var partition = newPartition();
        RawProducer last = startLast(100).add(partition);

        last.transactionalId().awaitEnd(false);

        assertThat(partition.transactions().markers()).containsExactly(new Marker(0, false, last.id(), LAST_EPOCH + 1));
        assertIsNew(last.end(5, false), last);
    }

    private RawProducer startLast(int timeoutMs) {
        var id = new RawTransactionalId(wire, nearlyExhausted.remove());
        RawProducer last = id.start(id.initRequest().setTransactionTimeoutMs(timeoutMs));
        assertThat(last.epoch()).isEqualTo(LAST_EPOCH);
        return last;
    }

    private static void assertIsNew(Answer answer, RawProducer old) {
        assertThat(answer).isEqualTo(new Answer(Errors.NONE, answer.producerId(), 0));
        assertThat(answer.producerId()).isGreaterThan(old.id());
    }
}
