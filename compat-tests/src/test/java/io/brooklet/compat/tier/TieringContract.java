package io.brooklet.compat.tier;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.RawConfigs.delete;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static io.brooklet.compat.tier.TieredBroker.STEP_MS;
import static io.brooklet.compat.tier.TieredBroker.append;
import static io.brooklet.compat.tier.TieredBroker.awaitTiered;
import static io.brooklet.compat.tier.TieredBroker.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.fixture.OldWire;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.harness.S3Server;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.PartitionKeys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What clients see of a tiered topic, whatever the store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
public abstract class TieringContract implements StoreContract {

    protected TieredBroker broker;
    private Backend backend;

    protected abstract Backend newBackend() throws Exception;

    @Override
    public Backend backend() {
        return backend;
    }

    @BeforeAll
    void start() throws Exception {
        backend = newBackend();
        broker = new TieredBroker(backend, Map.of(), S3Server.SECRET_KEY);
    }

    @AfterAll
    void stop() throws Exception {
        if (broker != null) {
            broker.close();
        }
        if (backend != null) {
            backend.close();
        }
    }

    @Test
    void aConsumerReplaysMegabytesAcrossTheBoundary() throws Exception {
        RawPartition partition = broker.newPartition();
        configure(partition, set("segment.bytes", "5000000"), delete("segment.ms"));
        List<String> sent =
                IntStream.range(0, 1_200).mapToObj(i -> i + "x".repeat(10_000)).toList();
        var producer = broker.clients.producer(Map.of());
        sent.forEach(
                value -> producer.send(new ProducerRecord<>(partition.topic().name(), 0, null, value)));
        producer.flush();
        eventually()
                .until(() -> partition.listOffset(TieredBroker.EARLIEST_LOCAL).offset() > 900);

        assertThat(broker.clients.readCommitted(partition).equals(sent))
                .as("the records as sent")
                .isTrue();
    }

    @Test
    void readCommittedSkipsATransactionWhoseAbortLiesInALaterSegment() throws Exception {
        RawPartition partition = broker.newPartition();
        var producer = broker.clients.producer(Map.of("transactional.id", unique("id")));
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(partition.topic().name(), 0, Batches.T0, null, "aborted"))
                .get();
        append(partition, 2);
        producer.abortTransaction();
        // The marker has the broker's time, and only a later record closes its segment.
        long laterMs = System.currentTimeMillis() - Batches.T0 + 60_000;
        partition.append(Batches.at(CompressionType.NONE, laterMs));
        awaitTiered(partition);

        assertThat(broker.clients.readCommitted(partition)).containsExactly("at 1000", "at 2000", "at " + laterMs);
    }

    @Test
    void offsetsAreListedByTimeAndByTier() throws Exception {
        RawPartition partition = broker.tieredPartition(5);

        assertThat(Stream.of(
                                OffsetSpec.earliest(),
                                OffsetSpec.forTimestamp(Batches.T0 + STEP_MS + 1),
                                OffsetSpec.latestTiered(),
                                OffsetSpec.earliestLocal(),
                                OffsetSpec.earliestPendingUpload(),
                                OffsetSpec.maxTimestamp(),
                                OffsetSpec.latest())
                        .map(spec -> broker.clients
                                .admin()
                                .listOffsets(Map.of(partition.topicPartition(), spec))
                                .partitionResult(partition.topicPartition())
                                .toCompletionStage()
                                .toCompletableFuture()
                                .join()
                                .offset()))
                .containsExactly(0L, 2L, 3L, 4L, 4L, 4L, 5L);
    }

    @Test
    void nothingWaitsForUploadBeforeTheFirstRecord() throws Exception {
        var partition = broker.newPartition().topicPartition();

        var answers = broker.clients.admin().listOffsets(Map.of(partition, OffsetSpec.earliestPendingUpload()));

        assertThat(answers.partitionResult(partition).get().offset()).isEqualTo(-1);
    }

    @Test
    void aShareGroupAndAnOldConsumerReadTheRemoteTier() {
        RawPartition partition = broker.tieredPartition(4);
        try (WireClient connection = broker.process.connect()) {
            var wire = new OldWire(connection);
            var old = new OldPartition(wire, partition.topic().name());
            old.sendFetch(2, 1, 20_000, 1 << 20);
            assertThat(old.receiveFetch(2).values()).isEqualTo(values(1, 2));
        }
        String group = unique("share");
        assertThat(RawConfigs.ofGroup(partition.wire(), group)
                        .patch(set("share.auto.offset.reset", "by_duration:PT1H")))
                .isEqualTo(Errors.NONE);
        var received = new ArrayList<String>();
        try (var consumer = new KafkaShareConsumer<>(
                Map.<String, Object>of(
                        "bootstrap.servers", broker.process.address(), "group.id", group, "fetch.max.wait.ms", 50),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.subscribe(List.of(partition.topic().name()));
            eventually().untilAsserted(() -> {
                consumer.poll(Duration.ofMillis(50)).forEach(record -> received.add(record.value()));
                assertThat(received).isEqualTo(values(0, 4));
            });
        }
    }

    @Test
    void deleteRecordsRetentionAndDeletingTheTopicEachRemoveObjects() throws Exception {
        RawPartition partition = broker.tieredPartition(6);

        partition.deleteBefore(2);
        eventually().untilAsserted(() -> assertThat(segmentsOf(partition)).containsExactly(2L, 3L, 4L));
        assertError(partition.fetch(1).errorCode(), Errors.OFFSET_OUT_OF_RANGE);

        configure(partition, set("retention.bytes", "100"));
        eventually().untilAsserted(() -> assertThat(segmentsOf(partition)).containsExactly(4L));
        assertThat(broker.clients.readCommitted(partition)).isEqualTo(values(4, 6));

        broker.clients
                .admin()
                .deleteTopics(List.of(partition.topic().name()))
                .all()
                .get();
        eventually().untilAsserted(() -> assertThat(broker.keys(partition)).isEmpty());
    }

    @Test
    void tieringEndsByKeepingTheRemoteRecordsOrByDeletingThem() throws Exception {
        RawPartition partition = broker.tieredPartition(3);
        RawConfigs settings =
                RawConfigs.ofTopic(partition.wire(), partition.topic().name());
        assertThat(settings.patch(set("cleanup.policy", "compact"))).isEqualTo(Errors.INVALID_CONFIG);
        assertThat(settings.patch(set("remote.storage.enable", "false"))).isEqualTo(Errors.INVALID_CONFIG);
        assertThat(settings.replace(Map.of())).isEqualTo(Errors.INVALID_CONFIG);

        configure(partition, set("remote.log.copy.disable", "true"), delete("local.retention.bytes"));
        append(partition, 2);
        broker.tieredPartition(3); // Some rounds pass meanwhile.
        assertThat(segmentsOf(partition)).containsExactly(0L, 1L);
        assertThat(broker.clients.readCommitted(partition)).isEqualTo(values(0, 5));

        configure(partition, set("remote.storage.enable", "false"), set("remote.log.delete.on.disable", "true"));
        eventually().untilAsserted(() -> assertThat(broker.keys(partition)).isEmpty());
        assertThat(broker.clients.readCommitted(partition)).isEqualTo(values(2, 5));

        configure(
                partition,
                set("remote.storage.enable", "true"),
                delete("remote.log.copy.disable"),
                set("local.retention.bytes", "1"));
        awaitTiered(partition);
        assertThat(broker.clients.readCommitted(partition)).isEqualTo(values(2, 5));
    }

    @Test
    void whileTheStoreIsDownOnlyRemoteReadsFail() throws Exception {
        RawPartition partition = broker.tieredPartition(3);
        backend.goDown();
        try {
            append(partition, 3);
            assertThat(broker.clients.readCommitted(partition, 2)).isEqualTo(values(2, 6));
            eventually().untilAsserted(() -> assertError(partition.fetch(0).errorCode(), Errors.KAFKA_STORAGE_ERROR));
            FetchRequestData patient = partition.fetchRequest(0).setMaxWaitMs(600_000);
            eventually()
                    .untilAsserted(() -> assertError(
                            partition.fetch(RawPartition.FETCH_VERSION, patient).errorCode(),
                            Errors.KAFKA_STORAGE_ERROR));
            assertError(partition.listOffset(Batches.T0).errorCode(), Errors.KAFKA_STORAGE_ERROR);
            assertALocalPartitionIsServedBeside(partition);
            assertThat(partition.listOffset(TieredBroker.EARLIEST_LOCAL).offset())
                    .isEqualTo(2);
        } finally {
            backend.comeBack();
        }

        awaitTiered(partition);
        assertThat(broker.clients.readCommitted(partition)).isEqualTo(values(0, 6));
    }

    @Test
    void aDamagedObjectIsNamedAndNeverServed() throws Exception {
        RawPartition partition = broker.tieredPartition(3);
        String key = broker.keys(partition).stream()
                .filter(each -> each.endsWith("01.log"))
                .findAny()
                .orElseThrow();
        ByteBuffer bytes = broker.store.get(key);
        byte[] damaged = new byte[bytes.remaining()];
        bytes.get(damaged);
        damaged[damaged.length - 2] ^= 1;
        broker.store.put(key, ObjectStore.Content.of(ByteBuffer.wrap(damaged)));

        eventually().untilAsserted(() -> assertError(partition.fetch(1).errorCode(), Errors.KAFKA_STORAGE_ERROR));

        assertThat(broker.process.output()).containsOnlyOnce(key);
        assertThat(Batches.values(partition.fetch(
                        RawPartition.FETCH_VERSION, partition.fetchRequest(0).setMaxWaitMs(20_000))))
                .isEqualTo(values(0, 1));
    }

    @Test
    void aKillLosesNothingAndALostDiskOnlyWhatWasNotUploaded() throws Exception {
        try (var own = new TieredBroker(backend, Map.of(), S3Server.SECRET_KEY)) {
            RawPartition written = own.tieredPartition(5);
            written.deleteBefore(1);
            append(written, 3);
            own.process.kill();
            ToolRun withoutTier = own.run("start", "--port=0", "--override=remote.log.storage.system.enable=false");
            assertThat(withoutTier.errors()).contains("is tiered, and the remote tier is off");
            own.process.start();
            RawPartition recovered = written.on(own.connect());
            awaitTiered(recovered);
            assertThat(own.clients.readCommitted(recovered)).isEqualTo(values(1, 8));
            own.process.kill();
            assertThat(own.run("rebuild").errors()).contains("is not an empty directory");
            WholeFiles.deleteTree(LocalDisk.ephemeral(), own.process.dataFolder());

            assertThat(own.run("rebuild").outputOrThrow()).contains("-0: offsets 1 to 6.", "-1: no records.");

            own.process.start();
            RawPartition rebuilt = written.on(own.connect());
            append(rebuilt, 3);
            awaitTiered(rebuilt);
            assertThat(own.clients.readCommitted(rebuilt)).isEqualTo(values(1, 10));
            assertThat(rebuilt.endOfEpoch(4, 0, -1).endOffset()).isEqualTo(7);
        }
    }

    /** The request may wait for longer than the client does, so an answer shows that it did not. */
    protected static void assertALocalPartitionIsServedBeside(RawPartition remote) {
        RawPartition local = remote.sibling(1);
        append(local, 1);
        FetchRequestData request = remote.fetchRequest(0).setMaxWaitMs(600_000);
        request.topics().get(0).partitions().add(local.fetchPartition(0));

        var replies = remote.wire()
                .call(request, RawPartition.FETCH_VERSION, FetchResponseData.class)
                .responses()
                .get(0)
                .partitions();

        assertThat(replies.get(0).records().sizeInBytes()).isZero();
        assertThat(Batches.values(replies.get(1))).isEqualTo(values(0, 1));
    }

    private static void configure(RawPartition partition, RawConfigs.Change... changes) {
        assertThat(RawConfigs.ofTopic(partition.wire(), partition.topic().name())
                        .patch(changes))
                .isEqualTo(Errors.NONE);
    }

    private List<Long> segmentsOf(RawPartition partition) throws IOException {
        return broker.keys(partition).stream()
                .map(PartitionKeys::baseOffsetOf)
                .filter(offset -> offset >= 0)
                .distinct()
                .toList();
    }
}
