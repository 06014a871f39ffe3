package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A folder that Kafka wrote is imported, and the same clients must then find the same things in it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("full")
class ImportIT {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final TopicPartition TRIMMED = new TopicPartition("trimmed", 0);
    private static final Map<String, String> ACLS = Map.of(
            "authorizer.class.name",
            "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users",
            "User:ANONYMOUS");

    private BrokerProcess kafka;
    private BrokerProcess brooklet;
    private Clients clients;
    private Map<String, Object> inKafka;
    private Map<String, Object> inBrooklet;
    private Map<Path, String> filesBefore;
    private ToolRun whileRunning;
    private ToolRun run;

    @BeforeAll
    void fillKafkaAndImportIt() throws Exception {
        assumeTrue(Brokers.chosen().contains(BrokerKind.BROOKLET), "This is about Brooklet's command.");
        var settings = new HashMap<>(CleaningScenario.SHORT_INTERVALS);
        settings.putAll(ACLS);
        settings.putAll(Map.of(
                "offsets.topic.num.partitions",
                "50",
                "transaction.state.log.num.partitions",
                "5",
                "metadata.log.max.record.bytes.between.snapshots",
                "4000"));
        kafka = Brokers.start(BrokerKind.KAFKA, FreePorts.next(), settings);
        brooklet = BrokerProcess.prepare(BrookletLauncher.jar(), FreePorts.next(), ACLS);
        try (var old = new Clients(kafka.address())) {
            fill(old);
        }
        // A restart raises the leader epochs, and the groups then commit them.
        kafka.stop();
        kafka.start();
        Brokers.awaitCoordinators(kafka);
        try (var old = new Clients(kafka.address())) {
            administer(old.admin());
            commitAndLeaveATransactionOpen(old);
            inKafka = observe(old);
            whileRunning = runImport();
            kafka.stop();
        }
        filesBefore = digests(kafka.dataFolder());
        run = runImport();
        run.outputOrThrow();
        brooklet.start();
        clients = new Clients(brooklet.address());
        inBrooklet = observe(clients);
    }

    @AfterAll
    void closeAll() throws Exception {
        for (AutoCloseable each : Arrays.asList(clients, kafka, brooklet)) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Test
    void everythingReadsBackAsItWas() {
        assertThat(inBrooklet).containsExactlyInAnyOrderEntriesOf(inKafka);
        assertThat(inKafka.get("trimmed-0 start")).isEqualTo(3L);
        assertThat((List<?>) inKafka.get("orders-0 read_committed")).hasSize(2);
        assertThat((List<?>) inKafka.get("orders-0 read_uncommitted")).hasSize(4);
        assertThat((List<?>) inKafka.get("compacted-0 read_committed")).hasSize(3);
        assertThat(filesBefore.keySet())
                .anyMatch(file -> file.getFileName().toString().matches("(?!0{20})\\d{20}-\\d{10}\\.checkpoint"));
    }

    @Test
    void kafkasFolderIsUntouchedByTheImportAndByAStartOnIt() throws Exception {
        ToolRun start = brooklet("--port", "0", "--data-dir", kafka.dataFolder().toString());

        assertThat(start.exitCode()).isEqualTo(1);
        assertThat(start.errors()).contains("brooklet import " + kafka.dataFolder() + " --data-dir");
        assertThat(digests(kafka.dataFolder())).isEqualTo(filesBefore);
    }

    @Test
    void itShowsProgressAndRefusesARunningKafka() {
        assertThat(run.errors()).contains("Copied 100%").doesNotContain("Left out");
        assertThat(whileRunning.errors()).contains("Kafka is running");
    }

    @Test
    void aGroupGoesOnFromItsOffsetAndEpoch() throws Exception {
        var consumer = clients.consumer(Map.of("group.id", "group-0"));
        consumer.subscribe(List.of(TRIMMED.topic()));

        assertThat(Clients.readValues(consumer, 2)).containsExactly("4", "5");
    }

    @Test
    void theOpenTransactionIsAbortedWithItsOffsetsWhenItsProducerReturns() throws Exception {
        var producer = transactional(clients, "open");
        producer.send(new ProducerRecord<>(ORDERS.topic(), 0, null, "afterwards"));
        producer.commitTransaction();

        var consumer = clients.consumer(Map.of("isolation.level", "read_committed", "group.id", "in-open"));
        consumer.assign(List.of(ORDERS));
        assertThat(consumer.committed(Set.of(TRIMMED)).get(TRIMMED)).isNull();
        assertThat(Clients.readValues(consumer, 3)).containsExactly("plain", "committed", "afterwards");
    }

    private void fill(Clients old) throws Exception {
        try (WireClient wire = kafka.connect()) {
            var topics = new RawTopics(wire);
            topics.create("orders", 3, Map.of("retention.ms", "-1"));
            topics.create("trimmed", 1, Map.of());
            topics.create("deleted", 1, Map.of("retention.ms", "123456789"));
            KeyedLog.create(topics, "compacted", Map.of("cleanup.policy", "compact", "min.cleanable.dirty.ratio", "0"))
                    .write("a=1", "b=1")
                    .write("a=2")
                    .roll()
                    .write("end=1")
                    .awaitOffsets(1L, 2L, 3L);
        }
        var producer = old.producer(Map.of("compression.type", "zstd"));
        producer.send(new ProducerRecord<>("orders", 0, "key", "plain")).get();
        IntStream.range(0, 6).forEach(i -> producer.send(new ProducerRecord<>("trimmed", Integer.toString(i))));
        producer.flush();
        for (String outcome : List.of("aborted", "committed")) {
            var inTransaction = transactional(old, "ended");
            write(old, inTransaction, outcome);
            if (outcome.equals("committed")) {
                inTransaction.commitTransaction();
            } else {
                inTransaction.abortTransaction();
            }
        }
        old.admin()
                .deleteRecords(Map.of(TRIMMED, RecordsToDelete.beforeOffset(3)))
                .all()
                .get();
        old.admin().deleteTopics(List.of("deleted")).all().get();
    }

    private static void administer(Admin admin) throws Exception {
        admin.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.BROKER, "1"),
                                List.of(set("log.retention.bytes", "123456789")),
                        new ConfigResource(ConfigResource.Type.GROUP, "queue"),
                                List.of(set("share.auto.offset.reset", "earliest"))))
                .all()
                .get();
        admin.createAcls(List.of(new AclBinding(
                        new ResourcePattern(ResourceType.TOPIC, "ord", PatternType.PREFIXED),
                        new AccessControlEntry("User:ada", "*", AclOperation.READ, AclPermissionType.DENY))))
                .all()
                .get();
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "ada", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "secret")))
                .all()
                .get();
        admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of("user", "ada")),
                        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1e6)))))
                .all()
                .get();
    }

    private void commitAndLeaveATransactionOpen(Clients old) throws Exception {
        for (int i = 0; i < 10; i++) {
            old.admin()
                    .alterConsumerGroupOffsets(
                            "group-" + i, Map.of(TRIMMED, new OffsetAndMetadata(4, Optional.of(0), "note " + i)))
                    .all()
                    .get();
        }
        old.admin().deleteConsumerGroups(List.of("group-9")).all().get();
        var share = new HashMap<String, Object>(Map.of("bootstrap.servers", kafka.address(), "group.id", "queue"));
        try (var consumer = new KafkaShareConsumer<>(share, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(TRIMMED.topic()));
            eventually().until(() -> !consumer.poll(Duration.ofMillis(100)).isEmpty());
            consumer.commitSync();
        }
        write(old, transactional(old, "open"), "open");
    }

    private static KafkaProducer<String, String> transactional(Clients clients, String id) {
        var producer = clients.producer(Map.of("transactional.id", id, "transaction.timeout.ms", 600_000));
        producer.initTransactions();
        producer.beginTransaction();
        return producer;
    }

    private static void write(Clients clients, KafkaProducer<String, String> producer, String value) throws Exception {
        producer.send(new ProducerRecord<>(ORDERS.topic(), 0, null, value)).get();
        producer.sendOffsetsToTransaction(
                Map.of(TRIMMED, new OffsetAndMetadata(5)),
                clients.consumer(Map.of("group.id", "in-" + value)).groupMetadata());
    }

    private static Map<String, Object> observe(Clients clients) throws Exception {
        Admin admin = clients.admin();
        var seen = new TreeMap<String, Object>();
        seen.put("cluster", admin.describeCluster().clusterId().get());
        for (TopicDescription topic : admin.describeTopics(
                        admin.listTopics().names().get())
                .allTopicNames()
                .get()
                .values()) {
            seen.put(
                    topic.name(),
                    topic.topicId() + " " + changedSettings(admin, ConfigResource.Type.TOPIC, topic.name()));
            topic.partitions()
                    .forEach(each -> observe(clients, new TopicPartition(topic.name(), each.partition()), seen));
        }
        for (String group :
                List.of("group-0", "group-1", "group-8", "group-9", "in-aborted", "in-committed", "in-open")) {
            seen.put(
                    group,
                    admin.listConsumerGroupOffsets(group)
                            .partitionsToOffsetAndMetadata()
                            .get());
        }
        seen.put(
                "queue",
                admin.listShareGroupOffsets(
                                Map.of("queue", new ListShareGroupOffsetsSpec().topicPartitions(List.of(TRIMMED))))
                        .partitionsToOffsetInfo("queue")
                        .get()
                        .get(TRIMMED)
                        .startOffset());
        seen.put("queue's settings", changedSettings(admin, ConfigResource.Type.GROUP, "queue"));
        seen.put("transactions", Set.copyOf(admin.listTransactions().all().get()));
        seen.put(
                "ACLs",
                Set.copyOf(admin.describeAcls(AclBindingFilter.ANY).values().get()));
        seen.put("users", admin.describeUserScramCredentials().all().get());
        seen.put(
                "quotas",
                admin.describeClientQuotas(ClientQuotaFilter.all()).entities().get());
        return seen;
    }

    private static void observe(Clients clients, TopicPartition partition, Map<String, Object> seen) {
        for (String isolation : List.of("read_committed", "read_uncommitted")) {
            var consumer = clients.consumer(Map.of("isolation.level", isolation));
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            seen.put(partition + " start", consumer.position(partition));
            var records = new ArrayList<String>();
            eventually().until(() -> {
                consumer.poll(Duration.ofMillis(10)).forEach(record -> records.add(record.toString()));
                return consumer.position(partition) >= end;
            });
            seen.put(partition + " " + isolation, records);
            seen.put(partition + " " + isolation + " end", end);
        }
    }

    private static List<String> changedSettings(Admin admin, ConfigResource.Type type, String name) throws Exception {
        var resource = new ConfigResource(type, name);
        return admin.describeConfigs(List.of(resource)).all().get().get(resource).entries().stream()
                .filter(entry -> entry.source().name().startsWith("DYNAMIC"))
                .map(entry -> entry.name() + "=" + entry.value())
                .sorted()
                .toList();
    }

    private static AlterConfigOp set(String name, String value) {
        return new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
    }

    private ToolRun runImport() throws Exception {
        return brooklet(
                "import",
                kafka.dataFolder().toString(),
                "--data-dir",
                brooklet.dataFolder().toString());
    }

    private static ToolRun brooklet(String... arguments) throws Exception {
        return ToolRun.of(Stream.concat(BrookletLauncher.jar().program().stream(), Stream.of(arguments))
                .toList());
    }

    private static Map<Path, String> digests(Path folder) throws Exception {
        var digests = new TreeMap<Path, String>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                byte[] contents = Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0];
                digests.put(
                        path,
                        Files.getLastModifiedTime(path)
                                + HexFormat.of()
                                        .formatHex(MessageDigest.getInstance("SHA-256")
                                                .digest(contents)));
            }
        }
        return digests;
    }
}
