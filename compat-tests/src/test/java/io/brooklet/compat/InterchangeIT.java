package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.PartitionFolder;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each broker serves partitions that the other wrote. The steps are those of docs/storage.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("full")
class InterchangeIT {
    private static final String COMPACTED_BY = "compacted-by-";
    private static final String TRANSACTIONS = "-transactions";
    private static final String ALL_SEGMENT_FILES = "\\d{20}\\.(log|index|timeindex|txnindex|snapshot)";
    private static final String LOGS = "\\d{20}\\.log";
    private static final String LOGS_BUT_THE_FIRST = "(?!0{20})\\d{20}\\.log";
    private static final long PRODUCER = 1000;
    private static final int RECORDS = 30;

    private final Map<BrokerKind, BrokerProcess> brokers = new EnumMap<>(BrokerKind.class);
    private final Map<String, List<RecordBatch>> written = new HashMap<>();

    /** One partition's journey. Without its indexes it also leaves its first segment behind, as if that had expired. */
    record Move(BrokerKind from, BrokerKind to, boolean whole) {
        String topic() {
            return "from-" + from + (whole ? "-whole" : "-logs-only");
        }

        long start() {
            return whole ? 0 : 6;
        }
    }

    static List<Move> moves() {
        return List.of(
                new Move(BrokerKind.KAFKA, BrokerKind.BROOKLET, true),
                new Move(BrokerKind.KAFKA, BrokerKind.BROOKLET, false),
                new Move(BrokerKind.BROOKLET, BrokerKind.KAFKA, true),
                new Move(BrokerKind.BROOKLET, BrokerKind.KAFKA, false));
    }

    @BeforeAll
    void writeStopCopyAndStart() throws Exception {
        assumeTrue(Brokers.chosen().contains(BrokerKind.BROOKLET), "This is about Brooklet's files.");
        for (BrokerKind kind : BrokerKind.values()) {
            BrokerProcess broker = Brokers.start(kind, FreePorts.next(), CleaningScenario.SHORT_INTERVALS);
            brokers.put(kind, broker);
            try (WireClient wire = broker.connect()) {
                prepare(kind, new RawTopics(wire));
            }
            broker.stop();
        }
        for (Move move : moves()) {
            copy(move.from(), move.to(), move.topic(), move.whole() ? ALL_SEGMENT_FILES : LOGS_BUT_THE_FIRST);
            copy(move.from(), move.to(), move.topic() + TRANSACTIONS, move.whole() ? ALL_SEGMENT_FILES : LOGS);
        }
        for (BrokerKind from : BrokerKind.values()) {
            copy(from, otherThan(from), COMPACTED_BY + from, ALL_SEGMENT_FILES);
        }
        for (BrokerProcess broker : brokers.values()) {
            broker.start();
        }
    }

    @AfterAll
    void closeBrokers() {
        brokers.values().forEach(BrokerProcess::close);
    }

    private void prepare(BrokerKind kind, RawTopics topics) {
        for (Move move : moves()) {
            var log = KeyedLog.create(topics, move.topic(), Map.of("index.interval.bytes", "1"));
            var transactions = KeyedLog.create(topics, move.topic() + TRANSACTIONS, Map.of());
            if (move.from() == kind) {
                writeASegmentInEachCodec(log);
                writeTransactions(transactions);
            } else if (kind == BrokerKind.BROOKLET && move.whole()) {
                // This target has a folder, a partition.metadata and a checkpoint. The other has none of them.
                log.write("replaced=1");
            }
        }
        var compacted = Map.of("cleanup.policy", "compact", "min.cleanable.dirty.ratio", "0");
        KeyedLog.create(topics, COMPACTED_BY + otherThan(kind), compacted);
        var log = KeyedLog.create(topics, COMPACTED_BY + kind, compacted);
        log.write("a=1").write("a=2", "b=1", "c=1");
        log.partition().append(log.idempotent(PRODUCER, 0, "a=3"));
        log.roll().write("a=4").write("c").roll().write("end=1").awaitOffsets(2L, 5L, 6L, 7L);
    }

    /** The aborted transaction spans two segments, and the last one stays open. */
    private static void writeTransactions(KeyedLog log) {
        WireClient wire = log.partition().wire();
        RawTransactionalId.awaitCoordinator(wire);
        var id = new RawTransactionalId(wire, log.partition().topic().name());
        new Transactor(TransactionProtocol.ORIGINAL, id.start())
                .write(log, "k=aborted")
                .write(log.at(System.currentTimeMillis()), "k=aborted too")
                .abort()
                .write(log, "k=committed")
                .commit()
                .write(log, "k=open");
    }

    private static BrokerKind otherThan(BrokerKind kind) {
        return kind == BrokerKind.KAFKA ? BrokerKind.BROOKLET : BrokerKind.KAFKA;
    }

    /** Five segments of three batches of two records. A record's offset gives its value and its time. */
    private void writeASegmentInEachCodec(KeyedLog log) {
        for (int offset = 0; offset < RECORDS; offset += 2) {
            log.partition().append(batchAt(offset));
        }
        written.put(log.partition().topic().name(), log.partition().batches());
    }

    private static MemoryRecords batchAt(int offset) {
        var records = IntStream.of(offset, offset + 1)
                .mapToObj(i -> new SimpleRecord(timeOf(i), Batches.bytes("key"), Batches.bytes("value " + i)))
                .toArray(SimpleRecord[]::new);
        return MemoryRecords.withIdempotentRecords(
                Compression.of(CompressionType.forId(offset / 6)).build(), PRODUCER, (short) 0, offset, records);
    }

    private static long timeOf(long offset) {
        return KeyedLog.TEN_HOURS_AGO + offset / 6 * 120_000 + offset;
    }

    private void copy(BrokerKind from, BrokerKind to, String topic, String namePattern) throws IOException {
        var source = new PartitionFolder(brokers.get(from).dataFolder().resolve(topic + "-0"));
        var target = new PartitionFolder(
                Files.createDirectories(brokers.get(to).dataFolder().resolve(topic + "-0")));
        for (String name : target.names()) {
            if (!name.equals("partition.metadata")) {
                Files.delete(target.path().resolve(name));
            }
        }
        for (String name : source.names()) {
            if (name.matches(namePattern)) {
                Files.copy(source.path().resolve(name), target.path().resolve(name));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("moves")
    void theSameBytesAreServedAndEveryOffsetAndTimeIsFound(Move move) {
        try (WireClient wire = brokers.get(move.to()).connect()) {
            var partition = partition(wire, move.topic());

            assertThat(partition.startOffset()).isEqualTo(move.start());
            for (long offset = move.start(); offset < RECORDS; offset++) {
                assertThat(Batches.in(partition.fetch(offset)).get(0))
                        .isEqualTo(written.get(move.topic()).get((int) offset / 2));
                assertThat(partition.listOffset(timeOf(offset)).offset()).isEqualTo(offset);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("moves")
    void writingGoesOnWhereItStoppedAndAConsumerReadsItAll(Move move) {
        BrokerProcess broker = brokers.get(move.to());
        try (WireClient wire = broker.connect();
                Clients clients = new Clients(broker.address())) {
            var partition = partition(wire, move.topic());

            assertThat(partition.append(batchAt(RECORDS - 2))).as("a retry").isEqualTo(RECORDS - 2);
            assertThat(partition.append(Batches.of("value " + RECORDS))).isEqualTo(RECORDS);

            var expected = LongStream.rangeClosed(move.start(), RECORDS)
                    .mapToObj(i -> "value " + i)
                    .toList();
            var consumer = clients.consumer(Map.of());
            consumer.assign(List.of(partition.topicPartition()));
            assertThat(Clients.readValues(consumer, expected.size())).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("moves")
    void abortedAndOpenTransactionsStayHidden(Move move) {
        BrokerProcess broker = brokers.get(move.to());
        try (WireClient wire = broker.connect();
                Clients clients = new Clients(broker.address())) {
            var partition = partition(wire, move.topic() + TRANSACTIONS);

            assertThat(partition.endOffset()).isEqualTo(6);
            assertThat(partition.transactions().stableOffset()).isEqualTo(5);
            assertThat(clients.readCommitted(partition)).containsExactly("committed");
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachServesALogThatTheOtherCompacted(BrokerKind cleaner) {
        try (WireClient wire = brokers.get(otherThan(cleaner)).connect()) {
            var log = new KeyedLog(partition(wire, COMPACTED_BY + cleaner));

            assertThat(log.read()).containsExactly("2:b=1", "5:a=4", "6:c", "7:end=1");
            assertThat(log.partition().startOffset()).isZero();
            assertThat(log.partition().listOffset(KeyedLog.TEN_HOURS_AGO).offset())
                    .isEqualTo(2);
            assertThat(log.partition().listOffset(KeyedLog.TEN_HOURS_AGO + 1).offset())
                    .isEqualTo(5);
            assertThat(log.write("a=5").offsets()).endsWith(8L);
        }
    }

    private static RawPartition partition(WireClient wire, String topic) {
        return new RawPartition(wire, new RawTopics(wire).await(topic, 1), 0);
    }
}
