package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawMember;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** One clean restart, because Kafka's are slow: the state is built once, and each test checks a part of it. */
@Tag("full")
class RestartIT extends OwnBrokerScenario {
    private String clusterId;
    private Topic topic;
    private Topic deleted;
    private long producer;
    private long retryingProducer;
    private long unusedProducer;
    private RawMember member;

    @BeforeParameterizedClassInvocation
    void buildStateAndRestart() throws Exception {
        openConnections();
        clusterId = clients.admin().describeCluster().clusterId().get();
        topic = topics.create("kept", 2, Map.of("segment.bytes", "1048576", "max.message.bytes", "500000"));
        clients.admin()
                .createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(3)))
                .all()
                .get();
        deleted = topics.create(1);
        new RawPartition(wire, deleted, 0).append(Batches.of("gone"));
        clients.admin().deleteTopics(List.of(deleted.name())).all().get();
        writeRecords();
        writeGroups();
        closeConnections();

        broker.stop();
        startAgain();
        topics.await(topic.name(), 3);
    }

    private void writeRecords() {
        for (int i = 0; i < 5; i++) {
            partition(0)
                    .append(MemoryRecords.withRecords(
                            Compression.NONE, new SimpleRecord(Batches.T0 + i, new byte[400_000])));
        }
        producer = newProducerId();
        for (int sequence = 0; sequence < 3; sequence++) {
            partition(1).append(Batches.idempotent(producer, 1, sequence, "record " + sequence));
        }
        retryingProducer = newProducerId();
        for (int sequence = 0; sequence < 5; sequence++) {
            partition(1).append(Batches.idempotent(retryingProducer, 0, sequence, "in flight"));
        }
        unusedProducer = newProducerId();
    }

    private void writeGroups() {
        var offsets = new RawGroup(wire, "offsets");
        offsets.commit(topic, 0, 1);
        offsets.commit(10, offsets.commitRequest(topic, 0, 4, "note"));
        var removed = new RawGroup(wire, "removed");
        removed.commit(topic, 0, 1);
        assertThat(removed.delete(2)).isEqualTo(Errors.NONE);

        var live = new RawGroup(wire, "live");
        newMember(live).asInstance("instance").settleAlone();
        member = newMember(live).asInstance("instance").settleAlone();
    }

    @Test
    void theClusterAndItsTopicsKeepTheirIds() throws Exception {
        assertThat(clients.admin().describeCluster().clusterId().get()).isEqualTo(clusterId);
        assertThat(clients.admin().listTopics().listings().get())
                .extracting(t -> new Topic(t.name(), t.topicId()))
                .containsExactly(topic);
        assertError(new RawPartition(wire, deleted, 0).fetch(0).errorCode(), Errors.UNKNOWN_TOPIC_ID);
    }

    @Test
    void aTopicKeepsItsSettings() throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());

        assertThat(clients.admin()
                        .describeConfigs(List.of(resource))
                        .all()
                        .get()
                        .get(resource)
                        .get("segment.bytes")
                        .value())
                .isEqualTo("1048576");
        assertError(partition(2).produce(Batches.withValueOf(500_000)).errorCode(), Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void recordsAreFoundByOffsetAndTimeAndAppendsContinue() {
        assertThat(partition(0).batches()).extracting(RecordBatch::baseOffset).containsExactly(0L, 1L, 2L, 3L, 4L);
        assertThat(partition(0).listOffset(Batches.T0 + 3).offset()).isEqualTo(3);
        assertThat(partition(0).append(Batches.of("next"))).isEqualTo(5);
    }

    @Test
    void aPartitionThatWasNeverWrittenIsEmptyAndWritable() {
        assertThat(partition(2).append(Batches.of("first"))).isZero();
    }

    @Test
    void aProducersRetryIsStillRecognisedAndItsRulesStillHold() {
        assertThat(partition(1).append(Batches.idempotent(producer, 1, 2, "record 2")))
                .isEqualTo(2);
        assertError(
                partition(1).produce(Batches.idempotent(producer, 1, 9, "gap")).errorCode(),
                Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertError(
                partition(1)
                        .produce(Batches.idempotent(producer, 0, 3, "fenced"))
                        .errorCode(),
                Errors.INVALID_PRODUCER_EPOCH);
        assertThat(partition(1).append(Batches.idempotent(producer, 1, 3, "record 3")))
                .isEqualTo(8);
    }

    /** A snapshot holds only a producer's last batch. Brooklet's checkpoint keeps all five. */
    @Test
    void aRetryOfAnEarlierBatchIsForgottenByKafkaAndRecognisedByBrooklet() {
        var reply = partition(1).produce(Batches.idempotent(retryingProducer, 0, 0, "in flight"));

        assertError(reply.errorCode(), kind == BrokerKind.KAFKA ? Errors.OUT_OF_ORDER_SEQUENCE_NUMBER : Errors.NONE);
        assertThat(reply.baseOffset()).isEqualTo(kind == BrokerKind.KAFKA ? -1 : 3);
    }

    @Test
    void noProducerIdIsIssuedTwice() {
        assertThat(newProducerId()).isGreaterThan(Math.max(producer, unusedProducer));
    }

    @Test
    void committedOffsetsAndDeletionsAreRemembered() {
        assertThat(new RawGroup(wire, "offsets").allCommitted(10))
                .containsExactly(new RawGroup.Committed(0, 4, 0, "note", Errors.NONE));
        assertError(new RawGroup(wire, "removed").describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
    }

    @Test
    void aStableGroupCarriesOnUnderItsStaticMembersLatestId() {
        var same = newMember(new RawGroup(wire, "live")).asInstance("instance").speakingFor(member);

        assertThat(same.heartbeat()).isEqualTo(Errors.NONE);
        assertThat(same.sync(Map.of()).assignment()).asString().isEqualTo("all");
    }

    private RawPartition partition(int index) {
        return new RawPartition(wire, topic, index);
    }
}
