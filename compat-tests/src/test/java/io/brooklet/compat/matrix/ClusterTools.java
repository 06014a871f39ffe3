package io.brooklet.compat.matrix;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.harness.Certificates;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;

/** The tools for settings, security and the cluster as a whole. */
final class ClusterTools {
    static final List<Tool> ALL = List.of(
            new Tool("kafka-configs", "ConfigCommand", "topics and the broker", ClusterTools::settings),
            new Tool("kafka-configs", "ConfigCommand", "quotas and SCRAM users", ClusterTools::users),
            new Tool("kafka-acls", "AclCommand", "add, list, remove", ClusterTools::acls),
            new Tool(
                    "kafka-features",
                    "FeatureCommand",
                    "describe, upgrade to the present level",
                    ClusterTools::features),
            new Tool("kafka-cluster", "ClusterTool", "cluster id, endpoints", ClusterTools::cluster),
            new Tool("kafka-broker-api-versions", "BrokerApiVersionsCommand", "the list", ClusterTools::apiVersions),
            new Tool("kafka-leader-election", "LeaderElectionCommand", "preferred", ClusterTools::election),
            new Tool(
                    "kafka-reassign-partitions",
                    "reassign.ReassignPartitionsCommand",
                    "generate, execute, list, verify",
                    ClusterTools::reassignment),
            new Tool("kafka-metadata-quorum", "MetadataQuorumCommand", "status, replication", ClusterTools::quorum));

    private ClusterTools() {}

    private static void settings(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String topic = stage.topics.create(1).name();
        terminal.run("--alter --topic %s --add-config cleanup.policy=[compact,delete]", topic);
        stage.awaitSetting(topic, "cleanup.policy", "compact,delete");

        assertThat(terminal.run("--describe --topic %s", topic))
                .anyMatch(line -> line.startsWith("cleanup.policy=compact,delete sensitive=false"));
        assertThat(String.join("\n", terminal.run("--describe --all --broker 1")))
                .contains("\nnode.id=1 sensitive=false")
                .doesNotContain(Certificates.PASSWORD, SecuredBroker.passwordOf(SecuredBroker.GUEST), "PRIVATE KEY");
    }

    private static void users(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String user = unique("user");
        var quotas = ClientQuotaFilter.containsOnly(List.of(ClientQuotaFilterComponent.ofEntity("user", user)));
        terminal.run("--alter --user %s --add-config producer_byte_rate=1048576", user);
        terminal.run("--alter --user %s --add-config SCRAM-SHA-256=[iterations=8192,password=chosen]", user);
        eventually()
                .untilAsserted(() -> assertThat(stage.admin()
                                .describeClientQuotas(quotas)
                                .entities()
                                .get()
                                .values())
                        .containsExactly(Map.of("producer_byte_rate", 1_048_576.0)));

        assertThat(String.join("\n", terminal.run("--describe --user %s", user)))
                .contains("producer_byte_rate=1048576", "SCRAM-SHA-256=iterations=8192");
        var newcomer = stage.clients.consumer(stage.broker.logIn("SASL_SSL", "SCRAM-SHA-256", user, "chosen"));
        assertThat(newcomer.listTopics())
                .as("the topics that a user without ACLs sees")
                .isEmpty();

        terminal.run("--alter --user %s --delete-config producer_byte_rate", user);
        terminal.run("--alter --user %s --delete-config SCRAM-SHA-256", user);
        eventually().untilAsserted(() -> {
            assertThat(stage.admin().describeClientQuotas(quotas).entities().get())
                    .isEmpty();
            assertThat(stage.admin().describeUserScramCredentials().users().get())
                    .doesNotContain(user);
        });
    }

    private static void acls(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String prefix = unique("prefix");
        String resources = "--topic " + prefix + " --resource-pattern-type prefixed";
        var filter = new AclBindingFilter(
                new ResourcePatternFilter(ResourceType.TOPIC, prefix, PatternType.PREFIXED),
                AccessControlEntryFilter.ANY);
        terminal.run("--add --allow-principal User:writer --producer %s", resources);
        eventually()
                .untilAsserted(() -> assertThat(
                                stage.admin().describeAcls(filter).values().get())
                        .extracting(acl -> acl.entry().operation())
                        .containsExactlyInAnyOrder(AclOperation.WRITE, AclOperation.DESCRIBE, AclOperation.CREATE));

        assertThat(terminal.run("--list %s", resources))
                .contains("(principal=User:writer, host=*, operation=WRITE, permissionType=ALLOW)");

        terminal.run("--remove --force %s", resources);
        eventually()
                .untilAsserted(() -> assertThat(
                                stage.admin().describeAcls(filter).values().get())
                        .isEmpty());
    }

    private static void features(ToolRunner terminal, BrokerFixture stage) throws Exception {
        assertThat(terminal.run("describe"))
                .anyMatch(line -> line.matches("Feature: transaction.version .* FinalizedVersionLevel: 2 .*"));
        assertThat(terminal.run("upgrade --feature transaction.version=2"))
                .containsExactly("transaction.version was upgraded to 2.");
    }

    private static void cluster(ToolRunner terminal, BrokerFixture stage) throws Exception {
        assertThat(terminal.runSubcommand("cluster-id"))
                .containsExactly("Cluster ID: "
                        + stage.admin().describeCluster().clusterId().get());
        assertThat(terminal.runSubcommand("list-endpoints"))
                .last()
                .asString()
                .startsWith("1 " + terminal.address().replace(':', ' '));
    }

    private static void apiVersions(ToolRunner terminal, BrokerFixture stage) throws Exception {
        List<String> output = terminal.run("");

        assertThat(output.get(0)).startsWith(terminal.address() + " (id: 1 ");
        assertThat(output).contains("Produce(0): 0 to %d [usable: %<d],".formatted(RawPartition.PRODUCE_VERSION));
    }

    private static void election(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String topic = stage.topics.create(1).name();

        assertThat(terminal.run("--election-type preferred --topic %s --partition 0", topic))
                .containsExactly("Valid replica already elected for partitions " + topic + "-0");
    }

    private static void reassignment(ToolRunner terminal, BrokerFixture stage) throws Exception {
        String topic = stage.topics.create(1).name();
        String topics = terminal.json("{'version':1,'topics':[{'topic':'%s'}]}", topic);
        List<String> proposal = terminal.run("--generate --broker-list 1 --topics-to-move-json-file %s", topics);
        String plan = terminal.json("%s", proposal.get(proposal.size() - 1));

        assertThat(terminal.run("--execute --throttle 1000000 --reassignment-json-file %s", plan))
                .contains("Successfully started partition reassignment for " + topic + "-0");
        assertThat(terminal.run("--list")).containsExactly("No partition reassignments found.");
        assertThat(terminal.run("--verify --reassignment-json-file %s", plan))
                .contains("Reassignment of partition " + topic + "-0 is completed.");
    }

    private static void quorum(ToolRunner terminal, BrokerFixture stage) throws Exception {
        assertThat(terminal.run("describe --status"))
                .contains(
                        "ClusterId: "
                                + stage.admin().describeCluster().clusterId().get(),
                        "LeaderId: 1",
                        "MaxFollowerLag: 0");
        assertThat(terminal.run("describe --replication"))
                .last()
                .asString()
                .startsWith("1 ")
                .endsWith(" Leader");
    }
}
