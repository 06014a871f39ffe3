package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.junit.jupiter.api.Test;

/** What ksqlDB asks of a broker beyond Kafka Streams, asked with the ordinary clients. ksqlDB itself is not run. */
@SpreadLeaders
class KsqlDbRequirementsIT extends Scenario {
    private static final Map<String, String> KEPT_FOREVER = Map.of(
            "retention.ms", "-1",
            "cleanup.policy", "delete",
            "min.insync.replicas", "1",
            "unclean.leader.election.enable", "false");

    @Test
    void theClusterHasAnIdAndAllowsItsSettingsToBeDescribed() throws Exception {
        var cluster = clients.admin().describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true));

        assertThat(cluster.clusterId().get()).isNotBlank();
        assertThat(cluster.authorizedOperations().get()).contains(AclOperation.DESCRIBE, AclOperation.DESCRIBE_CONFIGS);
    }

    @Test
    void theBrokerSaysThatItDeletesTopicsNeedsOneReplicaAndHasNoAuthorizer() throws Exception {
        Map<String, String> settings = brokerSettings();

        assertThat(settings)
                .containsEntry("delete.topic.enable", "true")
                .containsEntry("default.replication.factor", "1");
        assertThat(settings.get("authorizer.class.name")).isNullOrEmpty();
    }

    @Test
    void theCommandTopicHasOnePartitionAndKeepsItsRecordsForever() throws Exception {
        String name = createCommandTopic(unique("service")).name();

        assertThat(describe(name).partitions())
                .singleElement()
                .satisfies(partition -> assertThat(partition.replicas()).hasSize(nodeCount()));
        assertThat(settingsOf(topicResource(name))).containsAllEntriesOf(KEPT_FOREVER);
    }

    @Test
    void theSettingsOfAnExistingCommandTopicCanBePutRight() throws Exception {
        var topic = topicResource(topics.create(
                        commandTopic(unique("service")), 1, Map.of("retention.ms", "1000", "cleanup.policy", "compact"))
                .name());
        var changes = KEPT_FOREVER.entrySet().stream()
                .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
                .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
                .toList();

        clients.admin().incrementalAlterConfigs(Map.of(topic, changes)).all().get();

        eventually().untilAsserted(() -> assertThat(settingsOf(topic)).containsAllEntriesOf(KEPT_FOREVER));
    }

    @Test
    void serversThatShareATransactionalIdFenceEachOtherAndReadOnlyCommittedCommands() throws Exception {
        String service = unique("service");
        Topic commands = createCommandTopic(service);

        beginCommand(service, "CREATE STREAM a").commitTransaction();
        beginCommand(service, "CREATE STREAM invalid").abortTransaction();
        var overtaken = beginCommand(service, "CREATE STREAM overtaken");
        beginCommand(service, "CREATE STREAM b").commitTransaction();

        assertThatThrownBy(overtaken::commitTransaction).isInstanceOf(ProducerFencedException.class);
        var reader = clients.consumer(Map.of("isolation.level", "read_committed"));
        reader.assign(List.of(commands.partition(0)));
        assertThat(Clients.readValues(reader, 2)).containsExactly("CREATE STREAM a", "CREATE STREAM b");
        // A server takes a statement only once it has read to the end, which lies past four commands and their markers.
        eventually().untilAsserted(() -> {
            assertThat(reader.poll(Duration.ofMillis(10))).isEmpty();
            assertThat(reader.endOffsets(reader.assignment())).containsValue(8L);
            assertThat(reader.position(commands.partition(0))).isEqualTo(8);
        });
    }

    @Test
    void theProcessingLogTakesTheBrokersDefaultsAndRecordsWithNoKey() throws Exception {
        String name = unique("service") + "_ksql_processing_log";
        create(new NewTopic(name, Optional.of(1), Optional.empty()));
        Topic log = topics.await(name, 1);

        clients.producer(Map.of()).send(new ProducerRecord<>(name, "{}")).get();

        var reader = clients.consumer(Map.of());
        reader.assign(List.of(log.partition(0)));
        assertThat(Clients.readValues(reader, 1)).containsExactly("{}");
        assertThat(describe(name).partitions().get(0).replicas()).hasSize(nodeCount());
        assertThat(settingsOf(topicResource(name))).containsEntry("retention.ms", "604800000");
    }

    @Test
    void aTopicAllowsEveryOperationThatAStatementNeeds() throws Exception {
        assertThat(describe(topics.create(1).name()).authorizedOperations())
                .extracting(Enum::name)
                .contains(
                        "CREATE", "DESCRIBE", "ALTER", "DESCRIBE_CONFIGS", "ALTER_CONFIGS", "READ", "WRITE", "DELETE");
    }

    @Test
    void aQuerysGroupAndTopicsCanBeListedMeasuredAndThenDeleted() throws Exception {
        var admin = clients.admin();
        String query = "_confluent-ksql-" + unique("service") + "_query_CTAS_TOTALS_1";
        Topic internal = topics.create(query + "-Aggregate-GroupBy-repartition", 1, Map.of());
        var producer = clients.producer(Map.of());
        producer.send(new ProducerRecord<>(internal.name(), "read")).get();
        try (var member = clients.consumer(Map.of("group.id", query))) {
            member.subscribe(List.of(internal.name()));
            Clients.read(member, 1);
            member.commitSync();
            producer.send(new ProducerRecord<>(internal.name(), "unread")).get();

            assertThat(admin.listTopics().names().get()).contains(internal.name());
            assertThat(consumerGroups()).contains(query);
            var group = admin.describeConsumerGroups(List.of(query)).all().get().get(query);
            assertThat(group.members())
                    .singleElement()
                    .satisfies(only ->
                            assertThat(only.assignment().topicPartitions()).containsExactly(internal.partition(0)));
        }
        var commits = admin.listConsumerGroupOffsets(query).partitionsToOffsetAndMetadata();
        var ends = admin.listOffsets(Map.of(internal.partition(0), OffsetSpec.latest()));
        assertThat(commits.get().get(internal.partition(0)).offset()).isEqualTo(1);
        assertThat(ends.partitionResult(internal.partition(0)).get().offset()).isEqualTo(2);

        admin.deleteConsumerGroups(List.of(query)).all().get();
        admin.deleteTopics(List.of(internal.name())).all().get();

        topics.awaitGone(internal.name());
        assertThat(consumerGroups()).doesNotContain(query);
    }

    private static String commandTopic(String service) {
        return "_confluent-ksql-" + service + "_command_topic";
    }

    private Topic createCommandTopic(String service) throws Exception {
        create(new NewTopic(commandTopic(service), 1, (short) 1).configs(KEPT_FOREVER));
        return topics.await(commandTopic(service), 1);
    }

    private void create(NewTopic topic) throws Exception {
        clients.admin().createTopics(List.of(topic)).all().get();
    }

    /** Each statement has a producer of its own, whose transactional id is the service's id. */
    private KafkaProducer<String, String> beginCommand(String service, String statement) throws Exception {
        var producer = clients.producer(Map.of("transactional.id", service));
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(commandTopic(service), 0, "stream/create", statement))
                .get();
        return producer;
    }

    private TopicDescription describe(String topic) throws Exception {
        return clients.admin()
                .describeTopics(List.of(topic), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                .allTopicNames()
                .get()
                .get(topic);
    }

    private List<String> consumerGroups() throws Exception {
        return clients.admin().listGroups(ListGroupsOptions.forConsumerGroups()).all().get().stream()
                .map(GroupListing::groupId)
                .toList();
    }

    private static ConfigResource topicResource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }

    private Map<String, String> brokerSettings() throws Exception {
        var node = clients.admin().describeCluster().nodes().get().iterator().next();
        return settingsOf(new ConfigResource(ConfigResource.Type.BROKER, node.idString()));
    }

    private Map<String, String> settingsOf(ConfigResource resource) throws Exception {
        var config = clients.admin().describeConfigs(List.of(resource)).all().get();
        Map<String, String> values = new HashMap<>();
        config.get(resource).entries().forEach(entry -> values.put(entry.name(), entry.value()));
        return values;
    }
}
