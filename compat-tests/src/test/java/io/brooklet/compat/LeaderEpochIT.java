package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Versions;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaderEpochIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.OFFSET_FOR_LEADER_EPOCH)
    void theCurrentEpochEndsAtTheLogEnd(int version) {
        var partition = newPartition();
        int epoch = leaderEpochOf(partition.topic().name());
        assertThat(partition.endOfEpoch(version, epoch, epoch))
                .isEqualTo(new EpochEndOffset().setLeaderEpoch(epoch).setEndOffset(0));

        partition.append(Batches.of("a", "b"));

        assertThat(partition.endOfEpoch(version, epoch, -1))
                .isEqualTo(new EpochEndOffset().setLeaderEpoch(epoch).setEndOffset(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 500})
    void anEpochThatNeverWasHasNoEnd(int epoch) {
        var partition = newPartition();
        partition.append(Batches.of("a"));

        assertThat(partition.endOfEpoch(4, epoch, -1))
                .isEqualTo(new EpochEndOffset().setLeaderEpoch(-1).setEndOffset(-1));
    }

    @Test
    void anUnknownPartitionIsAnError() {
        assertError(newPartition().sibling(1).endOfEpoch(4, 0, -1).errorCode(), Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 99})
    void theProducersEpochIsOverwrittenWithTheOneInMetadata(int sentEpoch) {
        var partition = newPartition();

        partition.append(new BatchEditor(Batches.of("a")).leaderEpoch(sentEpoch).withOldChecksum());

        int epoch =
                topics.describe(partition.topic().name()).partitions().get(0).leaderEpoch();
        assertThat(partition.batches())
                .extracting(RecordBatch::partitionLeaderEpoch)
                .containsExactly(epoch);
    }

    @ParameterizedTest
    @CsvSource({"-1, NONE", "0, NONE", "1, UNKNOWN_LEADER_EPOCH"})
    void everyReadChecksTheClientsEpoch(int offBy, Errors expected) {
        var partition = newPartition();
        int currentEpoch = offBy < 0 ? -1 : leaderEpochOf(partition.topic().name()) + offBy;
        var fetch = partition.fetchRequest(0);
        fetch.topics().get(0).partitions().get(0).setCurrentLeaderEpoch(currentEpoch);
        var listOffsets = partition.listOffsetsRequest(RawPartition.LATEST);
        listOffsets.topics().get(0).partitions().get(0).setCurrentLeaderEpoch(currentEpoch);

        assertError(partition.fetch(12, fetch).errorCode(), expected);
        assertError(partition.listOffset(7, listOffsets).errorCode(), expected);
        assertError(partition.endOfEpoch(4, 0, currentEpoch).errorCode(), expected);
    }
}
