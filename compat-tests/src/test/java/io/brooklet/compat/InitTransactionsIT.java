package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawProducer.Answer;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the coordinator, and InitProducerId for a transactional id with no transaction open. */
class InitTransactionsIT extends TransactionScenario {
    private static final int MAX_TIMEOUT_MS = 900_000;

    @ParameterizedTest
    @Versions(value = ApiKeys.FIND_COORDINATOR, from = 1)
    void theBrokerCoordinatesEveryTransactionalId(int version) {
        var reply = transactionalId.findCoordinator(version);

        if (version < 4) {
            assertError(reply.errorCode(), Errors.NONE);
            assertThat(reply.host() + ":" + reply.port()).isEqualTo(broker.address());
        } else {
            assertThat(reply.coordinators())
                    .extracting(c -> c.key(), c -> Errors.forCode(c.errorCode()), c -> c.host() + ":" + c.port())
                    .containsExactly(tuple(transactionalId.name(), Errors.NONE, broker.address()));
        }
    }

    @ParameterizedTest
    @Versions(ApiKeys.INIT_PRODUCER_ID)
    void anIdKeepsItsProducerIdAndEachStartRaisesTheEpoch(int version) {
        var id = newTransactionalId();

        Answer first = id.init(version, id.initRequest());

        assertThat(first.producerId()).isNotNegative().isNotEqualTo(producer.id());
        assertThat(first).isEqualTo(new Answer(Errors.NONE, first.producerId(), 0));
        assertThat(id.init(version, id.initRequest())).isEqualTo(new Answer(Errors.NONE, first.producerId(), 1));
    }

    @Test
    void anEmptyIdIsInvalid() {
        assertThat(transactionalId.init(5, transactionalId.initRequest().setTransactionalId("")))
                .isEqualTo(Answer.refused(Errors.INVALID_REQUEST));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, MAX_TIMEOUT_MS + 1})
    void aTimeoutOutOfRangeIsRefusedAndFencesNobody(int timeoutMs) {
        assertThat(transactionalId.init(5, transactionalId.initRequest().setTransactionTimeoutMs(timeoutMs)))
                .isEqualTo(Answer.refused(Errors.INVALID_TRANSACTION_TIMEOUT));
        assertThat(transactionalId.describe().producerEpoch()).isEqualTo((short) producer.epoch());
    }

    @Test
    void eachStartSetsTheTimeoutUpToTheMaximum() {
        transactionalId.start(transactionalId.initRequest().setTransactionTimeoutMs(MAX_TIMEOUT_MS));

        assertThat(transactionalId.describe().transactionTimeoutMs()).isEqualTo(MAX_TIMEOUT_MS);
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.INIT_PRODUCER_ID, from = 3)
    void aRetriedBumpDoesNotFenceItsOwnSender(int version) {
        assertThat(List.of(producer.bump(version), producer.bump(version), producer.bump(version)))
                .containsOnly(producer.nextEpoch());

        producer.atEpoch(producer.epoch() + 1).add(anyPartition());
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.INIT_PRODUCER_ID, from = 3)
    void aBumpFromAnotherEpochOrProducerIdIsFenced(int version) {
        assertThat(List.of(producer.atEpoch(0), producer.atEpoch(1), producer.atEpoch(3), producer.withWrongId()))
                .extracting(other -> other.bump(version))
                .containsOnly(Answer.refused(fenced(version, 4)));
        assertThat(producer.bump(version)).isEqualTo(producer.nextEpoch());
    }

    @Test
    void aBumpIsNoLongerARetryOnceAnotherProducerHasStarted() {
        producer.bump(5);
        transactionalId.start();

        assertThat(producer.bump(5)).isEqualTo(Answer.refused(Errors.PRODUCER_FENCED));
    }

    @Test
    void aBumpFromAProducerThatMissedTheReplyToItsCommitGivesItThatEpoch() {
        producer.add(anyPartition()).finish(5, true);

        assertThat(producer.bump(5)).isEqualTo(producer.nextEpoch());
    }

    @Test
    void aBumpUnderAnUnknownIdStartsAfresh() {
        Answer answer = producer.named(unique("forgotten")).bump(5);

        assertThat(answer.producerId()).isNotNegative().isNotEqualTo(producer.id());
        assertThat(answer).isEqualTo(new Answer(Errors.NONE, answer.producerId(), 0));
    }

    @Test
    void aProducerIdAndAnEpochMustComeTogether() {
        assertThat(List.of(producer.atEpoch(-1), new RawProducer(transactionalId, -1, producer.epoch())))
                .extracting(half -> half.bump(5))
                .containsOnly(Answer.refused(Errors.INVALID_REQUEST));
    }
}
