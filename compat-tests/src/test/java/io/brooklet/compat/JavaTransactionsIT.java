package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Transactions through the real producer, consumer and admin client. */
@SpreadLeaders
class JavaTransactionsIT extends Scenario {
    private String name;
    private RawPartition output;

    @BeforeEach
    void createOutput() {
        name = newTransactionalId().name();
        output = new RawPartition(wire, topics.create(2), 0);
    }

    @Test
    void aConsumerSeesEachCommittedTransactionInBothPartitionsAndNoAbortedOne() throws Exception {
        var producer = start(Map.of());
        List<String> committed = new ArrayList<>();

        for (int i = 0; i < 12; i++) {
            producer.beginTransaction();
            send(producer, output, "value " + i);
            send(producer, output.sibling(1), "value " + i);
            if (i % 3 == 1) {
                producer.abortTransaction();
            } else {
                producer.commitTransaction();
                committed.add("value " + i);
            }
        }

        assertThat(readWhenEnded(output)).isEqualTo(committed);
        assertThat(readWhenEnded(output.sibling(1))).isEqualTo(committed);
        assertThat(output.transactions().markers())
                .as("the client chose the second protocol, so each marker has a new epoch")
                .extracting(Marker::epoch)
                .hasSize(12)
                .doesNotHaveDuplicates();
    }

    @Test
    void aProcessorsOffsetsAndOutputAreCommittedOrAbortedTogether() throws Exception {
        var input = newPartition();
        input.append(Batches.of("a", "b"));
        var consumer = clients.consumer(Map.of("group.id", unique("group")));
        consumer.subscribe(List.of(input.topic().name()));
        List<String> values = Clients.readValues(consumer, 2);
        var producer = start(Map.of());

        for (int i = 0; i < 2; i++) {
            producer.beginTransaction();
            send(producer, output, values.get(i) + " processed");
            producer.sendOffsetsToTransaction(offsets(input, i + 1), consumer.groupMetadata());
            if (i == 0) {
                producer.commitTransaction();
            } else {
                producer.abortTransaction();
            }
        }

        assertThat(consumer.committed(Set.of(input.topicPartition())).values())
                .extracting(OffsetAndMetadata::offset)
                .containsExactly(1L);
        assertThat(readWhenEnded(output)).containsExactly("a processed");
    }

    @Test
    void aProcessorThatHasLeftItsGroupCannotCommitOffsets() {
        var input = newPartition();
        input.append(Batches.of("a"));
        var consumer = clients.consumer(Map.of("group.id", unique("group")));
        consumer.subscribe(List.of(input.topic().name()));
        Clients.read(consumer, 1);
        var membership = consumer.groupMetadata();
        consumer.unsubscribe();
        new RawGroup(wire, membership.groupId()).awaitState("Empty");
        var producer = start(Map.of());
        producer.beginTransaction();

        assertThatThrownBy(() -> producer.sendOffsetsToTransaction(offsets(input, 1), membership))
                .isInstanceOf(CommitFailedException.class);
    }

    @Test
    void aSecondProducerFencesTheFirstAndAbortsItsTransaction() throws Exception {
        var zombie = start(Map.of());
        zombie.beginTransaction();
        send(zombie, output, "zombie");

        var successor = start(Map.of());

        assertThatThrownBy(zombie::commitTransaction).isInstanceOf(ProducerFencedException.class);
        successor.beginTransaction();
        send(successor, output, "successor");
        successor.commitTransaction();
        assertThat(readWhenEnded(output)).containsExactly("successor");
    }

    @Test
    void aProducerGoesOnAfterARefusedRecordAndAnAbort() throws Exception {
        var strict = newPartition(Map.of("max.message.bytes", "1000"));
        var producer = start(Map.of());
        producer.beginTransaction();
        send(producer, strict, "aborted");
        assertFails(
                producer.send(new ProducerRecord<>(strict.topic().name(), "x".repeat(2000))), Errors.MESSAGE_TOO_LARGE);

        assertThatThrownBy(producer::commitTransaction).isInstanceOf(KafkaException.class);
        producer.abortTransaction();

        producer.beginTransaction();
        send(producer, strict, "committed");
        producer.commitTransaction();
        assertThat(readWhenEnded(strict)).containsExactly("committed");
    }

    @Test
    void theAdminClientDescribesAnOpenTransactionAndFencesItsProducer() throws Exception {
        var producer = start(Map.of("transaction.timeout.ms", 500_000));
        producer.beginTransaction();
        send(producer, output, "open");
        Admin admin = clients.admin();

        var description =
                admin.describeTransactions(List.of(name)).description(name).get();
        assertThat(description.transactionTimeoutMs()).isEqualTo(500_000);
        assertThat(description.topicPartitions()).containsExactly(output.topicPartition());
        assertThat(admin.listTransactions().all().get())
                .extracting(TransactionListing::transactionalId, TransactionListing::state)
                .contains(tuple(name, org.apache.kafka.clients.admin.TransactionState.ONGOING));
        assertThat(admin.describeProducers(List.of(output.topicPartition()))
                        .partitionResult(output.topicPartition())
                        .get()
                        .activeProducers())
                .extracting(state -> state.producerId(), state -> state.currentTransactionStartOffset())
                .containsExactly(tuple(description.producerId(), OptionalLong.of(0)));

        admin.fenceProducers(List.of(name)).all().get();

        assertThatThrownBy(producer::commitTransaction).isInstanceOf(ProducerFencedException.class);
        assertThat(readWhenEnded(output)).isEmpty();
    }

    private KafkaProducer<String, String> start(Map<String, ?> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(Map.of("transactional.id", name, "linger.ms", 0, "retry.backoff.ms", 10));
        var producer = clients.producer(all);
        producer.initTransactions();
        return producer;
    }

    private static void send(KafkaProducer<String, String> producer, RawPartition partition, String value)
            throws Exception {
        producer.send(new ProducerRecord<>(partition.topic().name(), partition.index(), null, value))
                .get();
    }

    private static Map<TopicPartition, OffsetAndMetadata> offsets(RawPartition partition, long offset) {
        return Map.of(partition.topicPartition(), new OffsetAndMetadata(offset));
    }

    private List<String> readWhenEnded(RawPartition partition) {
        eventually().until(() -> partition.transactions().stableOffset() == partition.endOffset());
        return clients.readCommitted(partition);
    }
}
