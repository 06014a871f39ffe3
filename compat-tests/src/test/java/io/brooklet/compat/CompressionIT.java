package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.Snappy;

class CompressionIT extends Scenario {
    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void aBatchIsStoredAsItWasSent(CompressionType codec) {
        var partition = newPartition();
        // Large enough for several blocks of each codec.
        var batch = new BatchEditor(Batches.of(codec, "a".repeat(100_000), "b".repeat(100_000)))
                .leaderEpoch(leaderEpochOf(partition.topic().name()))
                .sealed();

        partition.append(batch);

        assertThat(partition.fetch(0).records()).isEqualTo(batch);
    }

    /** librdkafka and franz-go write this form, where Java writes xerial's framing. */
    @Test
    void snappyMayBeOneRawBlock() {
        var partition = newPartition();

        partition.append(new BatchEditor(Batches.of("a", "b"))
                .attributes(CompressionType.SNAPPY.id)
                .payload(CompressionIT::rawSnappy)
                .sealed());

        assertThat(partition.batches())
                .extracting(RecordBatch::compressionType)
                .containsExactly(CompressionType.SNAPPY);
        assertThat(partition.values()).containsExactly("a", "b");
    }

    private static byte[] rawSnappy(byte[] bytes) {
        try {
            return Snappy.compress(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, NONE", "gzip, GZIP", "snappy, SNAPPY", "lz4, LZ4", "zstd, ZSTD"})
    void aTopicsCodecReplacesTheProducers(String setting, CompressionType stored) {
        var partition = newPartition(Map.of("compression.type", setting));
        String large = "x".repeat(200_000);

        for (CompressionType sent : CompressionType.values()) {
            partition.append(Batches.of(sent, sent.name, large));
        }

        assertThat(partition.batches())
                .extracting(RecordBatch::compressionType)
                .hasSize(5)
                .containsOnly(stored);
        assertThat(partition.values())
                .containsExactly("none", large, "gzip", large, "snappy", large, "lz4", large, "zstd", large);
    }

    @Test
    void aRecompressedBatchKeepsItsProducerAndIsStillDeduplicated() {
        var partition = newPartition(Map.of("compression.type", "gzip"));
        long producer = newProducerId();
        var batch = Batches.idempotent(producer, 0, 0, "a", "b");

        assertThat(List.of(partition.append(batch), partition.append(batch))).containsOnly(0L);
        assertThat(partition.batches())
                .extracting(RecordBatch::producerId, RecordBatch::lastSequence, RecordBatch::maxTimestamp)
                .containsExactly(tuple(producer, 1, Batches.T0));
    }

    @Test
    void aBatchThatGrowsPastTheLimitWhenRewrittenIsRefused() {
        var partition = newPartition(Map.of("compression.type", "uncompressed", "max.message.bytes", "1000"));

        assertError(
                partition
                        .produce(Batches.of(CompressionType.GZIP, "x".repeat(5000)))
                        .errorCode(),
                Errors.MESSAGE_TOO_LARGE);
        assertThat(partition.endOffset()).isZero();
    }

    @Test
    void zstdIsServedToAFetchFromBeforeItsTime() {
        var partition = newPartition(Map.of("compression.type", "zstd"));
        partition.append(Batches.of(CompressionType.ZSTD, "a"));

        assertThat(Batches.values(partition.fetch(9, partition.fetchRequest(0))))
                .containsExactly("a");
    }

    @Test
    void zstdNeedsProduceVersionSeven() {
        var partition = newPartition();
        var request = partition.produceRequest(Batches.of(CompressionType.ZSTD, "a"));

        assertError(partition.produce(6, request).errorCode(), Errors.UNSUPPORTED_COMPRESSION_TYPE);
        assertThat(partition.produce(7, request).baseOffset()).isZero();
    }
}
