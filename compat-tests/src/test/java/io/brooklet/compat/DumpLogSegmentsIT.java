package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.ToolRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Kafka's own tool reads the files of a broker that was stopped cleanly. */
@Tag("full")
class DumpLogSegmentsIT extends OwnBrokerScenario {
    private static final int BATCHES = 30;

    /** The tool expects each file to begin at offset 0, and says so about Kafka's own later segments too. */
    private static final Pattern FALSE_ALARM =
            Pattern.compile("Non-consecutive offsets in .*040\\.log\\s+-1 is followed by 40");

    private long producer;
    private RawProducer transactional;

    @BeforeParameterizedClassInvocation
    void writeFiles() throws Exception {
        openConnections();
        var partition = new RawPartition(wire, topics.create("dumped", 1, Map.of("segment.bytes", "1048576")), 0);
        producer = newProducerId();
        Random random = new Random(1);
        for (int i = 0; i < BATCHES; i++) {
            byte[] incompressible = new byte[50_000];
            random.nextBytes(incompressible);
            partition.append(MemoryRecords.withIdempotentRecords(
                    Compression.of(CompressionType.forId(i % 5)).build(),
                    producer,
                    (short) 0,
                    2 * i,
                    new SimpleRecord(Batches.T0 + 2 * i, incompressible),
                    new SimpleRecord(Batches.T0 + 2 * i + 1, new byte[1])));
        }
        try (var consumer = clients.consumer(Map.of("group.id", "readers", "client.id", "reader"))) {
            consumer.subscribe(List.of("dumped"));
            Clients.read(consumer, 1);
            consumer.commitSync(Map.of(partition.topicPartition(), new OffsetAndMetadata(17, "bookmark")));
        }
        writeTransactions();
        closeConnections();
        broker.stop();
    }

    private void writeTransactions() {
        var partition = new RawPartition(wire, topics.create("marked", 1, Map.of()), 0);
        var transactor = newTransactor(TransactionProtocol.V2);
        transactor
                .write(partition, "a")
                .sendOffset(new RawGroup(wire, "processors"), partition, 1)
                .commit();
        transactor.write(partition, "b").write(partition, "c").abort();
        transactional = transactor.write(partition, "d").producer();
    }

    /** The tests read only files, and the broker is no longer there to connect to. */
    @Override
    boolean connectsBeforeEachTest() {
        return false;
    }

    @Test
    void everyBatchAndRecordOfTheSegmentsIsValid() throws Exception {
        String dump = dump("dumped-0", ".log", "--deep-iteration");

        assertThat(all("isvalid: (\\w+)", dump)).hasSize(BATCHES).containsOnly("true");
        assertThat(all("compresscodec: (\\w+)", dump)).containsOnly("none", "gzip", "snappy", "lz4", "zstd");
        assertThat(all("\\| offset: (\\d+)", dump))
                .isEqualTo(IntStream.range(0, 2 * BATCHES)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(all("Log starting offset: (\\d+)", dump)).containsExactly("0", "40");
        assertThat(dump).doesNotContainIgnoringCase("invalid bytes");
    }

    @Test
    void theOffsetIndexesAgreeWithTheSegments() throws Exception {
        assertThat(all("offset: (\\d+) position: \\d+", dump("dumped-0", ".index")))
                .hasSizeGreaterThan(BATCHES / 2)
                .doesNotHaveDuplicates();
    }

    @Test
    void theTimeIndexesAgreeWithTheSegments() throws Exception {
        assertThat(all("timestamp: (\\d+) offset: \\d+", dump("dumped-0", ".timeindex")))
                .hasSizeGreaterThan(BATCHES / 2)
                .doesNotHaveDuplicates()
                .endsWith(Long.toString(Batches.T0 + 2 * BATCHES - 1));
    }

    @Test
    void theIndexesPassTheSanityCheck() throws Exception {
        assertThat(all("(passed) sanity check", dump("dumped-0", ".index", "--index-sanity-check")))
                .hasSize(2);
    }

    @Test
    void theLastSnapshotHoldsTheProducersLastBatch() throws Exception {
        assertThat(dump("dumped-0", ".snapshot").lines())
                .last()
                .asString()
                .contains(
                        "producerId: " + producer + " ",
                        "producerEpoch: 0 ",
                        "firstSequence: 58 ",
                        "lastSequence: 59 ",
                        "lastOffset: 59 ");
    }

    @Test
    void theOffsetsTopicDecodes() throws Exception {
        String dump = dump("__consumer_offsets-0", ".log", "--offsets-decoder");

        assertThat(dump.lines())
                .anySatisfy(line -> assertThat(line)
                        .contains(
                                "\"group\":\"readers\"",
                                "\"topic\":\"dumped\"",
                                "\"offset\":17",
                                "\"metadata\":\"bookmark\""));
        assertThat(dump.lines())
                .anySatisfy(line -> assertThat(line)
                        .contains(
                                "\"group\":\"readers\"",
                                "\"protocolType\":\"consumer\"",
                                "\"protocol\":\"range\"",
                                "\"clientId\":\"reader\""));
        assertThat(dump.lines())
                .as("an offset sent in a transaction")
                .containsSubsequence(
                        lineWith(dump, "producerId: " + transactional.id() + " ", "isTransactional: true"),
                        lineWith(dump, "\"group\":\"processors\"", "\"offset\":1,"),
                        lineWith(dump, "endTxnMarker: COMMIT"));
        assertThat(dump).doesNotContainIgnoringCase("error").doesNotContainIgnoringCase("unknown");
    }

    @Test
    void markersTheAbortedIndexAndTheOpenTransactionsSnapshotDecode() throws Exception {
        String dump = dump("marked-0", ".log|.txnindex|.snapshot", "--deep-iteration");

        assertThat(all("endTxnMarker: (\\w+) coordinatorEpoch: 0", dump)).containsExactly("COMMIT", "ABORT");
        assertThat(all("version: 0 (producerId: .*)", dump))
                .containsExactly(
                        "producerId: " + transactional.id() + " firstOffset: 2 lastOffset: 4 lastStableOffset: 5");
        assertThat(lineWith(dump, "currentTxnFirstOffset: OptionalLong[5]"))
                .contains("producerId: " + transactional.id() + " ", "producerEpoch: 2 ", "coordinatorEpoch: 0 ");
    }

    @Test
    void theTransactionStateTopicDecodes() throws Exception {
        String dump = dump("__transaction_state-0", ".log", "--transaction-log-decoder");

        assertThat(all("\"transactionStatus\":\"(\\w+)", dump))
                .containsSubsequence(
                        "Empty", "Ongoing", "PrepareCommit", "CompleteCommit", "PrepareAbort", "CompleteAbort");
        assertThat(dump.lines())
                .last()
                .asString()
                .contains(
                        "\"transactionalId\":\"" + transactional.name() + "\"",
                        "\"producerId\":" + transactional.id() + ",",
                        "\"producerEpoch\":2,",
                        "\"transactionTimeoutMs\":" + RawTransactionalId.TIMEOUT_MS,
                        "{\"topic\":\"marked\",\"partitionIds\":[0]}");
        assertThat(dump).doesNotContainIgnoringCase("error").doesNotContainIgnoringCase("unknown");
    }

    private static String lineWith(String text, String... parts) {
        return text.lines()
                .filter(line -> Stream.of(parts).allMatch(line::contains))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No line has " + List.of(parts) + " in:\n" + text));
    }

    private String dump(String partition, String suffixes, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(options));
        try (Stream<Path> files = Files.list(broker.dataFolder().resolve(partition))) {
            List<String> names = files.map(Path::toString)
                    .filter(name -> Stream.of(suffixes.split("\\|", -1)).anyMatch(name::endsWith))
                    .sorted()
                    .toList();
            assertThat(names).as("%s files of %s", suffixes, partition).isNotEmpty();
            arguments.addAll(List.of("--files", String.join(",", names)));
        }
        ToolRun run = ClassPath.KAFKA.run("org.apache.kafka.tools.DumpLogSegments", arguments.toArray(String[]::new));
        assertThat(FALSE_ALARM.matcher(run.errors()).replaceAll(""))
                .as("complaints")
                .isBlank();
        return run.outputOrThrow();
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
