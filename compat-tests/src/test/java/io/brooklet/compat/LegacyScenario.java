package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.fixture.OldWire;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.KafkaLauncher;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;

/** The base of a scenario class about what Kafka 4 dropped. Its reference is the last Kafka that had it. */
abstract class LegacyScenario extends Scenario {
    private static BrokerProcess oldKafka;

    @Override
    final BrokerProcess openBroker(BrokerKind brokerKind) throws Exception {
        return brokerKind == BrokerKind.KAFKA ? oldKafka() : Brokers.shared(brokerKind);
    }

    /** It ends with the JVM. */
    private static synchronized BrokerProcess oldKafka() throws Exception {
        if (oldKafka == null) {
            var launcher = KafkaLauncher.forTests(new ClassPath("kafka-legacy"));
            BrokerProcess started = BrokerProcess.prepare(launcher, FreePorts.next(), Map.of());
            started.start();
            Brokers.awaitCoordinators(started);
            oldKafka = started;
        }
        return oldKafka;
    }

    final OldPartition newOldPartition() {
        return newOldPartition(Map.of());
    }

    final OldPartition newOldPartition(Map<String, String> settings) {
        String name = unique("topic");
        assertError(
                topics.requestCreation(7, RawTopics.creatable(name, 1, settings))
                        .errorCode(),
                Errors.NONE);
        return awaitLeader(name);
    }

    final OldPartition awaitLeader(String topic) {
        var partition = new OldPartition(new OldWire(wire), topic);
        eventually()
                .untilAsserted(() -> assertThat(partition.listOffsets(RawPartition.LATEST, 1))
                        .containsExactly(0L, 0L));
        return partition;
    }

    /** Appends a V2 batch, on a connection of its own. */
    final void append(OldPartition partition, MemoryRecords batch) {
        RawPartition modern = modern(partition);
        assertError(modern.produce(7, modern.produceRequest(batch)).errorCode(), Errors.NONE);
    }

    /** The batches as they are stored. */
    final List<RecordBatch> stored(OldPartition partition) {
        RawPartition modern = modern(partition);
        return Batches.in(modern.fetch(11, modern.fetchRequest(0)));
    }

    /** Waits for the offset that a transaction commits for the group that is named after the topic. */
    final void awaitStableOffset(OldPartition partition, long offset) {
        var group = new RawGroup(wire, partition.topic());
        RawPartition modern = modern(partition);
        eventually()
                .untilAsserted(
                        () -> assertThat(group.stable(7, modern).offset()).isEqualTo(offset));
    }

    private RawPartition modern(OldPartition partition) {
        return new RawPartition(connect(), new Topic(partition.topic(), Uuid.ZERO_UUID), 0);
    }
}
