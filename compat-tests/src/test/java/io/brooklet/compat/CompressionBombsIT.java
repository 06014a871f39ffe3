package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.fixture.OldWire;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

@Tag("full")
class CompressionBombsIT extends LimitScenario {
    private static final Map<String, String> ROOMY = Map.of("max.message.bytes", Integer.toString(MB * 3 / 2));

    @Test
    void bombsInEveryCodecAtOnceAreRefusedWhetherOrNotTheTopicRecompresses() throws Exception {
        start(Map.of("num.network.threads", "4", "message.max.bytes", Integer.toString(2 * MB)));
        List<RawPartition> targets = List.of(newPartition(Map.of()), newPartition(Map.of("compression.type", "lz4")));
        var bombs = new ArrayList<MemoryRecords>();
        for (CompressionType codec :
                List.of(CompressionType.GZIP, CompressionType.SNAPPY, CompressionType.LZ4, CompressionType.ZSTD)) {
            bombs.add(zeros(2, codec, 1, 30 * MB));
            bombs.add(zeros(2, codec, 200, MB));
        }
        bombs.add(asOneSnappyBlock(zeros(2, CompressionType.NONE, 1, 30 * MB)));
        var clients = new ArrayList<WireClient>();

        for (MemoryRecords bomb : bombs) {
            for (RawPartition target : targets) {
                clients.add(connect());
                clients.get(clients.size() - 1).send(target.produceRequest(bomb), 9);
            }
        }

        for (WireClient client : clients) {
            assertAnOrdinaryClientWorks();
            assertError(
                    RawPartition.only(client.receive(ProduceResponseData.class)).errorCode(), Errors.MESSAGE_TOO_LARGE);
        }
    }

    @Test
    void bombsInTheOldFormatsAreRefused() throws Exception {
        start(Map.of());
        var partition =
                new OldPartition(new OldWire(connect()), newTopic(1, ROOMY).name());

        for (CompressionType codec : List.of(CompressionType.GZIP, CompressionType.SNAPPY, CompressionType.LZ4)) {
            assertThat(partition.produce(2, zeros(1, codec, 1, 30 * MB)).error())
                    .isEqualTo(Errors.INVALID_RECORD);
            assertAnOrdinaryClientWorks();
        }
        assertThat(partition.produce(2, zeros(1, CompressionType.LZ4, 200, MB)).error())
                .isEqualTo(Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void theLargestRecordsThatAreAllowedCanBeRecompressedAndConverted() throws Exception {
        start(Map.of());
        RawPartition partition = newPartition(Map.of("compression.type", "gzip"));
        var old = new OldPartition(new OldWire(connect()), partition.topic().name());

        partition.append(asOneSnappyBlock(zeros(2, CompressionType.NONE, 3, 7 * MB)));
        assertThat(old.produce(2, zeros(1, CompressionType.LZ4, 4, 7 * MB)).error())
                .isEqualTo(Errors.NONE);

        assertThat(old.fetch(3, 0).records()).hasSize(7);
        assertAnOrdinaryClientWorks();
    }

    @Test
    void oneRequestCannotMultiplyABatchThatIsRewritten() throws Exception {
        start(Map.of());

        assertRepeatsAreCutShort(
                newPartition(Map.of("compression.type", "uncompressed")), zeros(2, CompressionType.GZIP, 1, 1_000_000));
    }

    @Test
    void oneRequestCannotMultiplyABatchOfFaultyRecords() throws Exception {
        start(Map.of());

        assertRepeatsAreCutShort(
                newPartition(Map.of("cleanup.policy", "compact")), zeros(2, CompressionType.GZIP, 10_000, 0));
    }

    private void assertRepeatsAreCutShort(RawPartition partition, MemoryRecords batch) {
        ProduceRequestData request = partition.produceRequest(batch);
        var entries = request.topicData().iterator().next().partitionData();
        entries.addAll(Collections.nCopies(499, entries.get(0)));

        var reply = connect().call(request, 9, ProduceResponseData.class);

        assertError(
                reply.responses()
                        .iterator()
                        .next()
                        .partitionResponses()
                        .get(499)
                        .errorCode(),
                Errors.MESSAGE_TOO_LARGE);
        assertAnOrdinaryClientWorks();
    }

    private static MemoryRecords zeros(int magic, CompressionType codec, int records, int valueBytes) {
        var record = new SimpleRecord(Batches.T0, new byte[valueBytes]);
        return MemoryRecords.withRecords(
                (byte) magic,
                Compression.of(codec).build(),
                Collections.nCopies(records, record).toArray(SimpleRecord[]::new));
    }

    /** As librdkafka writes it. */
    private static MemoryRecords asOneSnappyBlock(MemoryRecords plain) {
        return new BatchEditor(plain)
                .attributes(CompressionType.SNAPPY.id)
                .payload(records -> {
                    try {
                        return Snappy.compress(records);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .sealed();
    }
}
