package io.brooklet.broker.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.node.StandaloneMode;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Replica;
import io.brooklet.broker.replication.Replication;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A partition whose commits come late or fail, as they would in a cluster. */
class PartitionTest implements Replication {
    private final ManualTime time = new ManualTime(1_000);
    private final StandaloneMode node = new StandaloneMode(new Leadership.Node(1, null, Map.of()), 0, time, time, time);
    private final Deque<Proposal> proposals = new ArrayDeque<>();
    private Partition partition;

    @TempDir
    Path folder;

    private record Proposal(LogCommand command, CompletableFuture<ErrorCode> result) {}

    @Override
    public CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command) {
        proposals.add(new Proposal(command, new CompletableFuture<>()));
        return proposals.getLast().result;
    }

    @AfterEach
    void closeLog() throws IOException {
        partition.log().close();
    }

    @Test
    void appendsUnderWayHaveTheirOffsetsAndSequencesButCannotBeReadYet() {
        open(this, Map.of());
        var first = partition.append(batch(0), null, false);
        var second = partition.append(batch(1), null, false);

        assertThat(partition.append(batch(3), null, false).join().errorCode())
                .isEqualTo(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(partition.highWatermark().offset()).isZero();
        commitNext();
        assertThat(offsetOf(first)).isZero();
        assertThat(partition.highWatermark().offset()).isOne();
        assertThat(second).isNotDone();
        commitNext();
        assertThat(offsetOf(second)).isOne();
    }

    @Test
    void aPermitLapsesWhenAMarkerGetsThereFirstEvenOneThatIsNotCommittedYet() {
        open(this, Map.of());
        var permit = new VerificationGuard(new ProducerEpoch(9, (short) 0), -1, false);
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel())
                .producer(9, (short) 0, 0)
                .transactional();
        builder.add(new LogRecord(0, 1, null, null, List.of()));

        partition.appendMarker(new TransactionMarker(9, (short) 0, true, 0), false);

        assertThat(partition.append(builder.build(), permit, false).join().errorCode())
                .isEqualTo(ErrorCode.CONCURRENT_TRANSACTIONS);
    }

    @Test
    void aRetryOfAnAppendUnderWayWaitsForItAndStoresNothing() {
        open(this, Map.of());
        partition.append(batch(0), null, false);

        var retry = partition.append(batch(0), null, false);
        assertThat(retry).isNotDone();
        commitNext();

        assertThat(offsetOf(retry)).isZero();
        assertThat(proposals).isEmpty();
    }

    @Test
    void afterFailedAppendsTheirOffsetsAndSequencesAreFreeAgain() {
        open(this, Map.of());
        partition.append(batch(0), null, false);
        commitNext();
        var lost = List.of(
                partition.append(batch(1), null, false),
                partition.append(batch(2), null, false),
                partition.append(batch(1), null, false));

        while (!proposals.isEmpty()) {
            proposals.remove().result.complete(ErrorCode.NOT_LEADER_OR_FOLLOWER);
        }
        var again = partition.append(batch(1), null, false);
        commitNext();

        assertThat(lost)
                .allSatisfy(
                        append -> assertThat(append.join().errorCode()).isEqualTo(ErrorCode.NOT_LEADER_OR_FOLLOWER));
        assertThat(offsetOf(again)).isOne();
        assertThat(partition.log().endOffset()).isEqualTo(2);
    }

    @Test
    void withFlushMessagesARecordIsNeitherAcknowledgedNorVisibleBeforeItsSync() {
        open(node, Map.of("flush.messages", "1"));
        var woken = new AtomicBoolean();
        partition.highWatermark().await(0, () -> woken.set(true));

        var appends = List.of(partition.append(batch(0), null, false), partition.append(batch(1), null, false));
        assertThat(appends).noneMatch(CompletableFuture::isDone);
        assertThat(woken).isFalse();
        time.runDue();

        assertThat(appends).extracting(PartitionTest::offsetOf).containsExactly(0L, 1L);
        assertThat(partition.log().flushedOffset()).isEqualTo(2);
        assertThat(woken).isTrue();
    }

    @Test
    void aDiskThatRefusesAWriteGivesAStorageErrorAndTheRetrySucceeds() throws IOException {
        open(node, Map.of());
        Path unmetReason = Files.createFile(partition.log().folder());

        assertThat(partition.append(batch(0), null, false).join().errorCode()).isEqualTo(ErrorCode.KAFKA_STORAGE_ERROR);
        Files.delete(unmetReason);

        assertThat(offsetOf(partition.append(batch(0), null, false))).isZero();
    }

    @Test
    void aBatchBehindAnUnstoredOneIsRefusedOnlyWhileItsProducerIsUnknown() {
        open(this, Map.of());
        assertThat(partition.append(batch(1), null, true).join().errorCode())
                .isEqualTo(ErrorCode.NOT_LEADER_OR_FOLLOWER);

        partition.append(batch(0), null, false);
        var behindAPendingOne = partition.append(batch(1), null, true);
        commitNext();
        commitNext();

        assertThat(offsetOf(behindAPendingOne)).isOne();
    }

    private void open(Replication replication, Map<String, String> settings) {
        var services = new LogServices(
                new OpenFiles(LocalDisk.ephemeral(), 10), time, new Random(1), time, time, 60_000, null);
        LogConfig config = new TopicSettings(settings, new SettingsBuilder().build(warning -> {})).logConfig();
        Log log = Log.empty(services, folder.resolve("orders-0"), new Uuid(1, 1), config, () -> true);
        partition = new Partition(new TopicPartition("orders", 0), log, node, replication, time);
    }

    private void commitNext() {
        Proposal next = proposals.remove();
        next.result.complete(partition.apply(next.command).join());
    }

    private static long offsetOf(CompletableFuture<Result<AppendInfo>> append) {
        assertThat(append).isCompleted();
        return ((Result.Ok<AppendInfo>) append.join()).value().baseOffset();
    }

    private static RecordBatch batch(int sequence) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel()).producer(7, (short) 0, sequence);
        builder.add(new LogRecord(0, 1, null, Bytes.utf8("value"), List.of()));
        return builder.build();
    }
}
