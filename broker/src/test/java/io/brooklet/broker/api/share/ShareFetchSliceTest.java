package io.brooklet.broker.api.share;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.node.StandaloneMode;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.sharepartition.ShareAcquiredRecords;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Records;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShareFetchSliceTest {
    private final ManualTime time = new ManualTime(1_000);
    private Log log;

    @TempDir
    Path folder;

    /** Offsets 0 and 1 are in one segment, and 2 and 3 in the next. */
    @BeforeEach
    void writeLog() throws IOException {
        var services = new LogServices(
                new OpenFiles(LocalDisk.ephemeral(), 10), time, new Random(1), time, time, 60_000, null);
        LogConfig config = new TopicSettings(
                        Map.of("segment.bytes", "1048576"), new SettingsBuilder().build(warning -> {}))
                .logConfig();
        log = Log.empty(services, folder.resolve("jobs-0"), new Uuid(1, 1), config, () -> true);
        var node = new StandaloneMode(new Leadership.Node(1, null, Map.of()), 0, time, time, time);
        var partition = new Partition(new TopicPartition("jobs", 0), log, node, node, time);
        for (int offset = 0; offset < 4; offset++) {
            var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
            builder.add(new LogRecord(0, 1, null, Bytes.utf8("x".repeat(400_000)), List.of()));
            assertThat(partition.append(builder.build()).join().errorCode()).isEqualTo(ErrorCode.NONE);
        }
    }

    @AfterEach
    void closeLog() throws IOException {
        log.close();
    }

    @Test
    void aGrantWithinOneSegmentIsSentWhole() throws IOException {
        ShareFetchSlice slice = ShareFetchSlice.of(log, 4, acquisition(range(2, 3)));

        assertThat(offsetsIn(slice)).containsExactly(2L, 3L);
        assertThat(slice.sent()).containsExactly(range(2, 3));
        assertThat(slice.unsent()).isEmpty();
    }

    @Test
    void whatIsInTheNextSegmentIsLeftOut() throws IOException {
        ShareFetchSlice slice = ShareFetchSlice.of(log, 4, acquisition(range(0, 0), range(1, 2), range(3, 3)));

        assertThat(offsetsIn(slice)).containsExactly(0L, 1L);
        assertThat(slice.sent()).containsExactly(range(0, 0), range(1, 1));
        assertThat(slice.unsent()).containsExactly(range(2, 2), range(3, 3));
    }

    @Test
    void whatThisReplicaHasYetToApplyIsLeftOut() throws IOException {
        ShareFetchSlice partly = ShareFetchSlice.of(log, 4, acquisition(range(3, 5)));
        ShareFetchSlice wholly = ShareFetchSlice.of(log, 4, acquisition(range(4, 5)));

        assertThat(offsetsIn(partly)).containsExactly(3L);
        assertThat(partly.sent()).containsExactly(range(3, 3));
        assertThat(partly.unsent()).containsExactly(range(4, 5));
        assertThat(wholly).isEqualTo(new ShareFetchSlice(Records.EMPTY, List.of(), List.of(range(4, 5))));
    }

    private static List<Long> offsetsIn(ShareFetchSlice slice) throws IOException {
        var offsets = new ArrayList<Long>();
        try (var batches = (SegmentSlice) slice.records()) {
            for (BatchScanner scanner = batches.scan(BatchScanner.LOOKUP_BYTES); scanner.next(); ) {
                offsets.add(scanner.header().baseOffset());
            }
        }
        return offsets;
    }

    private static ShareAcquiredRecords acquisition(AcquiredRecords... ranges) {
        return new ShareAcquiredRecords(List.of(ranges), ranges[ranges.length - 1].lastOffset() + 1, 1);
    }

    private static AcquiredRecords range(long firstOffset, long lastOffset) {
        return new AcquiredRecords(firstOffset, lastOffset, (short) 1);
    }
}
