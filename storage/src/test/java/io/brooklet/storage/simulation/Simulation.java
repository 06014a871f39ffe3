package io.brooklet.storage.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.Batches;
import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.FaultyDisk;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogTiering;
import io.brooklet.storage.tier.TestTier;
import io.brooklet.storage.verify.LogCheck;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** One seeded life of a partition: appends, transactions, rolls, retention, cleaning or tiering, deletion and a full disk, cut by crashes. */
final class Simulation {
    private static final int CRASHES = 8;
    private static final long FIRST_TRANSACTIONAL_ID = 1;

    private final SplittableRandom random;
    private final TestStore test;
    private final LogConfig config;
    private Uuid topicId = TestStore.TOPIC_ID;
    private Model model;
    private Log log;
    private TestTier tier;
    private boolean topicIsDeleted;
    private long acknowledgedEnd;
    private long syncedEnd;

    Simulation(long seed, boolean tiered) {
        random = new SplittableRandom(seed);
        test = new TestStore(seed);
        var retention =
                new LogConfig.Retention(random.nextBoolean() ? 90_000 : -1, random.nextInt(3) == 0 ? 3_000 : -1);
        var compaction = random.nextInt(4) == 0 || tiered
                ? null
                : new LogConfig.Compaction(random.nextDouble(0.4), 0, Long.MAX_VALUE, 20_000);
        int segmentBytes = random.nextInt(400, 1_500);
        config = tiered
                ? Batches.tiered(
                        segmentBytes,
                        retention,
                        new LogConfig.Retention(random.nextBoolean() ? 20_000 : -1, random.nextInt(1_500)))
                : Batches.config(segmentBytes, retention, compaction);
        model = new Model(compaction != null);
    }

    void run() throws IOException {
        reopen();
        for (int crash = 0; crash < CRASHES; crash++) {
            test.disk.dieAfter(random.nextInt(config.tiering() == null ? 400 : 1_200));
            test.remote.failAt(0.02);
            assertThatThrownBy(this::workForEver).isInstanceOf(FaultyDisk.Crash.class);
            test.disk.setFull(false);
            test.remote.failAt(0);
            maybeLosePower();
            if (random.nextInt(3) == 0) {
                crashDuringRecovery();
            }
            reopen();
            repeatHalfDoneDeletion();
            model.check(test, log, acknowledgedEnd, random);
            acknowledgedEnd = log.endOffset();
            if (random.nextBoolean()) {
                checkFiles();
            }
        }
        checkFiles();
        if (config.tiering() != null) {
            log.trimmer().dueStartOffset(log.endOffset()).ifPresent(this::moveStart);
            new TierChecks(test, log, topicId).run();
        }
        log.close();
        assertThat(test.disk.openFiles()).isEmpty();
    }

    /** The checkpoint makes the check cover every index entry. It is not always done, so that crashes also pile up without one. */
    private void checkFiles() throws IOException {
        log.checkpoint();
        if (test.disk.exists(TestStore.FOLDER)) {
            assertThat(LogCheck.of(test.services.files(), TestStore.FOLDER).problems())
                    .as("every index agrees with its log")
                    .isEmpty();
        }
    }

    /** On a full disk, local segments go before the new start is stored. A crash then leaves older ones in the remote tier. */
    private void repeatHalfDoneDeletion() {
        LogTiering.View tiers = log.tiering().view();
        if (!tiers.remote().isEmpty() && tiers.pendingOffset() < tiers.localStartOffset()) {
            assertThat(tiers.localStartOffset()).as("the end of a gap").isLessThanOrEqualTo(model.requestedStart);
            moveStart(tiers.localStartOffset());
        }
    }

    private void maybeLosePower() {
        if (random.nextBoolean()) {
            test.disk.losePower();
            acknowledgedEnd = syncedEnd;
        }
    }

    private void crashDuringRecovery() throws IOException {
        test.start();
        test.disk.dieAfter(random.nextInt(12));
        assertThatThrownBy(() -> {
                    open();
                    throw new FaultyDisk.Crash();
                })
                .isInstanceOf(FaultyDisk.Crash.class);
        maybeLosePower();
    }

    private void reopen() throws IOException {
        test.start();
        log = open();
        tier = new TestTier(test);
    }

    /** As in the broker, a topic's successor is created only once no folder of its own is left under the name. */
    private Log open() throws IOException {
        if (topicIsDeleted) {
            test.store.setAsideUnclaimed();
            topicIsDeleted = false;
        }
        return test.store.open(TestStore.PARTITION, topicId, config);
    }

    private void workForEver() throws IOException {
        while (true) {
            int dice = random.nextInt(200);
            if (dice < 115) {
                append();
            } else if (dice < 130) {
                endTransaction();
            } else if (dice < 145) {
                long endOffset = log.endOffset();
                log.flush().thenRun(() -> syncedEnd = Math.max(syncedEnd, endOffset));
                test.time.runDue();
            } else if (dice < 165) {
                test.time.advance(random.nextInt(30_000));
            } else if (dice < 180 && config.tiering() != null) {
                tier.round(log, topicId);
            } else if (dice < 180) {
                test.clean(random.nextBoolean() ? 900 : 1 << 20);
            } else if (dice < 188) {
                log.trimmer().dueStartOffset(log.endOffset()).ifPresent(this::moveStart);
            } else if (dice < 191) {
                moveStart(random.nextLong(log.endOffset() + 1));
            } else if (dice < 199) {
                test.disk.setFull(random.nextInt(3) == 0);
            } else {
                replaceTopic();
            }
        }
    }

    private void append() {
        int baseOffset = model.sent.size();
        long nextOffset = baseOffset;
        var builder = new BatchBuilder(
                baseOffset, (random.nextInt(5) == 0 ? Compression.GZIP : Compression.NONE).atDefaultLevel());
        long producerId = random.nextLong(-1, FIRST_TRANSACTIONAL_ID + 2);
        builder.producer(producerId, (short) 0, baseOffset);
        if (producerId >= FIRST_TRANSACTIONAL_ID) {
            builder.transactional();
        }
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            String value = random.nextInt(4) == 0 ? null : "v".repeat(random.nextInt(80)) + random.nextInt();
            builder.add(Batches.record(
                    nextOffset++, test.time.wallMs() - random.nextInt(5_000), "key" + random.nextInt(25), value));
        }
        write(builder.build());
    }

    private void endTransaction() {
        var marker = new TransactionMarker(
                FIRST_TRANSACTIONAL_ID + random.nextInt(2), (short) 0, random.nextBoolean(), random.nextInt(1 << 30));
        write(marker.toBatch(test.time.wallMs()));
    }

    private void write(RecordBatch batch) {
        int baseOffset = model.sent.size();
        batch.place(baseOffset, 0);
        model.send(batch);
        try {
            test.append(log, batch);
            acknowledgedEnd = log.endOffset();
        } catch (IOException full) {
            assertThat(full).hasMessageContaining("No space");
            List<LogRecord> refused = model.sent.subList(baseOffset, model.sent.size());
            model.inDoubt.addAll(refused);
            refused.clear();
        }
    }

    private void moveStart(long offset) {
        Model current = model;
        current.requestedStart = Math.max(current.requestedStart, offset);
        log.trimmer()
                .moveStart(offset)
                .thenRun(() -> current.confirmedStart = Math.max(current.confirmedStart, offset));
        test.time.runDue();
    }

    /** As in the broker, the metadata changes first, and the folder follows. */
    private void replaceTopic() throws IOException {
        topicId = Uuid.random(random);
        model = new Model(config.compaction() != null);
        acknowledgedEnd = 0;
        syncedEnd = 0;
        topicIsDeleted = true;
        test.store.delete(List.of(log));
        log = open();
    }
}
