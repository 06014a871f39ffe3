package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeleteRecordsIT extends CleaningScenario {
    private static final long HIGH_WATERMARK = -1;

    @ParameterizedTest
    @Versions(ApiKeys.DELETE_RECORDS)
    void everyVersionMovesTheStart(int version) {
        var log = newLog(Map.of()).write("a=1").write("b=1").write("c=1");

        var reply = log.partition().deleteRecords(version, 2);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.lowWatermark()).isEqualTo(2);
        assertThat(log.read()).containsExactly("2:c=1");
        assertError(log.partition().fetch(1).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertThat(log.partition().fetch(2).logStartOffset()).isEqualTo(2);
        assertThat(log.partition().produce(Batches.of("d")).logStartOffset()).isEqualTo(2);
    }

    @Test
    void minusOneDeletesEverythingAndKeepsTheNextOffset() {
        var log = newLog(Map.of()).write("a=1", "b=1");

        assertThat(log.partition().deleteBefore(HIGH_WATERMARK)).isEqualTo(2);

        assertThat(Batches.in(log.partition().fetch(2))).isEmpty();
        assertThat(log.write("c=1").read()).containsExactly("2:c=1");
    }

    @Test
    void aPartitionThatWasNeverWrittenStartsAtZero() {
        var partition = newPartition();

        assertThat(partition.deleteBefore(HIGH_WATERMARK)).isZero();
        assertThat(partition.deleteBefore(0)).isZero();
    }

    @Test
    void theStartNeverMovesBack() {
        var partition = newLog(Map.of()).write("a=1", "b=1", "c=1").partition();
        partition.deleteBefore(2);

        assertThat(partition.deleteBefore(1)).isEqualTo(2);
        assertThat(partition.startOffset()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {3, Long.MAX_VALUE, -2})
    void anOffsetOutsideTheLogIsRefused(long offset) {
        var partition = newLog(Map.of()).write("a=1", "b=1").partition();

        assertRefused(partition, offset, Errors.OFFSET_OUT_OF_RANGE);
        assertThat(partition.startOffset()).isZero();
    }

    @Test
    void anUnknownTopicOrPartitionIsRefused() {
        assertRefused(new RawPartition(wire, Topic.unknown(), 0), 0, Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertRefused(newPartition().sibling(1), 0, Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void anInternalTopicIsRefused() {
        var offsets = new RawPartition(wire, topics.await("__consumer_offsets", 1), 0);

        assertRefused(offsets, 0, Errors.INVALID_TOPIC_EXCEPTION);
    }

    @Test
    void aCompactedTopicNeedsTheDeletePolicyToo() {
        var compacted = newCompactedLog(Map.of()).write("a=1");
        var both = newCompactedLog(Map.of("cleanup.policy", "compact,delete")).write("a=1");

        assertRefused(compacted.partition(), 1, Errors.POLICY_VIOLATION);
        assertThat(compacted.read()).containsExactly("0:a=1");
        assertThat(both.partition().deleteBefore(1)).isEqualTo(1);
    }

    @Test
    void eachPartitionOfARequestHasItsOwnOutcome() throws Exception {
        var first = new RawPartition(wire, topics.create(2), 0);
        var second = first.sibling(1);
        first.append(Batches.of("a", "b"));

        var results = clients.admin()
                .deleteRecords(Map.of(
                        first.topicPartition(), RecordsToDelete.beforeOffset(1),
                        second.topicPartition(), RecordsToDelete.beforeOffset(1)))
                .lowWatermarks();

        assertThat(results.get(first.topicPartition()).get().lowWatermark()).isEqualTo(1);
        assertFails(results.get(second.topicPartition()), Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void aStartInsideABatchServesTheWholeBatchAndConsumersSkipItsHead() {
        var partition = newPartition();
        partition.append(Batches.of("a", "b", "c"));

        assertThat(partition.deleteBefore(1)).isEqualTo(1);

        assertError(partition.fetch(0).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertThat(Batches.values(partition.fetch(1))).containsExactly("a", "b", "c");
        var consumer = clients.consumer(Map.of());
        consumer.assign(List.of(partition.topicPartition()));
        assertThat(Clients.readValues(consumer, 2)).containsExactly("b", "c");
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "GZIP"})
    void aLookupByTimeNeverAnswersBelowTheStart(CompressionType codec) {
        var partition = newPartition();
        partition.append(Batches.at(codec, 10));
        partition.append(Batches.at(codec, 90, 30, 40));

        partition.deleteBefore(2);

        assertThat(LongStream.of(0, 35, 50).mapToObj(time -> partition.listOffset(Batches.T0 + time)))
                .extracting(found -> found.offset(), found -> found.timestamp())
                .containsExactly(tuple(2L, Batches.T0 + 30), tuple(3L, Batches.T0 + 40), tuple(-1L, -1L));
    }

    @Test
    void segmentsWhollyBelowTheStartAreRemoved() {
        var log = newLog(Map.of("retention.ms", "-1"));
        log.write("a=1").roll().write("b=1").write("c=1").roll().write("d=1");

        log.partition().deleteBefore(2);

        eventually().untilAsserted(() -> assertThat(folder(log).segments()).containsExactly(1L, 3L));
        assertThat(log.read()).containsExactly("2:c=1", "3:d=1");
    }

    private static void assertRefused(RawPartition partition, long offset, Errors expected) {
        var reply = partition.deleteRecords(2, offset);
        assertError(reply.errorCode(), expected);
        assertThat(reply.lowWatermark()).isEqualTo(-1);
    }
}
