package io.brooklet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.cli.text.StandardStreams;
import io.brooklet.cli.text.StandardStreams.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What KafkaScriptsIT cannot compare of kafka-configs and kafka-acls: shared entities, prompts and refusals. */
class PolicyScriptsTest extends ClientCase {
    @Test
    void theDefaultsOfBrokersAndQuotasAreChanged() {
        run("kafka-configs --alter --broker-defaults --add-config log.retention.ms=7000000")
                .ok();
        run("kafka-configs --alter --broker 1 --add-config log.retention.ms=8000000")
                .ok();
        run("kafka-configs --alter --ip-defaults --add-config connection_creation_rate=900")
                .ok();
        run("kafka-configs --alter --user-defaults --client app --add-config producer_byte_rate=5")
                .ok();

        assertThat(run("kafka-configs --describe --broker 1").ok())
                .contains(
                        "DYNAMIC_BROKER_CONFIG:log.retention.ms=8000000, DYNAMIC_DEFAULT_BROKER_CONFIG:log.retention.ms=7000000");
        assertThat(run("kafka-configs --describe --entity-type ips").ok())
                .isEqualTo("Quota configs for the default ip are connection_creation_rate=900.0\n");
        assertThat(run("kafka-configs --describe --entity-type users --entity-type clients")
                        .ok())
                .isEqualTo(
                        "Quota configs for the default user-principal, client-id 'app' are producer_byte_rate=5.0\n");
    }

    @Test
    void whatCannotBeDoneIsRefusedAtOnceAndNoPasswordIsQuoted() {
        run("kafka-configs --alter --broker 7 --add-config log.retention.ms=1").failsWith(1, "no broker 7");
        run("kafka-acls --list --bootstrap-controller localhost:9093").failsWith(1, "--bootstrap-server");
        run("kafka-cluster unregister --id 1").failsWith(1, "Only a node of a cluster");
        for (String credential :
                List.of("[password=hunter2,iterations=8192]", "password=hunter2", "[secret=hunter2]")) {
            Run refused = run("kafka-configs --alter --user ada --add-config SCRAM-SHA-256=" + credential);

            refused.failsWith(1, "cannot be parsed");
            assertThat(refused.err()).doesNotContain("hunter2");
        }
    }

    @Test
    void aclsAreRemovedOnlyIfThatIsConfirmedAndUnambiguous() {
        stopBroker();
        startBroker(
                "--ephemeral",
                "--override",
                "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "--override",
                "super.users=User:ANONYMOUS");
        run("kafka-acls --add --allow-principal User:ada --topic a --topic b").ok();

        run("y\n", "kafka-acls --remove --topic a").failsWith(1, "--force");
        run("kafka-acls --remove --force --topic a --operation Read").failsWith(1, "--allow-principal");
        run("kafka-acls --remove --force --topic a --producer").failsWith(1, "--allow-principal");
        var out = new ByteArrayOutputStream();
        int exitCode = ToolCommands.run(
                List.of("kafka-acls", "--remove", "--topic", "a", "--topic", "b", "--bootstrap-server", address()),
                new StandardStreams(
                        new ByteArrayInputStream("n\ny\n".getBytes(UTF_8)),
                        Kind.TERMINAL,
                        out,
                        Kind.TERMINAL,
                        out,
                        () -> false));

        assertThat(exitCode).isZero();
        assertThat(out.toString(UTF_8)).contains("Are you sure");
        assertThat(run("kafka-acls --list").ok()).contains("name=a,").doesNotContain("name=b,");
    }
}
