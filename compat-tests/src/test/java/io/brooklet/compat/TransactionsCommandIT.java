package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.harness.ClassPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kafka's {@code kafka-transactions} tool, on a broker that lets a transaction hang. Each command starts a JVM. */
@Tag("full")
class TransactionsCommandIT extends OwnBrokerScenario {
    @Override
    Map<String, String> settings(int port) {
        return Map.of("transaction.partition.verification.enable", "false");
    }

    @Test
    void itListsAndDescribesAnOpenTransactionAndItsProducerAndThenTerminatesIt() throws Exception {
        var partition = newPartition();
        RawProducer producer =
                newTransactor(TransactionProtocol.V2).write(partition, "a", "b").producer();
        String id = Long.toString(producer.id());

        assertThat(run("list"))
                .anySatisfy(row -> assertThat(row)
                        .containsAllEntriesOf(Map.of(
                                "TransactionalId", producer.name(), "ProducerId", id, "TransactionState", "Ongoing")));
        assertThat(run("describe", "--transactional-id", producer.name()))
                .extracting("ProducerId", "TransactionState", "TopicPartitions")
                .containsExactly(tuple(id, "Ongoing", partition.topicPartition().toString()));
        assertThat(run("describe-producers", "--topic", partition.topic().name(), "--partition", "0"))
                .extracting("ProducerId", "LastSequence", "CurrentTransactionStartOffset")
                .containsExactly(tuple(id, "1", "0"));

        run("forceTerminateTransaction", "--transactionalId", producer.name());

        assertThat(partition.transactions().markers()).containsExactly(new Marker(2, false, producer.id(), 1));
    }

    @Test
    void itTellsAHangingTransactionFromALongOneAndAbortsIt() throws Exception {
        var log = new KeyedLog(newPartition());
        var partition = log.partition();
        String topic = partition.topic().name();
        RawProducer late = newTransactor(TransactionProtocol.ORIGINAL)
                .write(log, "k=committed")
                .commit()
                .producer();
        var lateRecord = new SimpleRecord(KeyedLog.TEN_HOURS_AGO, Batches.bytes("hanging"));
        assertError(late.produce(11, partition, late.batch(1, lateRecord)).errorCode(), Errors.NONE);
        var slow = newTransactor(TransactionProtocol.ORIGINAL).write(log, "k=slow");

        assertThat(run("find-hanging", "--broker-id", "1"))
                .extracting("Topic", "ProducerId", "StartOffset")
                .containsExactly(tuple(topic, Long.toString(late.id()), "2"));

        slow.commit();
        assertThat(clients.readCommitted(partition)).containsExactly("committed");
        run("abort", "--topic", topic, "--partition", "0", "--start-offset", "2");

        assertThat(clients.readCommitted(partition)).containsExactly("committed", "slow");
        assertThat(run("find-hanging", "--topic", topic)).isEmpty();
    }

    /** The rows of the table that the command prints, by column name. */
    private List<Map<String, String>> run(String... command) throws Exception {
        String[] arguments = Stream.concat(Stream.of("--bootstrap-server", broker.address()), Stream.of(command))
                .toArray(String[]::new);
        List<String[]> lines = ClassPath.KAFKA
                .run("org.apache.kafka.tools.TransactionsCommand", arguments)
                .outputOrThrow()
                .lines()
                .map(line -> line.strip().split("\\s+", -1))
                .toList();
        return lines.stream().skip(1).map(cells -> row(lines.get(0), cells)).toList();
    }

    private static Map<String, String> row(String[] names, String[] cells) {
        Map<String, String> row = new HashMap<>();
        for (int i = 0; i < cells.length; i++) {
            row.put(names[i], cells[i]);
        }
        return row;
    }
}
