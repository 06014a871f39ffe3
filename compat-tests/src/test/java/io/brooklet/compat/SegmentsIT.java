package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class SegmentsIT extends Scenario {
    @Test
    void segmentsRollBySizeAndAreNamedByBaseOffset() throws Exception {
        var partition = newPartition(Map.of("segment.bytes", "1048576"));

        for (int i = 0; i < 7; i++) {
            partition.append(Batches.withValueOf(300_000));
        }

        assertThat(segments(partition))
                .containsExactly("00000000000000000000.log", "00000000000000000003.log", "00000000000000000006.log");
        assertThat(partition.batches()).extracting(RecordBatch::baseOffset).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void segmentsRollByTheAgeThatTheirRecordsSpan() throws Exception {
        var partition = newPartition(Map.of("segment.ms", "3600000"));

        partition.append(Batches.at(CompressionType.NONE, -7_200_000));
        partition.append(Batches.at(CompressionType.NONE, -7_000_000));
        partition.append(Batches.at(CompressionType.NONE, 0));

        assertThat(segments(partition)).containsExactly("00000000000000000000.log", "00000000000000000002.log");
    }

    @Test
    void everyOffsetAndTimeIsFoundAcrossSegments() throws Exception {
        var partition = newPartition(Map.of("segment.bytes", "1048576", "index.interval.bytes", "50000"));
        int batches = 120;
        for (int i = 0; i < batches; i++) {
            partition.append(MemoryRecords.withRecords(
                    Compression.NONE,
                    new SimpleRecord(Batches.T0 + 20L * i, new byte[20_000]),
                    new SimpleRecord(Batches.T0 + 20L * i + 10, new byte[1])));
        }
        assertThat(segments(partition)).hasSize(3);

        for (long offset = 0; offset < 2 * batches; offset++) {
            assertThat(Batches.in(
                            partition.fetch(12, partition.fetchRequest(offset).setMaxBytes(1))))
                    .extracting(RecordBatch::baseOffset)
                    .containsExactly(offset - offset % 2);
            assertThat(partition.listOffset(Batches.T0 + 10 * offset - 5).offset())
                    .isEqualTo(offset);
        }
    }

    @Test
    void thePartitionsFolderNamesItsTopicId() {
        var partition = newPartition();
        partition.append(Batches.of("a"));

        assertThat(folder(partition).resolve("partition.metadata"))
                .content()
                .containsIgnoringNewLines(
                        "version: 0", "topic_id: " + partition.topic().id());
    }

    private Path folder(RawPartition partition) {
        return broker.dataFolder().resolve(partition.topicPartition().toString());
    }

    private List<String> segments(RawPartition partition) throws IOException {
        try (Stream<Path> files = Files.list(folder(partition))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".log"))
                    .sorted()
                    .toList();
        }
    }
}
