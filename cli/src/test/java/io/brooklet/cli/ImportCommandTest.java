package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.storage.DataFolders;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Message;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.compression.Compression;
import io.brooklet.wire.stored.BeginTransactionRecord;
import io.brooklet.wire.stored.ConfigRecord;
import io.brooklet.wire.stored.PartitionRecord;
import io.brooklet.wire.stored.TopicRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that a running Kafka cannot easily be made to write. ImportIT imports one that it did write. */
class ImportCommandTest {
    private static final Uuid TOPIC = new Uuid(1, 2);

    @TempDir
    Path home;

    private Path kafka;
    private Path target;
    private final ByteArrayOutputStream metadata = new ByteArrayOutputStream();
    private long nextOffset;

    @BeforeEach
    void makeAFolderWithOneTopic() throws IOException {
        kafka = home.resolve("kafka");
        target = home.resolve("new");
        Files.createDirectories(kafka.resolve("__cluster_metadata-0"));
        Files.createDirectories(kafka.resolve("orders-0"));
        Files.writeString(kafka.resolve("meta.properties"), "version=1\nnode.id=3\ncluster.id=the-cluster\n");
        add(TopicRecord.KEY, 0, new TopicRecord("orders", TOPIC));
        add(PartitionRecord.KEY, 0, partitionOn(3));
    }

    @Test
    void aSettingThatKafkaHasDroppedIsLeftOutByName() throws IOException {
        add(ConfigRecord.KEY, 0, new ConfigRecord((byte) 2, "orders", "message.format.version", "2.8"));

        Run run = runImport();

        assertThat(run.ok()).contains("Topics: 1. Partitions: 1.");
        assertThat(run.err()).contains("Left out 'message.format.version' of the topic orders");
        assertThat(target.resolve("brooklet.meta")).content().contains("cluster.id=the-cluster", "leader.epoch=6");
        assertThat(Run.of("verify", target.toString()).ok()).contains("None of them is damaged");
    }

    @Test
    void anUnfinishedMetadataTransactionAndATornEndCountForNothing() throws IOException {
        add(BeginTransactionRecord.KEY, 0, BeginTransactionRecord.DEFAULT);
        add(TopicRecord.KEY, 0, new TopicRecord("half-made", new Uuid(3, 4)));
        metadata.write(new byte[7]);

        Run run = runImport();

        assertThat(run.ok()).contains("Topics: 1.");
        assertThat(run.err()).contains("as Kafka would after a crash");
    }

    @Test
    void aFolderFromZooKeepersTimeIsRefused() throws IOException {
        Files.writeString(kafka.resolve("meta.properties"), "version=0\nbroker.id=1\n");

        assertRefused("ran with ZooKeeper");
    }

    @Test
    void anIdentityFileIsReadLikeEveryOtherPropertiesFile() throws IOException {
        Files.writeString(kafka.resolve("meta.properties"), "\uFEFFversion=1\r\nnode.id=3\r\ncluster.id=C:\\users");

        assertRefused("meta.properties line 3 has a broken");
    }

    @Test
    void oneNodeOfAClusterIsRefused() throws IOException {
        add(PartitionRecord.KEY, 0, partitionOn(4).withPartitionId(1));

        assertRefused("one node of a cluster");
    }

    @Test
    void aPartitionWithoutItsFolderIsRefused() throws IOException {
        Files.delete(kafka.resolve("orders-0"));

        assertRefused("orders-0, and its directory is missing");
    }

    @Test
    void aRecordFromALaterKafkaIsRefused() throws IOException {
        add(TopicRecord.KEY, 99, new TopicRecord("later", new Uuid(3, 4)));

        assertRefused("may need a newer Brooklet");
    }

    @Test
    void damageBeforeTheLastSegmentPublishesNothing() throws IOException {
        Files.write(kafka.resolve("orders-0/00000000000000000000.log"), batchAt(0, Bytes.EMPTY));
        Files.write(kafka.resolve("orders-0/00000000000000000001.log"), Arrays.copyOf(batchAt(1, Bytes.EMPTY), 65));
        Files.write(kafka.resolve("orders-0/00000000000000000002.log"), batchAt(2, Bytes.EMPTY));

        Run run = runImport();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("The import failed", "00000000000000000001.log");
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void afterACleanStopDamageInTheLastSegmentIsNoTornEnd() throws IOException {
        Files.createFile(kafka.resolve(".kafka_cleanshutdown"));
        Files.write(kafka.resolve("orders-0/00000000000000000000.log"), Arrays.copyOf(batchAt(0, Bytes.EMPTY), 65));

        Run run = runImport();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("Kafka stopped cleanly, yet the last 65 bytes of orders-0");
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void aMetadataLogThatHasLostItsBeginningIsRefused() throws IOException {
        Files.createFile(kafka.resolve("__cluster_metadata-0/00000000000000000500.log"));

        Run.of("import", kafka.toString(), "--data-dir", target.toString()).failsWith(1, "nothing before offset 500");
    }

    @Test
    void aFolderOfNoTopicIsNamed() throws IOException {
        Files.createDirectory(kafka.resolve("forgotten-0"));

        assertThat(runImport().err()).contains("Left out the directory forgotten-0");
    }

    @Test
    void noBrokerStartsOnAnInterruptedImport() throws IOException {
        Files.createDirectories(target.resolve("unfinished-import"));

        assertThatThrownBy(() -> DataFolders.open(LocalDisk.durable(), List.of(target), "new"))
                .hasMessageContaining("was interrupted");
    }

    @Test
    void theTargetMustBeEmptyAndOutsideKafkasFolder() throws IOException {
        Files.writeString(Files.createDirectory(target).resolve("notes.txt"), "mine");
        runImport().failsWith(1, "is not an empty directory");
        assertThat(target.resolve("notes.txt")).hasContent("mine");

        target = kafka.resolve("inside/new");
        assertRefused("within Kafka's directory");
    }

    private void assertRefused(String message) throws IOException {
        runImport().failsWith(1, message);
        assertThat(target).doesNotExist();
    }

    private Run runImport() throws IOException {
        Files.write(kafka.resolve("__cluster_metadata-0/00000000000000000000.log"), metadata.toByteArray());
        return Run.of("import", kafka.toString(), "--data-dir", target.toString());
    }

    private static PartitionRecord partitionOn(int node) {
        return PartitionRecord.DEFAULT
                .withTopicId(TOPIC)
                .withPartitionId(0)
                .withReplicas(List.of(node))
                .withLeaderEpoch(5);
    }

    private void add(short type, int version, Message record) throws IOException {
        var out = new WireWriter();
        IntStream.of(1, type, version).forEach(out::int8);
        record.write(out, version);
        metadata.write(batchAt(nextOffset++, Bytes.copyOf(out.written())));
    }

    private static byte[] batchAt(long offset, Bytes value) {
        try (var batch = new BatchBuilder(offset, Compression.NONE.atDefaultLevel())) {
            batch.add(new LogRecord(offset, 0, null, value, List.of()));
            return Bytes.copyOf(batch.build().bytes()).toArray();
        }
    }
}
