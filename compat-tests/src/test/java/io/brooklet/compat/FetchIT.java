package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FetchIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.FETCH)
    void everyVersionReturnsWholeBatchesFromTheOneThatHoldsTheOffset(int version) {
        var partition = newPartition();
        partition.append(Batches.of("a"));
        partition.append(Batches.of("b", "c"));
        partition.append(Batches.of("d"));

        var reply = wire.call(partition.fetchRequest(2), version, FetchResponseData.class);

        var topic = reply.responses().get(0);
        assertThat(version >= 13 ? topic.topicId() : topic.topic())
                .isEqualTo(
                        version >= 13
                                ? partition.topic().id()
                                : partition.topic().name());
        assertThat(reply.sessionId()).isZero();
        var data = RawPartition.only(reply);
        assertThat(Batches.values(data)).containsExactly("b", "c", "d");
        assertThat(Batches.in(data)).extracting(RecordBatch::baseOffset).containsExactly(1L, 3L);
        assertOffsets(data, 4, version >= 5 ? 0 : -1);
    }

    @Test
    void anEmptyReplyHasZeroLengthRecordsAndAllTheOffsets() {
        var partition = newPartition();
        assertThat(partition.fetch(0).records()).isEqualTo(MemoryRecords.EMPTY);
        assertOffsets(partition.fetch(0), 0, 0);

        partition.append(Batches.of("a", "b"));

        assertThat(partition.fetch(2).records()).isEqualTo(MemoryRecords.EMPTY);
        assertOffsets(partition.fetch(2), 2, 0);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 2, Long.MAX_VALUE})
    void anOffsetOutsideTheLogIsOutOfRange(long offset) {
        var partition = newPartition();
        partition.append(Batches.of("a"));

        assertFailed(partition.fetch(offset), Errors.OFFSET_OUT_OF_RANGE);
    }

    @ParameterizedTest
    @CsvSource({
        "4, UNKNOWN_TOPIC_OR_PARTITION",
        "12, UNKNOWN_TOPIC_OR_PARTITION",
        "13, UNKNOWN_TOPIC_ID",
        "18, UNKNOWN_TOPIC_ID"
    })
    void anUnknownTopicIsAnErrorOfItsPartitions(int version, Errors expected) {
        var partition = new RawPartition(wire, Topic.unknown(), 0);

        assertFailed(partition.fetch(version, partition.fetchRequest(0)), expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void anUnknownPartitionOfAKnownTopicIsAnError(int index) {
        assertFailed(newPartition().sibling(index).fetch(0), Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void readCommittedSeesAllOfALogWithoutTransactions() {
        var partition = newPartition();
        partition.append(Batches.of("a", "b"));

        var data = partition.fetch(12, partition.fetchRequest(0).setIsolationLevel(IsolationLevel.READ_COMMITTED.id()));

        assertThat(Batches.values(data)).containsExactly("a", "b");
        assertThat(data.abortedTransactions()).isNullOrEmpty();
        assertOffsets(data, 2, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyTheFirstPartitionWithRecordsMayExceedALimit(boolean limitIsPerPartition) {
        var first = new RawPartition(wire, topics.create(3), 0);
        for (int index = 0; index < 2; index++) {
            first.sibling(index).append(Batches.of("first of " + index));
            first.sibling(index).append(Batches.of("second of " + index));
        }
        var request = first.fetchRequest(0).setMaxBytes(limitIsPerPartition ? 1 << 20 : 1);
        request.topics()
                .get(0)
                .setPartitions(Stream.of(2, 1, 0)
                        .map(index -> first.sibling(index)
                                .fetchPartition(0)
                                .setPartitionMaxBytes(limitIsPerPartition ? 1 : 1 << 20))
                        .toList());

        var reply = wire.call(request, 12, FetchResponseData.class).responses().get(0);

        assertThat(reply.partitions())
                .extracting(p -> p.partitionIndex(), p -> Batches.values(p), p -> p.highWatermark())
                .containsExactly(tuple(2, List.of(), 0L), tuple(1, List.of("first of 1"), 2L), tuple(0, List.of(), 2L));
    }

    @Test
    void aLimitBetweenBatchesReturnsThoseThatFit() {
        var partition = newPartition();
        Stream.of("a", "b", "c").forEach(value -> partition.append(Batches.of(value)));
        int limitBytes = 3 * Batches.of("a").sizeInBytes() - 1;

        var data = partition.fetch(12, partition.fetchRequest(0).setMaxBytes(limitBytes));

        assertThat(Batches.values(data)).containsExactly("a", "b");
        assertThat(data.records().sizeInBytes()).isLessThanOrEqualTo(limitBytes);
    }

    @Test
    void aRequestThatOpensASessionIsAnsweredForEveryPartition() {
        var partition = new RawPartition(wire, topics.create(2), 0);
        var request = partition.fetchRequest(0).setSessionEpoch(0);
        request.topics().get(0).partitions().add(partition.sibling(1).fetchPartition(0));

        var reply = wire.call(request, 12, FetchResponseData.class);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.responses().get(0).partitions())
                .extracting(p -> p.partitionIndex())
                .containsExactly(0, 1);
    }

    @Test
    void anIncrementalRequestForAnUnknownSessionFailsAsAWhole() {
        var reply = wire.call(
                newPartition().fetchRequest(0).setSessionId(123_456).setSessionEpoch(1), 12, FetchResponseData.class);

        assertError(reply.errorCode(), Errors.FETCH_SESSION_ID_NOT_FOUND);
        assertThat(reply.responses()).isEmpty();
    }

    private static void assertOffsets(PartitionData data, long end, long start) {
        assertError(data.errorCode(), Errors.NONE);
        assertThat(data.highWatermark()).isEqualTo(end);
        assertThat(data.lastStableOffset()).isEqualTo(end);
        assertThat(data.logStartOffset()).isEqualTo(start);
        assertThat(data.preferredReadReplica()).isEqualTo(-1);
    }

    /** librdkafka cannot read null records, although the schema allows them. */
    private static void assertFailed(PartitionData data, Errors expected) {
        assertError(data.errorCode(), expected);
        assertThat(data.records()).isEqualTo(MemoryRecords.EMPTY);
    }
}
