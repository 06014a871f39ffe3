package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.message.DescribeProducersResponseData.ProducerState;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsResponseData;
import org.apache.kafka.common.message.DescribeTransactionsResponseData.TransactionState;
import org.apache.kafka.common.message.ListTransactionsRequestData;
import org.apache.kafka.common.message.ListTransactionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DescribeTransactions, ListTransactions and DescribeProducers. */
class DescribeTransactionsIT extends TransactionScenario {
    @ParameterizedTest
    @CsvSource({"ORIGINAL, true, CompleteCommit", "V2, false, CompleteAbort"})
    void aDescriptionFollowsATransactionThroughItsStates(TransactionProtocol protocol, boolean commit, String end) {
        var empty = new TransactionState()
                .setTransactionalId(producer.name())
                .setTransactionState("Empty")
                .setTransactionTimeoutMs(RawTransactionalId.TIMEOUT_MS)
                .setTransactionStartTimeMs(-1)
                .setProducerId(producer.id())
                .setProducerEpoch((short) 2);
        assertThat(transactionalId.describe()).isEqualTo(empty);

        long beforeMs = System.currentTimeMillis();
        var transactor = new Transactor(protocol, producer).write(anyPartition(), "a");
        long startMs = transactionalId.describe().transactionStartTimeMs();
        assertThat(startMs).isBetween(beforeMs, System.currentTimeMillis());

        transactor.write(anyPartition().sibling(1), "b").end(commit);
        assertThat(transactionalId.describe())
                .isEqualTo(empty.duplicate()
                        .setTransactionState(end)
                        .setTransactionStartTimeMs(startMs)
                        .setProducerEpoch((short) protocol.epochAfter(2)));

        int nextEpoch = transactionalId.start().epoch();
        assertThat(transactionalId.describe()).isEqualTo(empty.setProducerEpoch((short) nextEpoch));
    }

    @Test
    void eachIdOfARequestGetsItsOwnAnswer() {
        String unknown = unique("unknown");
        var request = new DescribeTransactionsRequestData().setTransactionalIds(List.of(unknown, "", producer.name()));

        assertThat(wire.call(request, 0, DescribeTransactionsResponseData.class).transactionStates())
                .extracting(TransactionState::transactionalId, state -> Errors.forCode(state.errorCode()))
                .containsExactlyInAnyOrder(
                        tuple(unknown, Errors.TRANSACTIONAL_ID_NOT_FOUND),
                        tuple("", Errors.INVALID_REQUEST),
                        tuple(producer.name(), Errors.NONE));
    }

    @ParameterizedTest
    @Versions(ApiKeys.LIST_TRANSACTIONS)
    void everyVersionListsIdsByStateAndProducer(int version) {
        RawProducer open = newTransactionalId().start().add(anyPartition());
        var both = of(producer, open);

        assertThat(list(version, new ListTransactionsRequestData())).contains(producer.name(), open.name());
        assertThat(wire.call(both, version, ListTransactionsResponseData.class).transactionStates())
                .extracting(t -> t.transactionalId(), t -> t.producerId(), t -> t.transactionState())
                .containsExactlyInAnyOrder(
                        tuple(producer.name(), producer.id(), "Empty"), tuple(open.name(), open.id(), "Ongoing"));
        assertThat(list(version, both.setStateFilters(List.of("Ongoing", "PrepareCommit"))))
                .containsExactly(open.name());
    }

    @Test
    void anUnknownStateIsReportedAndMatchesNothing() {
        var request = of(producer).setStateFilters(List.of("empty", "Dead", "PrepareEpochFence", "PrepareAbort"));

        assertThat(wire.call(request, 0, ListTransactionsResponseData.class).unknownStateFilters())
                .containsExactly("empty");
        assertThat(list(0, request.setStateFilters(List.of("empty")))).isEmpty();
    }

    @Test
    void aDurationKeepsOnlyTransactionsOlderThanThat() {
        producer.add(anyPartition());

        assertThat(list(1, of(producer).setDurationFilter(3_600_000))).isEmpty();
        eventually()
                .untilAsserted(() ->
                        assertThat(list(1, of(producer).setDurationFilter(1))).containsExactly(producer.name()));
    }

    @Test
    void aPatternMustMatchTheWholeIdAndAnEmptyOneMatchesAll() {
        assertThat(list(2, of(producer).setTransactionalIdPattern("trans[a-z]+-\\d+")))
                .containsExactly(producer.name());
        assertThat(list(2, of(producer).setTransactionalIdPattern("trans"))).isEmpty();
        assertThat(list(2, of(producer).setTransactionalIdPattern(""))).containsExactly(producer.name());
    }

    @Test
    void aMalformedPatternIsRefused() {
        assertError(
                wire.call(of(producer).setTransactionalIdPattern("("), 2, ListTransactionsResponseData.class)
                        .errorCode(),
                Errors.INVALID_REGULAR_EXPRESSION);
    }

    @ParameterizedTest
    @CsvSource({"ORIGINAL, 2, 1", "V2, 3, -1"})
    void aPartitionDescribesAProducerDuringAndAfterItsTransaction(
            TransactionProtocol protocol, int epochAfter, int sequenceAfter) {
        var partition = newPartition();
        partition.append(Batches.of("no producer"));
        assertThat(partition.transactions().producers()).isEmpty();

        var transactor =
                new Transactor(protocol, producer).write(partition, "a").write(partition, "b");
        var open = new ProducerState()
                .setProducerId(producer.id())
                .setProducerEpoch(2)
                .setLastSequence(1)
                .setLastTimestamp(Batches.T0)
                .setCoordinatorEpoch(-1)
                .setCurrentTxnStartOffset(1);
        assertThat(partition.transactions().producers()).containsExactly(open);

        transactor.commit();
        assertThat(partition.transactions().producers())
                .containsExactly(open.setProducerEpoch(epochAfter)
                        .setLastSequence(sequenceAfter)
                        .setLastTimestamp(partition.batches().get(3).maxTimestamp())
                        .setCoordinatorEpoch(leaderEpochOf("__transaction_state"))
                        .setCurrentTxnStartOffset(-1));
    }

    @Test
    void theOffsetsTopicDescribesAProducerWithPendingOffsets() {
        var offsets = new RawPartition(wire, topics.await("__consumer_offsets", 1), 0);
        long endBefore = offsets.endOffset();

        producer.sendOffset(5, newGroup(), anyPartition(), 1);

        assertThat(offsets.transactions().producers())
                .filteredOn(state -> state.producerId() == producer.id())
                .singleElement()
                .satisfies(state -> assertThat(state.currentTxnStartOffset()).isGreaterThanOrEqualTo(endBefore));
    }

    @Test
    void anUnknownOrInvalidPartitionHasNoProducersToDescribe() {
        var invalid = new RawPartition(wire, new Topic("a b", Topic.unknown().id()), 0);

        assertThat(List.of(unknownPartition(), anyPartition().sibling(7), invalid))
                .extracting(
                        p -> Errors.forCode(p.transactions().describeProducers().errorCode()))
                .containsExactly(
                        Errors.UNKNOWN_TOPIC_OR_PARTITION,
                        Errors.UNKNOWN_TOPIC_OR_PARTITION,
                        Errors.INVALID_TOPIC_EXCEPTION);
    }

    /** Brooklet's segments are smaller, so that a start has little to replay. */
    @Test
    void theStateTopicIsInternalCompactedAndClosedToProducers() {
        var state = new RawPartition(wire, topics.await("__transaction_state", 1), 0);

        assertThat(topics.describe(state.topic().name()).isInternal()).isTrue();
        assertThat(RawConfigs.ofTopic(wire, state.topic().name()).from(RawConfigs.SET_ON_TOPIC))
                .containsEntry("cleanup.policy", "compact")
                .containsEntry("segment.bytes", kind == BrokerKind.KAFKA ? "104857600" : "8388608");
        assertError(state.produce(Batches.of("a")).errorCode(), Errors.INVALID_TOPIC_EXCEPTION);
    }

    private static ListTransactionsRequestData of(RawProducer... producers) {
        return new ListTransactionsRequestData()
                .setProducerIdFilters(Stream.of(producers).map(RawProducer::id).toList());
    }

    private List<String> list(int version, ListTransactionsRequestData request) {
        var reply = wire.call(request, version, ListTransactionsResponseData.class);
        assertError(reply.errorCode(), Errors.NONE);
        return reply.transactionStates().stream().map(t -> t.transactionalId()).toList();
    }
}
