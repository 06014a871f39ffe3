package io.brooklet.compat.history;

import static io.brooklet.compat.history.Anomaly.Kind.ABORTED_READ;
import static io.brooklet.compat.history.Anomaly.Kind.COPIED_TWICE;
import static io.brooklet.compat.history.Anomaly.Kind.DUPLICATED;
import static io.brooklet.compat.history.Anomaly.Kind.INCONSISTENT_OFFSET;
import static io.brooklet.compat.history.Anomaly.Kind.LOST;
import static io.brooklet.compat.history.Anomaly.Kind.PREMATURE_READ;
import static io.brooklet.compat.history.Anomaly.Kind.REORDERED;
import static io.brooklet.compat.history.Anomaly.Kind.SKIPPED;
import static io.brooklet.compat.history.Anomaly.Kind.STUCK;
import static io.brooklet.compat.history.Anomaly.Kind.TORN;
import static io.brooklet.compat.history.Anomaly.Kind.TORN_OFFSETS;
import static io.brooklet.compat.history.Anomaly.Kind.UNWRITTEN_READ;
import static io.brooklet.compat.history.History.Outcome.FAILED;
import static io.brooklet.compat.history.History.Outcome.OK;
import static io.brooklet.compat.history.History.Outcome.UNKNOWN;
import static io.brooklet.compat.history.HistoryBuilder.acknowledged;
import static io.brooklet.compat.history.HistoryBuilder.copy;
import static io.brooklet.compat.history.HistoryBuilder.write;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class CheckerTest {
    private static final TopicPartition A = new TopicPartition("a", 0);
    private static final TopicPartition B = new TopicPartition("b", 0);

    private final HistoryBuilder story = new HistoryBuilder();

    @Test
    void committedRecordsInTheLogAndAbortedOnesOutOfItAreSound() {
        story.transaction(OK, acknowledged(A, 1, 0), acknowledged(B, 2, 0))
                .transaction(FAILED, acknowledged(A, 3, 2))
                .transaction(OK, acknowledged(A, 4, 4))
                .pass(A, 0, "1@0", "4@4")
                .log(A, "1@0", "4@4")
                .log(B, "2@0");

        assertThat(story.anomalies()).isEmpty();
    }

    @Test
    void anUnknownOutcomeMayGoEitherWay() {
        story.transaction(UNKNOWN, write(A, 1), write(B, 2))
                .transaction(UNKNOWN, write(A, 3), write(B, 4))
                .log(A, "3@2")
                .log(B, "4@2");

        assertThat(story.anomalies()).isEmpty();
    }

    @Test
    void twoWritersMayInterleaveDifferentlyInEachPartition() {
        story.transaction("one", OK, write(A, 1), write(B, 2))
                .transaction("other", OK, write(A, 3), write(B, 4))
                .log(A, "1@0", "3@1")
                .log(B, "4@0", "2@1");

        assertThat(story.anomalies()).isEmpty();
    }

    @Test
    void aReaderMayBeginLateStopEarlyAndReadAgainAfterASeek() {
        story.transaction(OK, write(A, 1), write(A, 2), write(A, 3))
                .pass(A, 1, "2@1")
                .pass(A, 0, "1@0", "2@1")
                .pass(A, 2)
                .log(A, "1@0", "2@1", "3@2");

        assertThat(story.anomalies()).isEmpty();
    }

    @Test
    void aCommittedRecordThatIsNotInTheLogIsLost() {
        story.transaction(OK, write(A, 1)).log(A);

        assertThat(story.kinds()).containsExactly(LOST);
    }

    @Test
    void aRecordOfUnknownOutcomeThatWasReadAndThenVanishedIsLost() {
        story.transaction(UNKNOWN, write(A, 1)).pass(A, 0, "1@0").log(A);

        assertThat(story.kinds()).containsExactly(LOST);
    }

    @Test
    void aRecordAtTwoOffsetsIsDuplicated() {
        story.transaction(OK, write(A, 1)).log(A, "1@0", "1@1");

        assertThat(story.kinds()).containsExactly(DUPLICATED);
    }

    @Test
    void aRecordThatOnePassReturnsTwiceIsDuplicated() {
        story.transaction(OK, write(A, 1)).pass(A, 0, "1@0", "1@0").log(A, "1@0");

        assertThat(story.kinds()).containsExactly(DUPLICATED);
    }

    @Test
    void aPassThatGoesBackwardsIsReordered() {
        story.transaction(OK, write(A, 1), write(A, 2)).pass(A, 0, "2@1", "1@0").log(A, "1@0", "2@1");

        assertThat(story.kinds()).containsExactly(REORDERED);
    }

    @Test
    void aPassThatBeginsBeforeItsSeekIsReordered() {
        story.transaction(OK, write(A, 1)).pass(A, 1, "1@0").log(A, "1@0");

        assertThat(story.kinds()).containsExactly(REORDERED);
    }

    @Test
    void oneWritersTransactionsStoredInAnotherOrderAreReordered() {
        story.transaction(OK, write(A, 1)).transaction(OK, write(A, 2)).log(A, "2@0", "1@2");

        assertThat(story.kinds()).containsExactly(REORDERED);
    }

    @Test
    void aFailedRecordThatOnlyOnePassSawIsAnAbortedRead() {
        story.transaction(FAILED, write(A, 1)).pass(A, 0, "1@0").log(A);

        assertThat(story.kinds()).containsExactly(ABORTED_READ);
    }

    @Test
    void aFailedRecordInTheLogIsAnAbortedRead() {
        story.transaction(FAILED, write(A, 1)).log(A, "1@0");

        assertThat(story.kinds()).containsExactly(ABORTED_READ);
    }

    @Test
    void aReadBeforeTheCommitWasAskedForIsPremature() {
        story.pass(A, 0, "1@0").transaction(OK, write(A, 1)).log(A, "1@0");

        assertThat(story.kinds()).containsExactly(PREMATURE_READ);
    }

    @Test
    void aValueThatNobodySentIsUnwritten() {
        story.log(A, "1@0");

        assertThat(story.kinds()).containsExactly(UNWRITTEN_READ);
    }

    @Test
    void aValueInAnotherPartitionThanItWasSentToIsUnwritten() {
        story.transaction(OK, write(A, 1)).log(B, "1@0");

        assertThat(story.kinds()).containsExactly(UNWRITTEN_READ);
    }

    @Test
    void halfOfATransactionOfUnknownOutcomeIsTorn() {
        story.transaction(UNKNOWN, write(A, 1), write(B, 2)).log(A, "1@0").log(B);

        assertThat(story.kinds()).containsExactly(TORN);
    }

    @Test
    void halfOfACommittedTransactionIsTornAndLost() {
        story.transaction(OK, write(A, 1), write(B, 2)).log(A, "1@0").log(B);

        assertThat(story.kinds()).containsExactly(TORN, LOST);
    }

    @Test
    void anOffsetThatWasAcknowledgedForTwoRecordsIsInconsistent() {
        story.transaction(FAILED, acknowledged(A, 1, 0))
                .transaction(OK, acknowledged(A, 2, 0))
                .log(A, "2@0");

        assertThat(story.kinds()).containsExactly(INCONSISTENT_OFFSET);
    }

    @Test
    void aRecordInThePlaceOfAnAcknowledgedOneIsInconsistent() {
        story.transaction(FAILED, acknowledged(A, 1, 0))
                .transaction(OK, write(A, 2))
                .log(A, "2@0");

        assertThat(story.kinds()).containsExactly(INCONSISTENT_OFFSET);
    }

    @Test
    void aRecordAtAnotherOffsetThanWasAcknowledgedIsInconsistent() {
        story.transaction(OK, acknowledged(A, 1, 5)).log(A, "1@0");

        assertThat(story.kinds()).containsExactly(INCONSISTENT_OFFSET);
    }

    @Test
    void aRecordBetweenTwoThatAPassReturnedIsSkipped() {
        story.transaction(OK, write(A, 1), write(A, 2), write(A, 3))
                .pass(A, 0, "1@0", "3@2")
                .log(A, "1@0", "2@1", "3@2");

        assertThat(story.kinds()).containsExactly(SKIPPED);
    }

    @Test
    void aRecordBetweenASeekAndTheFirstReadIsSkipped() {
        story.transaction(OK, write(A, 1), write(A, 2)).pass(A, 0, "2@1").log(A, "1@0", "2@1");

        assertThat(story.kinds()).containsExactly(SKIPPED);
    }

    @Test
    void aLastStableOffsetBehindTheEndIsStuck() {
        story.transaction(FAILED, write(A, 1)).emptyLog(A, 0, 1);

        assertThat(story.kinds()).containsExactly(STUCK);
    }

    @Test
    void oneCommittedCopyOfEachInputBelowTheGroupsOffsetIsSound() {
        story.transaction(OK, write(A, 1), write(A, 2))
                .transaction(FAILED, copy(B, 3, 1))
                .transaction(UNKNOWN, copy(B, 4, 1))
                .log(A, "1@0", "2@1")
                .log(B, "4@2")
                .groupAt(A, 1);

        assertThat(story.anomalies()).isEmpty();
    }

    @Test
    void twoCommittedCopiesOfOneInputAreCaught() {
        story.transaction(OK, write(A, 1))
                .transaction(UNKNOWN, copy(B, 2, 1))
                .transaction(OK, copy(B, 3, 1))
                .log(A, "1@0")
                .log(B, "2@0", "3@2")
                .groupAt(A, 1);

        assertThat(story.kinds()).containsExactly(COPIED_TWICE);
    }

    @Test
    void offsetsThatWereCommittedWithoutTheirCopiesAreTorn() {
        story.transaction(OK, write(A, 1))
                .transaction(FAILED, copy(B, 2, 1))
                .log(A, "1@0")
                .log(B)
                .groupAt(A, 1);

        assertThat(story.kinds()).containsExactly(TORN_OFFSETS);
    }

    @Test
    void copiesThatWereCommittedWithoutTheirOffsetsAreTorn() {
        story.transaction(OK, write(A, 1))
                .transaction(OK, copy(B, 2, 1))
                .log(A, "1@0")
                .log(B, "2@0");

        assertThat(story.kinds()).containsExactly(TORN_OFFSETS);
    }
}
