package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code verify --repair} brings back no aborted, deleted or replaced record unless it is told that it may. */
@OneNode
@Tag("full")
class RepairOutcomesIT {
    private static final String SEGMENT = "00000000000000000000";

    private final List<RawPartition> partitions = new ArrayList<>();
    private BrokerProcess broker;

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void aLostMarkerIsWrittenAgainFromTheTransactionIndexOrTheCoordinatorsLog() throws Exception {
        start(Map.of());
        try (WireClient wire = broker.connect()) {
            Topic topic = new RawTopics(wire).create("orders", 12, Map.of());
            for (int index = 0; index < 12; index++) {
                writeThreeTransactions(new RawPartition(wire, topic, index), TransactionProtocol.values()[index % 2]);
            }
        }
        broker.stop();
        for (int index = 0; index < 12; index++) {
            flipABitInBatch("orders-" + index, 1 + 2 * (index / 2 % 3));
            if (index >= 6) {
                Files.delete(file("orders-" + index, ".txnindex"));
            }
        }

        assertThat(verify("--repair").outputOrThrow())
                .contains("Damaged: 12. Repaired: 12.", "Wrote an abort marker", "Wrote a commit marker");

        broker.start();
        assertThat(partitions)
                .hasSize(12)
                .allSatisfy(
                        partition -> assertThat(readCommitted(partition)).containsExactly("first", "third", "plain"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"abort", "commit"})
    void anOutcomeThatNothingRecordsIsTheUsersChoice(String choice) throws Exception {
        start(Map.of());
        try (WireClient wire = broker.connect()) {
            writeThreeTransactions(
                    new RawPartition(wire, new RawTopics(wire).create("orders", 1, Map.of()), 0),
                    TransactionProtocol.ORIGINAL);
        }
        broker.stop();
        byte[] damaged = flipABitInBatch("orders-0", 3);
        Files.delete(file("orders-0", ".txnindex"));
        Files.move(
                broker.dataFolder().resolve("__transaction_state-0"),
                broker.dataFolder().resolve("gone"));

        ToolRun refused = verify("--repair");
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.output()).contains("that reaches offset 2 may have lost its marker", "--force");
        assertThat(file("orders-0", ".log")).hasBinaryContent(damaged);

        verify("--repair", "--force", "--unknown-transactions", choice).outputOrThrow();
        broker.start();
        assertThat(readCommitted(partitions.get(0)))
                .isEqualTo(
                        choice.equals("commit")
                                ? List.of("first", "second", "third", "plain")
                                : List.of("first", "third", "plain"));
    }

    @Test
    void aLossThatCouldBringBackAnOlderValueNeedsForce() throws Exception {
        start(Map.of("log.cleanup.policy", "compact"));
        Map<String, Map<String, String>> topics = Map.of(
                "own",
                Map.of("cleanup.policy", "compact,delete"),
                "inherited",
                Map.of(),
                "plain",
                Map.of("cleanup.policy", "delete"));
        try (WireClient wire = broker.connect()) {
            topics.forEach((name, settings) -> {
                var partition = new RawPartition(wire, new RawTopics(wire).create(name, 1, settings), 0);
                for (byte[] value : new byte[][] {Batches.bytes("tea"), null}) {
                    partition.append(MemoryRecords.withRecords(
                            Compression.NONE, new SimpleRecord(Batches.T0, Batches.bytes("ada"), value)));
                }
                assertThat(new RawGroup(wire, "billing").commit(partition.topic(), 0, 1))
                        .isEqualTo(Errors.NONE);
            });
        }
        broker.stop();
        flipABitInBatch("plain-0", 1);
        var atRisk = new HashMap<String, byte[]>();
        for (String log : List.of("own-0", "inherited-0", "__consumer_offsets-0")) {
            atRisk.put(log, flipABitInBatch(log, 1));
        }

        ToolRun refused = verify("--repair");

        assertThat(refused.exitCode()).isOne();
        assertThat(refused.output()).contains("offset 1 may have held a tombstone", "Damaged: 4. Repaired: 1.");
        atRisk.forEach((log, bytes) -> assertThat(file(log, ".log")).hasBinaryContent(bytes));
        assertThat(verify("--repair", "--force").outputOrThrow()).contains("Damaged: 3. Repaired: 3.");
    }

    private void start(Map<String, String> settings) throws Exception {
        broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), settings);
    }

    /** The markers get offsets 1, 3 and 5. */
    private void writeThreeTransactions(RawPartition partition, TransactionProtocol protocol) {
        new Transactor(protocol, new RawTransactionalId(partition.wire(), "writer-" + partition.index()).start())
                .write(partition, "first")
                .commit()
                .write(partition, "second")
                .abort()
                .write(partition, "third")
                .commit();
        partition.append(Batches.of("plain"));
        partitions.add(partition);
    }

    private List<String> readCommitted(RawPartition partition) {
        try (WireClient wire = broker.connect();
                var clients = new Clients(broker.address())) {
            assertThat(partition.on(wire).transactions().stableOffset()).isEqualTo(7);
            return clients.readCommitted(partition.on(wire));
        }
    }

    private byte[] flipABitInBatch(String log, int index) throws Exception {
        byte[] bytes = Files.readAllBytes(file(log, ".log"));
        int position = 0;
        for (int skipped = 0; skipped < index; skipped++) {
            position += 12 + ByteBuffer.wrap(bytes).getInt(position + 8);
        }
        bytes[position + 69] ^= 1;
        Files.write(file(log, ".log"), bytes);
        return bytes;
    }

    private Path file(String log, String suffix) {
        return broker.dataFolder().resolve(log).resolve(SEGMENT + suffix);
    }

    private ToolRun verify(String... options) throws Exception {
        return DamagedLogIT.verify(broker, options);
    }
}
