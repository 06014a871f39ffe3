package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Brooklet writes the markers that a kill left owing. Kafka is no reference here: as one node it is fenced while it starts,
 * takes the partitions for deleted, and skips their markers.
 */
@Tag("full")
class UnfinishedTransactionsIT {
    /** In a value of {@code __transaction_state}, after the version, producer id, epoch and timeout. */
    private static final int STATE_AT = 16;

    private static final byte PREPARE_COMMIT = 2;
    private static final byte PREPARE_ABORT = 3;

    private BrokerProcess broker;
    private WireClient wire;
    private RawPartition partition;

    @BeforeEach
    void startBroker() throws Exception {
        broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of());
        wire = broker.connect();
        partition = new RawPartition(wire, new RawTopics(wire).create("orders", 2, Map.of()), 0);
    }

    @AfterEach
    void closeBroker() {
        wire.close();
        broker.close();
    }

    /** No kill can be aimed between two markers, so the logs are cut back to that moment. */
    @ParameterizedTest
    @CsvSource({"V2, true", "ORIGINAL, false"})
    void aDecidedTransactionIsFinishedInEveryPartitionAndInItsGroup(TransactionProtocol protocol, boolean commit)
            throws Exception {
        RawProducer producer = new RawTransactionalId(wire, "decided").start();
        new Transactor(protocol, producer)
                .write(partition, "marked")
                .write(partition.sibling(1), "unmarked")
                .sendOffset(new RawGroup(wire, "billing"), partition, 7)
                .end(commit);
        broker.kill();
        byte decision = commit ? PREPARE_COMMIT : PREPARE_ABORT;
        cutAfterLast(
                "__transaction_state-0",
                batch -> batch.iterator().next().value().get(STATE_AT) == decision);
        cutAfterLast("orders-1", batch -> !batch.isControlBatch());
        cutAfterLast("__consumer_offsets-0", batch -> !batch.isControlBatch());

        startAgain();

        producer.on(wire).transactionalId().awaitEnd(commit);
        var marker = new Marker(1, commit, producer.id(), protocol.epochAfter(0));
        assertThat(partition.sibling(1).transactions().markers()).containsExactly(marker);
        assertThat(partition.transactions().markers()).startsWith(marker).allMatch(each -> each.commit() == commit);
        assertThat(new RawGroup(wire, "billing").stable(9, partition))
                .isEqualTo(commit ? new Committed(0, 7, 0, "at 7", Errors.NONE) : Committed.nothing(0));
        assertThat(producer.on(wire).end(protocol.endVersion(), commit).error())
                .as("a repeat")
                .isEqualTo(Errors.NONE);
    }

    @Test
    void anAbandonedTransactionStillTimesOut() throws Exception {
        var id = new RawTransactionalId(wire, "abandoned");
        RawProducer producer = id.start(id.initRequest().setTransactionTimeoutMs(1000));
        assertThat(producer.produce(12, partition, 0)).isEqualTo(Errors.NONE);
        broker.kill();

        startAgain();

        producer.on(wire).transactionalId().awaitEnd(false);
        assertThat(partition.transactions().markers()).startsWith(new Marker(1, false, producer.id(), 1));
        assertThat(partition.transactions().stableOffset()).isEqualTo(partition.endOffset());
    }

    private void startAgain() throws Exception {
        wire.close();
        broker.start();
        wire = broker.connect();
        partition = partition.on(wire);
    }

    private void cutAfterLast(String folder, Predicate<RecordBatch> kept) throws IOException {
        Path file = broker.dataFolder().resolve(folder).resolve("00000000000000000000.log");
        var records = MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(file)));
        long position = 0;
        long cut = 0;
        for (RecordBatch batch : records.batches()) {
            position += batch.sizeInBytes();
            if (kept.test(batch)) {
                cut = position;
            }
        }
        assertThat(cut).as("bytes kept of %s", folder).isStrictlyBetween(0L, position);
        try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(cut);
        }
    }
}
