package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.node.StandaloneMode;
import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.time.Clock;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdempotentAppenderTest {
    private static final long TIMEOUT_MS = 60_000;

    private final SchedulerThread thread = new SchedulerThread("test");
    private final AtomicLong producerIds = new AtomicLong();
    private Log log;
    private Partition leader;

    @BeforeEach
    void open(@TempDir Path folder) {
        Clock clock = Clock.SYSTEM;
        var services = new LogServices(
                new OpenFiles(LocalDisk.ephemeral(), 10), clock, new Random(1), thread, thread, 60_000, null);
        LogConfig config = new TopicSettings(Map.of(), new SettingsBuilder().build(warning -> {})).logConfig();
        log = Log.empty(services, folder.resolve("letters-0"), new Uuid(1, 1), config, () -> true);
        var node = new StandaloneMode(new Leadership.Node(1, null, Map.of()), 0, clock, thread, thread);
        leader = new Partition(new TopicPartition("letters", 0), log, node, node, clock);
    }

    @AfterEach
    void close() throws IOException {
        log.close();
        thread.close();
    }

    @Test
    void aBatchThatIsSentAgainAfterALostResponseIsStoredOnce() {
        var appender = appender((batch, timeoutMs) -> store(batch).thenCompose(lost -> store(batch)));

        var appends = List.of(appender.append(batch(), TIMEOUT_MS), appender.append(batch(), TIMEOUT_MS));

        assertThat(appends)
                .map(append -> append.join().map(AppendInfo::baseOffset))
                .containsExactly(Result.ok(0L), Result.ok(1L));
        assertThat(log.endOffset()).isEqualTo(2);
    }

    @Test
    void theBatchAfterAnUnconfirmedOneIsNotTakenForItsRetry() {
        var isCutOff = new AtomicBoolean(true);
        var appender = appender((batch, timeoutMs) -> store(batch)
                .thenApply(result -> isCutOff.getAndSet(false)
                        ? Result.failed(ErrorCode.NOT_LEADER_OR_FOLLOWER, "Cut off.")
                        : result));

        assertThat(appender.append(batch(), TIMEOUT_MS).join().errorCode()).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
        assertThat(appender.append(batch(), TIMEOUT_MS).join()).isEqualTo(Result.ok(new AppendInfo(1, -1)));
    }

    private IdempotentAppender appender(IdempotentAppender.Sender sender) {
        return new IdempotentAppender(() -> completedFuture(Result.ok(producerIds.getAndIncrement())), sender);
    }

    private CompletableFuture<Result<AppendInfo>> store(RecordBatch batch) {
        return leader.append(
                new RecordBatch(ByteBuffer.wrap(Bytes.copyOf(batch.bytes()).toArray())));
    }

    private static RecordBatch batch() {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(0, 1, null, Bytes.utf8("letter"), List.of()));
        return builder.build();
    }
}
