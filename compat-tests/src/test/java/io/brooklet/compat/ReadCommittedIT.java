package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.PartitionTransactions.aborted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.PartitionFolder;
import io.brooklet.compat.fixture.PartitionTransactions;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last stable offset and the list of aborted transactions, in Fetch and ListOffsets. */
class ReadCommittedIT extends Scenario {
    private static final long MAX_TIMESTAMP = -3;

    private RawPartition partition;
    private PartitionTransactions committed;
    private Transactor first;
    private Transactor second;

    @BeforeEach
    void createPartitionAndProducers() {
        partition = newPartition();
        committed = partition.transactions();
        first = newTransactor(TransactionProtocol.ORIGINAL);
        second = newTransactor(TransactionProtocol.V2);
    }

    @ParameterizedTest
    @Versions(ApiKeys.FETCH)
    void everyVersionStopsBelowTheOpenTransactionAndListsTheAbortedOne(int version) {
        first.write(partition, "aborted").abort();
        second.write(partition, "open");
        partition.append(Batches.of("behind it"));

        var stable = partition.fetch(version, committed.fetchRequest(0));
        var all = partition.fetch(version, partition.fetchRequest(0));

        assertThat(offsets(stable)).containsExactly(0L, 1L);
        assertThat(stable.abortedTransactions()).containsExactly(aborted(first.id(), 0));
        assertThat(offsets(all)).containsExactly(0L, 1L, 2L, 3L);
        assertThat(all.abortedTransactions()).isNull();
        assertThat(List.of(stable, all))
                .extracting(PartitionData::lastStableOffset, PartitionData::highWatermark)
                .containsOnly(tuple(2L, 4L));
    }

    @Test
    void theStableOffsetIsTheStartOfTheOldestOpenTransaction() {
        first.producer().add(partition);
        partition.append(Batches.of("plain"));
        assertThat(committed.stableOffset()).as("added but not written").isEqualTo(1);

        first.write(partition, "a");
        second.write(partition, "b").commit().write(partition, "c");
        first.write(partition, "d");
        assertThat(committed.stableOffset()).isEqualTo(1);

        first.abort();
        assertThat(committed.stableOffset()).isEqualTo(4);

        second.commit();
        assertThat(committed.stableOffset()).isEqualTo(8);
    }

    @Test
    void aFetchFromTheStableOffsetToTheEndIsEmptyAndNoError() {
        first.write(partition, "a").write(partition, "b");

        assertThat(List.of(committed.fetch(0), committed.fetch(1), committed.fetch(2)))
                .allSatisfy(reply -> {
                    assertThat(offsets(reply)).isEmpty();
                    assertThat(reply.abortedTransactions()).isEmpty();
                    assertThat(reply.lastStableOffset()).isZero();
                });
        assertError(committed.fetch(3).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void anAbortedTransactionIsListedFromWithinItUpToItsMarker() {
        first.write(partition, "a").write(partition, "b").abort();
        first.write(partition, "c").commit();

        assertThat(committed.fetch(1).abortedTransactions()).containsExactly(aborted(first.id(), 0));
        assertThat(committed.fetch(2).abortedTransactions()).containsExactly(aborted(first.id(), 0));
        assertThat(committed.fetch(3).abortedTransactions()).isEmpty();
        assertThat(clients.readCommitted(partition, 1)).containsExactly("c");
    }

    /** kafkajs walks the list in the order given. */
    @Test
    void kafkaListsAbortsInTheOrderOfTheirMarkersAndBrookletByFirstOffset() {
        first.write(partition, "outer");
        second.write(partition, "inner").abort();
        first.abort();
        var outer = aborted(first.id(), 0);
        var inner = aborted(second.id(), 1);

        assertThat(committed.fetch(0).abortedTransactions())
                .isEqualTo(kind == BrokerKind.KAFKA ? List.of(inner, outer) : List.of(outer, inner));
    }

    @Test
    void aShortFetchListsATransactionThatIsAbortedSegmentsLater() {
        var log = KeyedLog.create(topics, unique("topic"), Map.of("segment.bytes", "1048576"));
        String large = "k=" + "x".repeat(600_000);
        first.write(log, "k=long");
        second.write(log, large)
                .abort()
                .write(log, large)
                .abort()
                .write(log, large)
                .commit();
        first.abort();

        var reply = log.partition()
                .fetch(12, log.partition().transactions().fetchRequest(0).setMaxBytes(1));

        assertThat(PartitionFolder.in(broker.dataFolder(), log.partition()).path())
                .isDirectoryContaining("glob:**/00000000000000000005.log");
        assertThat(offsets(reply)).containsExactly(0L);
        assertThat(reply.abortedTransactions()).contains(aborted(first.id(), 0));
    }

    @Test
    void aMarkerWakesAWaitingFetchWhichCarriesTheAbortedList() {
        WireClient reader = connect();
        reader.send(committed.fetchRequest(0).setMaxWaitMs(120_000), 12);
        first.write(partition, "a");
        // Nothing announces that a fetch is parked, so this outlasts a short poll that was sent after it.
        partition.fetch(12, committed.fetchRequest(0).setMaxWaitMs(50));
        assertThat(reader.hasReply()).isFalse();

        first.abort();

        var reply = RawPartition.only(reader.receive(FetchResponseData.class));
        assertThat(offsets(reply)).containsExactly(0L, 1L);
        assertThat(reply.lastStableOffset()).isEqualTo(2);
        assertThat(reply.abortedTransactions()).containsExactly(aborted(first.id(), 0));
    }

    @Test
    void everyVersionOfListOffsetsEndsAtTheStableOffset() {
        partition.append(Batches.of("plain"));
        first.write(partition, "open");

        assertThat(IntStream.rangeClosed(2, ApiKeys.LIST_OFFSETS.latestVersion(false)))
                .extracting(version ->
                        committed.listOffset(version, RawPartition.LATEST).offset())
                .containsOnly(1L);
        assertThat(partition.endOffset()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLookupByTimeFindsNothingAtOrAboveTheStableOffset(boolean largest) {
        long target = largest ? MAX_TIMESTAMP : Batches.T0;
        partition.append(Batches.at(CompressionType.NONE, -10));
        first.write(partition, "open");

        var hidden = committed.listOffset(7, target);

        assertThat(List.of(hidden.offset(), hidden.timestamp())).containsOnly(-1L);
        assertThat(partition.listOffset(target).offset()).isEqualTo(1);
        first.commit();
        assertThat(committed.listOffset(7, target).offset())
                .as("the marker has the largest timestamp")
                .isEqualTo(largest ? 2 : 1);
    }

    @Test
    void deletingTheStartOfAnOpenTransactionLeavesTheRestOpenAndThenAborted() {
        first.write(partition, "a").write(partition, "b");

        partition.deleteBefore(1);

        assertThat(committed.stableOffset()).isEqualTo(1);
        assertThat(offsets(committed.fetch(1))).isEmpty();
        first.abort().write(partition, "c").commit();
        assertThat(clients.readCommitted(partition)).containsExactly("c");
    }

    private static List<Long> offsets(PartitionData reply) {
        return Batches.in(reply).stream().map(RecordBatch::baseOffset).toList();
    }
}
