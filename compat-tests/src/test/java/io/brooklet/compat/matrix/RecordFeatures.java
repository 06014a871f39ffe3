package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Batches.bytes;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawPartition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Writing and reading. What a client reads was partly written here, so that two of its own errors cannot cancel out. */
final class RecordFeatures {
    static final List<Feature> ALL = List.of(
            codec(CompressionType.GZIP),
            codec(CompressionType.SNAPPY),
            codec(CompressionType.LZ4),
            codec(CompressionType.ZSTD),
            new Feature("headers", RecordFeatures::headers),
            new Feature("classic groups", stage -> group(stage, GroupType.CLASSIC, Map.of())),
            new Feature(
                    "consumer groups", stage -> group(stage, GroupType.CONSUMER, Map.of("groupProtocol", "consumer"))),
            new Feature("rebalances", RecordFeatures::rebalances),
            new Feature("commits", RecordFeatures::commits),
            new Feature("time lookups", RecordFeatures::timeLookups),
            new Feature("idempotence", RecordFeatures::idempotence),
            new Feature("transactions", RecordFeatures::transactions),
            new Feature("read committed", RecordFeatures::readCommitted));

    private RecordFeatures() {}

    static Map<String, ?> writing(RawPartition partition, String... values) {
        return Map.of("topic", partition.topic().name(), "key", "key", "values", String.join(",", values));
    }

    /** With a new group, because some clients cannot read without one. */
    static Map<String, ?> reading(RawPartition partition, int count) {
        return Map.of("topic", partition.topic().name(), "count", count, "group", unique("group"));
    }

    private static Feature codec(CompressionType codec) {
        // Clients send a batch uncompressed when compressing would not shrink it.
        String given = "given".repeat(60);
        String first = "first".repeat(60);
        String second = "second".repeat(60);
        return new Feature(codec.name, stage -> {
            RawPartition partition = stage.newPartition(1);
            partition.append(Batches.of(codec, given));
            return stage.trial()
                    .step("produce", writing(partition, first, second), Map.of("codec", codec.name))
                    .step("consume", reading(partition, 3))
                    .expecting(report -> {
                        assertThat(report.seen())
                                .containsExactly(
                                        "0|0||" + given + "|", "0|1|key|" + first + "|", "0|2|key|" + second + "|");
                        assertThat(partition.values()).containsExactly(given, first, second);
                        assertThat(partition.batches())
                                .extracting(RecordBatch::compressionType)
                                .containsOnly(codec);
                    });
        });
    }

    private static Trial headers(BrokerFixture stage) {
        RawPartition partition = stage.newPartition(1);
        Header[] given = {new RecordHeader("a", bytes("1")), new RecordHeader("b", bytes("2"))};
        partition.append(MemoryRecords.withRecords(
                Compression.NONE, new SimpleRecord(Batches.T0, bytes("k"), bytes("given"), given)));
        return stage.trial()
                .step("produce", writing(partition, "own"), Map.of("trace", "abc"))
                .step("consume", reading(partition, 2))
                .expecting(report -> {
                    assertThat(report.seen()).containsExactly("0|0|k|given|a=1,b=2", "0|1|key|own|trace=abc");
                    assertThat(partition.batches().get(1).iterator().next().headers())
                            .containsExactly(new RecordHeader("trace", bytes("abc")));
                });
    }

    private static Trial group(BrokerFixture stage, GroupType type, Map<String, ?> protocol) {
        RawPartition partition = stage.newPartition(2);
        partition.append(Batches.of("left"));
        partition.sibling(1).append(Batches.of("right"));
        String group = unique("group");
        return stage.trial()
                .step("join", reading(partition, 2), Map.of("group", group), protocol)
                .expecting(report -> {
                    assertThat(report.seen()).containsExactlyInAnyOrder("0|0||left|", "1|0||right|");
                    var described = stage.admin()
                            .describeConsumerGroups(List.of(group))
                            .all()
                            .get()
                            .get(group);
                    assertThat(described.type()).isEqualTo(type);
                    assertThat(described.isSimpleConsumerGroup())
                            .as("no member ever joined")
                            .isFalse();
                    assertThat(described.members())
                            .as("members that did not leave")
                            .isEmpty();
                });
    }

    private static Trial rebalances(BrokerFixture stage) {
        RawPartition partition = stage.newPartition(2);
        partition.append(Batches.of("left"));
        partition.sibling(1).append(Batches.of("right"));
        String group = unique("group");
        ExistingGroupMember neighbour = stage.newNeighbour(group, partition);
        return stage.trial()
                .step("join", reading(partition, 1), Map.of("group", group, "beside", "java"))
                .expecting(report -> {
                    assertThat(report.seen()).singleElement().isIn("0|0||left|", "1|0||right|");
                    RawPartition other = partition.sibling(report.seen().get(0).startsWith("0") ? 1 : 0);
                    assertThat(neighbour.assignments()).contains(Set.of(other.topicPartition()));
                });
    }

    private static Trial commits(BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("read", "unread", "last");
        String group = unique("group");
        stage.commit(group, partition, 1);
        return stage.trial()
                .step("join", reading(partition, 2), Map.of("group", group))
                .expecting(report -> {
                    assertThat(report.seen()).containsExactly("0|1||unread|", "0|2||last|");
                    stage.awaitCommitted(group, partition, 3);
                });
    }

    private static Trial timeLookups(BrokerFixture stage) {
        RawPartition partition = stage.newPartition(1);
        partition.append(Batches.at(CompressionType.GZIP, 10, 20, 30, 40));
        return stage.trial()
                .step("lookup", reading(partition, 0), Map.of("time", Batches.T0 + 15))
                .step("lookup", reading(partition, 0), Map.of("time", Batches.T0 + 40))
                .expecting(report -> assertThat(report.seen()).containsExactly("1", "3"));
    }

    private static Trial idempotence(BrokerFixture stage) {
        RawPartition partition = stage.newPartition(1);
        return stage.trial()
                .step("produce", writing(partition, "first", "second", "third"), Map.of("idempotent", true))
                .expecting(report -> {
                    assertThat(report.seen()).isEmpty();
                    assertThat(partition.values()).containsExactly("first", "second", "third");
                    assertThat(partition.batches()).allSatisfy(batch -> {
                        assertThat(batch.hasProducerId()).isTrue();
                        assertThat((long) batch.baseSequence()).isEqualTo(batch.baseOffset());
                    });
                });
    }

    /** A transaction for each value, which sends the offset after those committed so far. Those of "aborted" abort. */
    private static Trial transactions(BrokerFixture stage) {
        RawPartition source = stage.newPartitionWith("one", "two", "three");
        RawPartition partition = stage.newPartition(1);
        String group = unique("group");
        return stage.trial()
                .step(
                        "transact",
                        writing(partition, "first", "aborted", "last", "aborted"),
                        Map.of(
                                "transactionalId",
                                unique("transactional"),
                                "group",
                                group,
                                "source",
                                source.topic().name()))
                .expecting(report -> {
                    assertThat(report.seen()).isEmpty();
                    eventually()
                            .untilAsserted(
                                    () -> assertThat(partition.transactions().markers())
                                            .extracting(Marker::commit)
                                            .containsExactly(true, false, true, false));
                    assertThat(stage.clients.readCommitted(partition)).containsExactly("first", "last");
                    stage.awaitCommitted(group, source, 2);
                });
    }

    private static Trial readCommitted(BrokerFixture stage) {
        RawPartition partition = stage.newPartition(1);
        try (var producer =
                stage.clients.producer(Map.of("transactional.id", unique("transactional"), "retry.backoff.ms", 5))) {
            producer.initTransactions();
            for (String value : List.of("first", "aborted", "last")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(partition.topic().name(), value));
                producer.flush();
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
        return stage.trial()
                .step("consume", reading(partition, 2), Map.of("isolation", "read_committed"))
                .expecting(report -> assertThat(report.seen()).containsExactly("0|0||first|", "0|4||last|"));
    }
}
