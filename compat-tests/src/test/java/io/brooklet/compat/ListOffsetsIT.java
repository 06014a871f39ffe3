package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ListOffsetsIT extends Scenario {
    private static final long MAX_TIMESTAMP = -3;

    @ParameterizedTest
    @Versions(ApiKeys.LIST_OFFSETS)
    void everyVersionFindsBothEndsAndATime(int version) {
        var partition = newPartition();
        partition.append(Batches.at(CompressionType.NONE, 10, 20, 30));
        int epoch = version >= 4 ? leaderEpochOf(partition.topic().name()) : -1;

        assertThat(partition.listOffset(version, partition.listOffsetsRequest(RawPartition.EARLIEST)))
                .isEqualTo(found(partition, 0, -1).setLeaderEpoch(epoch));
        assertThat(partition.listOffset(version, partition.listOffsetsRequest(RawPartition.LATEST)))
                .isEqualTo(found(partition, 3, -1).setLeaderEpoch(epoch));
        assertThat(partition.listOffset(version, partition.listOffsetsRequest(Batches.T0 + 11)))
                .isEqualTo(found(partition, 1, Batches.T0 + 20).setLeaderEpoch(epoch));
    }

    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void aTimeFindsTheFirstRecordAtOrAfterItThoughTimestampsFall(CompressionType codec) {
        var partition = newPartition();
        partition.append(Batches.at(codec, 20, 10, 50));
        partition.append(Batches.at(codec, 30, 40));
        partition.append(Batches.at(codec, 45, 90, 60));

        assertThat(partition.listOffset(0)).isEqualTo(found(partition, 0, Batches.T0 + 20));
        assertThat(partition.listOffset(Batches.T0 + 10)).isEqualTo(found(partition, 0, Batches.T0 + 20));
        assertThat(partition.listOffset(Batches.T0 + 30)).isEqualTo(found(partition, 2, Batches.T0 + 50));
        assertThat(partition.listOffset(Batches.T0 + 50)).isEqualTo(found(partition, 2, Batches.T0 + 50));
        assertThat(partition.listOffset(Batches.T0 + 60)).isEqualTo(found(partition, 6, Batches.T0 + 90));
        assertThat(partition.listOffset(Batches.T0 + 91)).isEqualTo(nothing());
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZSTD"})
    void theLargestTimestampNamesItsFirstRecordRatherThanItsBatch(CompressionType codec) {
        var partition = newPartition();
        partition.append(Batches.at(codec, 10, 90, 90, 20));
        partition.append(Batches.at(codec, 90, 30));

        assertThat(partition.listOffset(MAX_TIMESTAMP)).isEqualTo(found(partition, 1, Batches.T0 + 90));
    }

    @Test
    void anEmptyPartitionHasEndsButNoTimes() {
        var partition = newPartition();

        assertThat(partition.listOffset(RawPartition.EARLIEST).offset()).isZero();
        assertThat(partition.listOffset(RawPartition.LATEST).offset()).isZero();
        assertThat(partition.listOffset(0)).isEqualTo(nothing());
        assertThat(partition.listOffset(MAX_TIMESTAMP)).isEqualTo(nothing());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "largest timestamp, -3, 7, 0",
        "earliest local, -4, 8, 0",
        "latest tiered, -5, 9, -1",
        "earliest pending upload, -6, 11, -1"
    })
    void aSpecialValueNeedsTheVersionThatIntroducedIt(String meaning, long timestamp, int version, long offset) {
        var partition = newPartition();
        partition.append(Batches.of("a"));
        var request = partition.listOffsetsRequest(timestamp);

        assertError(partition.listOffset(version - 1, request).errorCode(), Errors.UNSUPPORTED_VERSION);
        assertError(partition.listOffset(version, request).errorCode(), Errors.NONE);
        assertThat(partition.listOffset(version, request).offset()).isEqualTo(offset);
    }

    @Test
    void readCommittedEndsAtTheLogEndWithoutTransactions() {
        var partition = newPartition();
        partition.append(Batches.of("a", "b"));

        assertThat(partition
                        .listOffset(
                                2,
                                partition
                                        .listOffsetsRequest(RawPartition.LATEST)
                                        .setIsolationLevel(IsolationLevel.READ_COMMITTED.id()))
                        .offset())
                .isEqualTo(2);
    }

    @Test
    void anUnknownTopicOrPartitionIsAnError() {
        assertThat(new RawPartition(wire, Topic.unknown(), 0).listOffset(RawPartition.LATEST))
                .isEqualTo(nothing().setErrorCode(Errors.UNKNOWN_TOPIC_OR_PARTITION.code()));
        assertError(
                newPartition().sibling(1).listOffset(RawPartition.LATEST).errorCode(),
                Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void aPartitionNamedTwiceIsInvalid() {
        var partition = newPartition();
        var request = partition.listOffsetsRequest(RawPartition.LATEST);
        var asked = request.topics().get(0).partitions().get(0);
        request.topics().get(0).setPartitions(List.of(asked, asked));

        assertError(partition.listOffset(7, request).errorCode(), Errors.INVALID_REQUEST);
    }

    private ListOffsetsPartitionResponse found(RawPartition partition, long offset, long timestamp) {
        return new ListOffsetsPartitionResponse()
                .setOffset(offset)
                .setTimestamp(timestamp)
                .setLeaderEpoch(leaderEpochOf(partition.topic().name()));
    }

    private static ListOffsetsPartitionResponse nothing() {
        return new ListOffsetsPartitionResponse().setOffset(-1).setTimestamp(-1).setLeaderEpoch(-1);
    }
}
