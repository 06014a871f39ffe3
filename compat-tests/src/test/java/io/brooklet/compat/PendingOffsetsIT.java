package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A group's offsets while a transaction holds some of them, and after it ends. */
class PendingOffsetsIT extends TransactionScenario {
    private RawGroup group;
    private RawPartition partition;
    private Transactor transactor;

    @BeforeEach
    void nameGroupAndPartition() {
        group = newGroup();
        partition = anyPartition();
        transactor = new Transactor(TransactionProtocol.V2, producer);
    }

    @ParameterizedTest
    @Versions(value = ApiKeys.OFFSET_FETCH, from = 7)
    void aPendingOffsetIsInvisibleAndMakesOnlyItsOwnPartitionUnstable(int version) {
        group.commit(partition.topic(), 0, 3);
        group.commit(partition.topic(), 1, 4);

        transactor.sendOffset(group, partition, 7);

        assertThat(group.committed(version, partition.topic(), 0, 1))
                .extracting(Committed::offset)
                .containsExactly(3L, 4L);
        var untouched = new Committed(1, 4, 0, "", Errors.NONE);
        assertThat(group.stable(version, partition)).isEqualTo(Committed.unstable(0));
        assertThat(group.stable(version, partition.sibling(1))).isEqualTo(untouched);
        assertThat(group.allStable(version)).containsExactlyInAnyOrder(Committed.unstable(0), untouched);
    }

    @Test
    void aGroupsFirstOffsetIsUnstableToo() {
        transactor.sendOffset(group, partition, 7);

        assertThat(group.stable(9, partition)).isEqualTo(Committed.unstable(0));
        assertThat(group.committed(partition.topic(), 0)).isEqualTo(Committed.nothing(0));
        assertThat(group.describe().groupState()).isEqualTo("Empty");
    }

    @ParameterizedTest
    @EnumSource
    void aCommitPublishesTheLastOffsetSentAndAnAbortNone(TransactionProtocol protocol) {
        transactor = new Transactor(protocol, producer);

        transactor
                .sendOffset(group, partition, 9)
                .sendOffset(group, partition, 5)
                .commit();
        assertThat(stableOffset()).isEqualTo(5);

        transactor.sendOffset(group, partition, 6).abort();
        assertThat(stableOffset()).isEqualTo(5);

        transactor.sendOffset(group, partition.sibling(1), 1).commit();
        assertThat(stableOffset()).as("after a later commit").isEqualTo(5);
    }

    @Test
    void oneTransactionCommitsForSeveralGroups() {
        var other = newGroup();

        transactor
                .sendOffset(group, partition, 1)
                .sendOffset(other, partition, 2)
                .commit();

        assertThat(stableOffset()).isEqualTo(1);
        assertThat(other.stable(9, partition).offset()).isEqualTo(2);
    }

    @Test
    void aCommitDoesNotReplaceAPlainCommitWrittenLater() {
        transactor.sendOffset(group, partition, 7);
        group.commit(partition.topic(), 0, 3);
        assertThat(group.stable(9, partition)).isEqualTo(Committed.unstable(0));

        transactor.commit();

        assertThat(stableOffset()).isEqualTo(3);
    }

    @Test
    void ofTwoTransactionsTheOneThatWroteLaterWinsThoughItCommitsFirst() {
        transactor.sendOffset(group, partition, 10);
        newTransactor(TransactionProtocol.ORIGINAL)
                .sendOffset(group, partition, 8)
                .commit();
        assertThat(group.stable(9, partition)).isEqualTo(Committed.unstable(0));

        transactor.commit();

        assertThat(stableOffset()).isEqualTo(8);
    }

    @Test
    void aCommitDoesNotReviveADeletedGroup() {
        transactor.sendOffset(group, partition, 7);

        assertThat(group.delete(2)).isEqualTo(Errors.NONE);

        assertThePendingOffsetIsGoneForGood();
        assertError(group.describe().errorCode(), Errors.GROUP_ID_NOT_FOUND);
    }

    @Test
    void aCommitDoesNotReviveADeletedOffset() {
        transactor.sendOffset(group, partition, 7);

        assertError(group.deleteOffset(partition.topic(), 0).errorCode(), Errors.NONE);

        assertThePendingOffsetIsGoneForGood();
    }

    @Test
    void aCommitDoesNotReviveTheOffsetOfADeletedTopic() throws Exception {
        partition = newPartition();
        transactor.sendOffset(group, partition, 7);

        clients.admin().deleteTopics(List.of(partition.topic().name())).all().get();

        eventually().until(() -> group.stable(9, partition).error() == Errors.NONE);
        assertThePendingOffsetIsGoneForGood();
    }

    private void assertThePendingOffsetIsGoneForGood() {
        assertThat(group.stable(9, partition)).isEqualTo(Committed.nothing(0));
        transactor.commit();
        assertThat(group.stable(9, partition)).isEqualTo(Committed.nothing(0));
    }

    private long stableOffset() {
        Committed committed = group.stable(9, partition);
        assertThat(committed.error()).isEqualTo(Errors.NONE);
        return committed.offset();
    }
}
