package io.brooklet.coordinator.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.membership.AllTopicPermissions;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.TransactionMarker;
import org.junit.jupiter.api.Test;

class PendingOffsetsTest {
    private final TestGroup group = new TestGroup(false);
    private final TestGroup.Client client = group.new Client("a", null);

    @Test
    void anOffsetIsHiddenUntilItsTransactionCommitsEvenAcrossARestart() {
        client.commit(1);
        write(7, 5);
        group.restart();

        assertThat(group.committedOffset()).isOne();
        assertThat(group.fetch(true).errorCode()).isEqualTo(ErrorCode.UNSTABLE_OFFSET_COMMIT);
        end(7, true);
        assertThat(group.fetch(true).committedOffset()).isEqualTo(5);
    }

    @Test
    void theOffsetThatWasWrittenLastWinsWhicheverTakesEffectFirst() {
        write(7, 1);
        client.commit(2);
        end(7, true);
        assertThat(group.committedOffset()).isEqualTo(2);

        write(7, 3);
        write(8, 4);
        write(9, 5);
        end(8, true);
        end(9, false);
        end(7, true);
        assertThat(group.committedOffset()).isEqualTo(4);
        group.restart();
        assertThat(group.fetch(true).committedOffset()).isEqualTo(4);
    }

    @Test
    void nothingExpiresWhileAnOffsetIsPending() {
        client.commit(1);
        write(7, 5);

        group.advance(2L * TestGroup.RETENTION_MS);
        assertThat(group.committedOffset()).isOne();
        end(7, false);
        group.advance(TestGroup.RETENTION_MS);

        assertThat(group.describe().groupState()).isEqualTo("Dead");
    }

    @Test
    void aCommitDoesNotReviveTheOffsetsOfADeletedGroup() {
        write(7, 5);

        assertThat(group.now(group.coordinator.delete(TestGroup.ID))).isEqualTo(ErrorCode.NONE);
        end(7, true);

        assertThat(group.committedOffset()).isEqualTo(-1);
    }

    private void write(long producerId, long offset) {
        var context = new CommitContext(
                false, new ProducerEpoch(producerId, (short) 0), () -> ErrorCode.NONE, new AllTopicPermissions());
        assertThat(group.now(client.commit(offset, "", context))).isEqualTo(ErrorCode.NONE);
    }

    private void end(long producerId, boolean commit) {
        group.now(group.coordinator.endTransaction(
                0, new TransactionMarker(producerId, (short) 0, commit, 0), () -> ErrorCode.NONE));
    }
}
