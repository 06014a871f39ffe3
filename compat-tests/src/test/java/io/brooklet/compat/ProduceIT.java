package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.Frames;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProduceIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.PRODUCE)
    void everyVersionAppendsAndReturnsTheBaseOffset(int version) {
        var partition = newPartition();
        partition.append(Batches.of("a", "b"));

        var reply = wire.call(partition.produceRequest(Batches.of("c")), version, ProduceResponseData.class);

        var topic = reply.responses().iterator().next();
        assertThat(version >= 13 ? topic.topicId() : topic.name())
                .isEqualTo(
                        version >= 13
                                ? partition.topic().id()
                                : partition.topic().name());
        assertThat(RawPartition.only(reply))
                .isEqualTo(new PartitionProduceResponse()
                        .setBaseOffset(2)
                        .setLogAppendTimeMs(-1)
                        .setLogStartOffset(version >= 5 ? 0 : -1));
        assertThat(partition.values()).containsExactly("a", "b", "c");
    }

    @Test
    void acksZeroGetsNoReply() {
        var partition = newPartition();

        sendWithoutAcks(partition, Batches.of("unacknowledged"));

        // A reply to the Produce would arrive here, under the wrong correlation id.
        assertThat(partition.append(Batches.of("acknowledged"))).isEqualTo(1);
    }

    @Test
    void aFailureWithAcksZeroClosesTheConnection() {
        sendWithoutAcks(newPartition().sibling(1), Batches.of("lost"));

        assertThat(wire.awaitDisconnect()).isTrue();
    }

    private void sendWithoutAcks(RawPartition partition, MemoryRecords batch) {
        wire.write(Frames.of(
                wire.header(ApiKeys.PRODUCE.id, 9),
                Frames.encode(partition.produceRequest(batch).setAcks((short) 0), 9)));
    }

    @ParameterizedTest
    @CsvSource({"1, NONE, 0", "-1, NONE, 0", "2, INVALID_REQUIRED_ACKS, -1", "-2, INVALID_REQUIRED_ACKS, -1"})
    void acksMustBeNoneOneOrAll(short acks, Errors expected, long baseOffset) {
        var partition = newPartition();

        var reply =
                partition.produce(9, partition.produceRequest(Batches.of("a")).setAcks(acks));

        assertError(reply.errorCode(), expected);
        assertThat(reply.baseOffset()).isEqualTo(baseOffset);
        assertThat(partition.endOffset()).isEqualTo(baseOffset + 1);
    }

    @ParameterizedTest
    @CsvSource({"3, UNKNOWN_TOPIC_OR_PARTITION", "12, UNKNOWN_TOPIC_OR_PARTITION", "13, UNKNOWN_TOPIC_ID"})
    void anUnknownTopicIsRefusedAndNotCreated(int version, Errors expected) {
        var partition = new RawPartition(wire, Topic.unknown(), 0);

        var reply = partition.produce(version, partition.produceRequest(Batches.of("a")));

        assertError(reply.errorCode(), expected);
        assertThat(reply.baseOffset()).isEqualTo(-1);
        topics.create(partition.topic().name(), 2, Map.of());
    }

    @Test
    void eachPartitionOfARequestSucceedsOrFailsAlone() {
        var good = new RawPartition(wire, topics.create(2), 0);
        var request = good.produceRequest(Batches.of("good"));
        var data = request.topicData().iterator().next().partitionData();
        data.add(new PartitionProduceData()
                .setIndex(1)
                .setRecords(new BatchEditor(Batches.of("bad")).maxTimestamp(1).withOldChecksum()));
        data.add(new PartitionProduceData().setIndex(2).setRecords(Batches.of("nowhere")));

        var reply = wire.call(request, 13, ProduceResponseData.class);

        assertThat(reply.responses().iterator().next().partitionResponses())
                .extracting(p -> p.index(), p -> Errors.forCode(p.errorCode()), p -> p.baseOffset())
                .containsExactlyInAnyOrder(
                        tuple(0, Errors.NONE, 0L),
                        tuple(1, Errors.CORRUPT_MESSAGE, -1L),
                        tuple(2, Errors.UNKNOWN_TOPIC_OR_PARTITION, -1L));
        assertThat(good.values()).containsExactly("good");
        assertThat(good.sibling(1).endOffset()).isZero();
    }

    @Test
    void clientsCannotWriteToTheOffsetsTopic() {
        var partition = new RawPartition(wire, topics.await("__consumer_offsets", 1), 0);

        assertError(partition.produce(Batches.of("a")).errorCode(), Errors.INVALID_TOPIC_EXCEPTION);
    }

    @Test
    void theSizeLimitAppliesToTheWholeBatchAsSent() {
        var largest = Batches.withValueOf(1000);
        var partition = newPartition(Map.of("max.message.bytes", Integer.toString(largest.sizeInBytes())));

        assertError(partition.produce(Batches.withValueOf(1001)).errorCode(), Errors.MESSAGE_TOO_LARGE);
        assertError(
                partition.produce(Batches.of("x".repeat(600), "x".repeat(600))).errorCode(), Errors.MESSAGE_TOO_LARGE);
        assertThat(partition.append(largest)).isZero();
        assertThat(partition.append(Batches.of(CompressionType.GZIP, "x".repeat(50_000))))
                .isEqualTo(1);
    }

    @Test
    void aBatchLargerThanASegmentIsRefused() {
        var partition = newPartition(Map.of("segment.bytes", "1048576", "max.message.bytes", "4000000"));

        assertError(partition.produce(Batches.withValueOf(1_100_000)).errorCode(), Errors.RECORD_LIST_TOO_LARGE);
        assertThat(partition.endOffset()).isZero();
    }

    @Test
    void aCompactedTopicNamesTheRecordsThatHaveNoKey() {
        var partition = newPartition(Map.of("cleanup.policy", "compact"));
        byte[] bytes = Batches.bytes("a");
        var batch = MemoryRecords.withRecords(
                Compression.NONE,
                new SimpleRecord(bytes, bytes),
                new SimpleRecord(bytes),
                new SimpleRecord(bytes, bytes),
                new SimpleRecord(bytes));

        var reply = partition.produce(8, partition.produceRequest(batch));

        assertError(reply.errorCode(), Errors.INVALID_RECORD);
        assertThat(reply.recordErrors()).extracting(error -> error.batchIndex()).containsExactly(1, 3);
        assertError(partition.produce(7, partition.produceRequest(batch)).errorCode(), Errors.INVALID_RECORD);
        assertThat(partition.endOffset()).isZero();
    }
}
