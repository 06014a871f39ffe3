package io.brooklet.storage.tier;

import static io.brooklet.storage.TestStore.TOPIC_ID;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.remote.FlakyStore;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.PartitionKeys;
import io.brooklet.storage.remote.RemoteErrorLog;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two replicas of a partition whose segments have different boundaries, as they do after compaction. */
class TieringFailoverTest {
    private static final LogConfig.Retention ONLY_THE_ACTIVE = new LogConfig.Retention(-1, 1);

    private final TestStore secondNode = new TestStore(2);
    /** The second node reads from it, and both upload to it. */
    private final FlakyStore remote = secondNode.remote;

    private final List<LogRecord> written = new ArrayList<>();
    private Replica first;
    private Replica second;
    private Replica leader;

    private final class Replica implements TieringLeader {
        final TestStore node;
        final Log log;
        final SegmentUploader uploader;
        Runnable beforeRecord = () -> {};

        Replica(TestStore node, int segmentBytes) throws IOException {
            this.node = node;
            log = node.open(Batches.tiered(segmentBytes, LogConfig.Retention.NO_LIMITS, ONLY_THE_ACTIVE));
            var errorLog = new RemoteErrorLog(node.time);
            errorLog.silence();
            uploader = new SegmentUploader(
                    remote, new RemoteTopicList(node.disk, List.of(TestStore.ROOT)), node.store, errorLog, 1);
        }

        SegmentUploader.Outcome round(boolean isTiered, boolean believesItLeads) {
            var topic = new TopicDescription("cluster", TestStore.PARTITION.topic(), TOPIC_ID, 2, Map.of(), 0);
            var source = new SegmentUploader.Source(log, log.endOffset(), believesItLeads ? this : null);
            SegmentUploader.Outcome outcome =
                    uploader.round(List.of(new SegmentUploader.Hosted(topic, isTiered, List.of(source), 1)), true);
            node.time.runDue();
            return outcome;
        }

        void uploadAll() {
            SegmentUploader.Outcome outcome;
            do {
                outcome = round(true, true);
                assertThat(outcome.failed()).as("failed").isFalse();
            } while (outcome.uploaded());
        }

        @Override
        public boolean isReplicated() {
            return true;
        }

        @Override
        public boolean confirm() {
            return leader == this;
        }

        @Override
        public void moveStart(long offset) {
            first.log.trimmer().moveStart(offset);
            second.log.trimmer().moveStart(offset);
        }

        @Override
        public void rollAt(long endOffset) throws IOException {
            first.log.rollAt(endOffset);
            second.log.rollAt(endOffset);
        }

        @Override
        public void record(RemoteSegment uploaded) throws IOException {
            beforeRecord.run();
            if (leader == this) {
                first.log.tiering().record(uploaded);
                second.log.tiering().record(uploaded);
            }
        }
    }

    @BeforeEach
    void write() throws IOException {
        first = new Replica(new TestStore(1), 300);
        second = new Replica(secondNode, 450);
        leader = first;
        write(10, 0);
    }

    @Test
    void aNewLeaderUploadsTheRestOfASegmentThatTheLastOneBegan() throws IOException {
        first.round(true, true);

        leader = second;
        second.uploadAll();

        assertAllIsUploadedAndReadable();
        assertThat(secondNode.consume(new TestTier(secondNode).rebuild(second.log, TOPIC_ID)))
                .isEqualTo(written.subList(0, 8));
    }

    @Test
    void aNewLeaderRecordsASegmentThatTheLastOneOnlyUploaded() throws IOException {
        first.beforeRecord = () -> leader = second;
        first.round(true, true);

        second.uploadAll();

        assertAllIsUploadedAndReadable();
    }

    @Test
    void aSegmentOfRecordsThatTheLogLostIsNotTakenForItsOwn() throws IOException {
        for (int i = 0; i < 3; i++) {
            first.node.append(first.log, Batches.at(1));
        }
        for (int i = 0; i < 5; i++) {
            append(second, Batches.at(2), 1);
        }
        for (int i = 0; i < 5; i++) {
            first.round(true, true);
        }
        first.beforeRecord = () -> leader = second;
        first.round(true, true);

        assertThat(second.round(true, true).failed()).isTrue();
        assertThat(second.log.tiering().view().pendingOffset()).isEqualTo(10);
    }

    @Test
    void aDeposedLeaderDoesNotWriteOverWhatTheNextOneUploaded() throws IOException {
        first.round(true, true);
        leader = second;
        second.beforeRecord = () -> first.round(true, true);

        second.uploadAll();

        assertAllIsUploadedAndReadable();
    }

    @Test
    void theEndOfTieringPurgesOnlyThePartitionsThatANodeLeads() throws IOException {
        first.uploadAll();
        String ofAnotherNode =
                PartitionKeys.of(TestStore.PARTITION.topic(), TOPIC_ID, 1).start();
        remote.put(ofAnotherNode, ObjectStore.Content.of(ByteBuffer.allocate(1)));
        List<String> before = remote.list("");
        second.round(true, false);

        second.round(false, false);
        assertThat(remote.list("")).isEqualTo(before);
        assertThat(secondNode.consume(second.log)).isEqualTo(written);

        first.round(false, true);
        assertThat(remote.list("")).containsExactly(ofAnotherNode);
        assertThat(second.log.startOffset()).isEqualTo(8);
    }

    private void assertAllIsUploadedAndReadable() throws IOException {
        assertThat(second.log.tiering().view().localStartOffset()).isEqualTo(8);
        assertThat(secondNode.consume(second.log)).isEqualTo(written);
    }

    private void write(int batches, int epoch) throws IOException {
        for (int i = 0; i < batches; i++) {
            RecordBatch batch = Batches.at(1_000_000);
            append(first, batch, epoch);
            append(second, batch, epoch);
            written.addAll(batch.records());
        }
    }

    private static void append(Replica replica, RecordBatch batch, int epoch) throws IOException {
        batch.place(replica.log.endOffset(), epoch);
        replica.log.append(batch, 1_000_000, replica.log.mustRoll(replica.log.lastSegment(), batch));
    }
}
