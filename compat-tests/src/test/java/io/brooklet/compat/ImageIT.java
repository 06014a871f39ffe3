package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.harness.Certificates;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.RunningProgram;
import io.brooklet.compat.harness.ToolRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image's files, laid out under a temporary root, and run as plain processes with the variables of each dialect. */
@Tag("full")
class ImageIT {
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    @TempDir
    Path root;

    private final int port = FreePorts.next();
    private final int otherPort = FreePorts.next();
    private final String address = "localhost:" + port;
    private RunningProgram broker;

    @BeforeEach
    void layOut() throws Exception {
        ToolRun.of(List.of(image("lay-out"), root.toString())).outputOrThrow();
    }

    @AfterEach
    void stopBroker() {
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void apacheKafkasDialectWithAControllerListener() throws Exception {
        assertThat(inContainer(image("health")).exitCode()).isOne();
        start(
                root + "/etc/kafka/docker/run",
                "CLUSTER_ID=4L6g3nShT-eMCtK--X86sw",
                "KAFKA_NODE_ID=5",
                "KAFKA_PROCESS_ROLES=broker,controller",
                "KAFKA_LISTENERS=PLAINTEXT://" + address + ",CONTROLLER://localhost:" + otherPort,
                "KAFKA_ADVERTISED_LISTENERS=PLAINTEXT://" + address,
                "KAFKA_CONTROLLER_LISTENER_NAMES=CONTROLLER",
                "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT",
                "KAFKA_CONTROLLER_QUORUM_VOTERS=5@localhost:" + otherPort,
                "KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR=1",
                "KAFKA_HEAP_OPTS=-Xms64m -Xmx64m -XX:+PrintCommandLineFlags",
                "KAFKA_CREATE_TOPICS=orders:3:1");

        assertServes(root + "/opt/kafka/bin/%s.sh", "");
        assertThat(inContainer("kafka-topics --describe --topic orders --bootstrap-server " + address)
                        .outputOrThrow())
                .contains("PartitionCount: 3", "Leader: 5");
        assertThat(broker.output()).contains("-XX:MaxHeapSize=67108864");
        try (var clients = new Clients(address)) {
            assertThat(clients.admin().describeCluster().clusterId().get()).isEqualTo("4L6g3nShT-eMCtK--X86sw");
        }
        assertThat(broker.stop()).isEqualTo(143);
        assertThat(inContainer(image("health")).exitCode()).isOne();
    }

    @Test
    void confluentsDialectWithZooKeeperAJaasFileAndAKeyStore() throws Exception {
        Certificates certificates = Certificates.get();
        Path password = Files.writeString(root.resolve("password"), Certificates.PASSWORD + "\n");
        Path jaas =
                Files.writeString(root.resolve("jaas.conf"), "KafkaServer {\n" + PLAIN + " user_ada=\"secret\";\n};\n");
        start(
                root + "/etc/confluent/docker/run",
                "KAFKA_BROKER_ID=1",
                "KAFKA_ZOOKEEPER_CONNECT=zookeeper:2181",
                "KAFKA_ADVERTISED_LISTENERS=SASL_SSL://" + address,
                "KAFKA_SECURITY_INTER_BROKER_PROTOCOL=SASL_SSL",
                "KAFKA_SASL_ENABLED_MECHANISMS=PLAIN",
                "KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL=PLAIN",
                "KAFKA_SSL_KEYSTORE_FILENAME=" + certificates.file("broker.jks"),
                "KAFKA_SSL_KEYSTORE_CREDENTIALS=" + password,
                "KAFKA_SSL_KEY_CREDENTIALS=" + password,
                "KAFKA_SSL_ENDPOINT_IDENTIFICATION_ALGORITHM= ",
                "KAFKA_CONFLUENT_SUPPORT_METRICS_ENABLE=false",
                "KAFKA_OPTS=-Djava.security.auth.login.config=" + jaas);

        assertServes(
                "%s",
                String.join(
                        "\n",
                        "security.protocol=SASL_SSL",
                        "sasl.mechanism=PLAIN",
                        "sasl.jaas.config=" + PLAIN + " username=\"ada\" password=\"secret\";",
                        "ssl.truststore.location=" + certificates.file("authority.jks")));
        assertThat(broker.output()).contains("KAFKA_ZOOKEEPER_CONNECT").doesNotContain(Certificates.PASSWORD);
    }

    @Test
    void bitnamisDialectWithAClientUser() throws Exception {
        start(
                image("run"),
                "KAFKA_CFG_NODE_ID=0",
                "KAFKA_CFG_PROCESS_ROLES=controller,broker",
                "KAFKA_CFG_CONTROLLER_QUORUM_VOTERS=0@kafka:" + otherPort,
                "KAFKA_CFG_LISTENERS=CLIENT://" + address + ",CONTROLLER://:" + otherPort,
                "KAFKA_CFG_CONTROLLER_LISTENER_NAMES=CONTROLLER",
                "KAFKA_CFG_LISTENER_SECURITY_PROTOCOL_MAP=CONTROLLER:PLAINTEXT,CLIENT:SASL_PLAINTEXT",
                "KAFKA_CFG_INTER_BROKER_LISTENER_NAME=CLIENT",
                "KAFKA_CFG_SASL_MECHANISM_INTER_BROKER_PROTOCOL=PLAIN",
                "KAFKA_CLIENT_LISTENER_NAME=CLIENT",
                "KAFKA_CLIENT_USERS=ada",
                "KAFKA_CLIENT_PASSWORDS=secret",
                "BROOKLET_HTTP_PORT=off");

        assertServes(
                root + "/opt/bitnami/kafka/bin/%s.sh",
                String.join(
                        "\n",
                        "security.protocol=SASL_PLAINTEXT",
                        "sasl.mechanism=SCRAM-SHA-512",
                        "sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required username=\"ada\" password=\"secret\";"));
    }

    /** Testcontainers' modules for Go and Python edit Confluent's scripts, run them in steps, and wait for a phrase. */
    @Test
    void aFormatThatWouldLoseItsUsersFails() throws Exception {
        String format = "kafka-storage format -t id --add-scram 'SCRAM-SHA-256=[name=ada,password=tea]'";

        ToolRun refused = inContainer(format);

        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.errors()).contains("BROOKLET_SASL_USERS");
        assertThat(inContainer("BROOKLET_SASL_USERS=ada:tea " + format).exitCode())
                .isZero();
    }

    @Test
    void confluentsScriptsCanBeEditedAndRunInStepsAndASetUpStepWaitsForThem() throws Exception {
        String steps = String.join(
                " && ",
                "cd " + root + "/etc/confluent/docker",
                ". ./bash-config",
                "sed -i /ZOOKEEPER/d configure",
                "echo 'kafka-storage format -t \"$(kafka-storage random-uuid)\"' >>configure",
                "echo >ensure",
                "./configure",
                "exec ./launch");
        try (var setUp = RunningProgram.start(
                "set-up", command("exec kafka-topics --create --topic early --bootstrap-server " + address))) {
            start(
                    steps,
                    "KAFKA_LISTENERS=PLAINTEXT://" + address,
                    "KAFKA_REST_BOOTSTRAP_SERVERS=" + address,
                    "KAFKA_LOG_FLUSH_INTERVAL_MESSAGES=" + Long.MAX_VALUE);

            eventually().untilAsserted(() -> assertThat(setUp.output()).contains("Created topic early."));
        }
        assertThat(broker.output())
                .contains(
                        "no format step",
                        "Transitioning from RECOVERY to RUNNING",
                        "Kafka Server started",
                        "[KafkaServer id=1] started");
    }

    private void start(String script, String... variables) throws Exception {
        broker = RunningProgram.start("image", command(script.contains(" ") ? script : "exec " + script, variables));
        eventually()
                .failFast(() -> assertThat(broker.isAlive()).as(broker.output()).isTrue())
                .until(() -> broker.output().contains("Kafka Server started"));
        assertThat(inContainer(image("health")).exitCode()).isZero();
    }

    /** The pattern makes a script's path from its name. */
    private void assertServes(String pattern, String clientSettings) throws Exception {
        String options = " --bootstrap-server " + address + " --command-config "
                + Files.writeString(root.resolve("client.properties"), clientSettings);
        inContainer("nc -z localhost " + port).outputOrThrow();
        assertThat(inContainer(pattern.formatted("kafka-broker-api-versions") + options)
                        .outputOrThrow())
                .contains("Produce(0)");
        inContainer("echo tea | " + pattern.formatted("kafka-console-producer") + " --topic orders" + options)
                .outputOrThrow();
        assertThat(inContainer(pattern.formatted("kafka-console-consumer")
                                + " --topic orders --from-beginning --max-messages 1" + options)
                        .outputOrThrow())
                .isEqualTo("tea\n");
    }

    private ToolRun inContainer(String script) throws Exception {
        return ToolRun.of(command(script));
    }

    /** What the image's own paths and ports would be is moved to where a test may use it. */
    private List<String> command(String script, String... variables) {
        var command = new ArrayList<>(List.of(
                "env",
                "-i",
                "PATH=" + root + "/usr/bin:" + System.getenv("PATH"),
                "JAVA_HOME=" + System.getProperty("java.home"),
                "TMPDIR=" + root,
                "BROOKLET_SKIP_BUILD=1",
                "KAFKA_LOG_DIRS=" + root + "/var/lib/kafka/data",
                "BROOKLET_HTTP_PORT=0"));
        command.addAll(List.of(variables));
        command.addAll(List.of("sh", "-c", script));
        return command;
    }

    private static String image(String script) {
        return Checkout.root().resolve("image").resolve(script).toString();
    }
}
