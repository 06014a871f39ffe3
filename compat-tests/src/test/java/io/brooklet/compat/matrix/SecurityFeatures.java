package io.brooklet.compat.matrix;

import static io.brooklet.compat.matrix.RecordFeatures.reading;
import static io.brooklet.compat.matrix.RecordFeatures.writing;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Acls;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.harness.Certificates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/** Writing and reading through each kind of listener. */
final class SecurityFeatures {
    static final List<Feature> ALL = List.of(
            new Feature("TLS", stage -> roundTrip(stage, reach(stage, "SSL", "SSL"))),
            new Feature("mutual TLS", SecurityFeatures::mutualTls),
            new Feature(
                    "PLAIN", stage -> roundTrip(stage, logIn(stage, "SASL_PLAINTEXT", "PLAIN", SecuredBroker.ADMIN))),
            scram("SASL_PLAINTEXT", "SCRAM-SHA-256"),
            scram("SASL_SSL", "SCRAM-SHA-512"),
            new Feature("OAUTHBEARER", SecurityFeatures::bearerToken),
            new Feature("ACLs", SecurityFeatures::refusal));

    private SecurityFeatures() {}

    private static Feature scram(String listener, String mechanism) {
        return new Feature(
                mechanism, stage -> roundTrip(stage, logIn(stage, listener, mechanism, SecuredBroker.ADMIN)));
    }

    private static Trial mutualTls(BrokerFixture stage) throws Exception {
        Map<String, String> connection = reach(stage, "MUTUAL", "SSL");
        connection.put("certificate", Certificates.get().file("client.crt"));
        connection.put("privateKey", Certificates.get().file("client.key"));
        connection.put("keystore", Certificates.get().file("client.jks"));
        connection.put("keystorePassword", Certificates.PASSWORD);
        return roundTrip(stage, connection);
    }

    private static Trial bearerToken(BrokerFixture stage) throws Exception {
        Map<String, String> connection = reach(stage, "SASL_SSL", "SASL_SSL");
        connection.put("mechanism", "OAUTHBEARER");
        connection.put("token", stage.broker.issuer().token(SecuredBroker.ADMIN));
        return roundTrip(stage, connection);
    }

    private static Trial refusal(BrokerFixture stage) throws Exception {
        RawPartition partition = stage.newPartitionWith("given");
        Map<String, ?> reading = reading(partition, 1);
        var acls = new Acls(stage.admin());
        acls.allow(
                SecuredBroker.GUEST,
                AclOperation.READ,
                ResourceType.TOPIC,
                partition.topic().name());
        acls.allow(SecuredBroker.GUEST, AclOperation.READ, ResourceType.GROUP, (String) reading.get("group"));
        return new Trial(logIn(stage, "SASL_PLAINTEXT", "PLAIN", SecuredBroker.GUEST))
                .step("consume", reading)
                .step("produce", writing(partition, "refused"))
                .expecting(report -> {
                    assertThat(report.lines()).startsWith("saw\t0|0||given|", "done\tconsume");
                    assertThat(report.failure()).containsIgnoringCase("authoriz");
                    assertThat(partition.values()).containsExactly("given");
                });
    }

    private static Trial roundTrip(BrokerFixture stage, Map<String, String> connection) {
        // Longer than one record of TLS.
        String given = "given".repeat(4_000);
        RawPartition partition = stage.newPartitionWith(given);
        return new Trial(connection)
                .step("produce", writing(partition, "own"))
                .step("consume", reading(partition, 2))
                .expecting(report -> {
                    assertThat(report.seen()).containsExactly("0|0||" + given + "|", "0|1|key|own|");
                    assertThat(partition.values()).containsExactly(given, "own");
                });
    }

    private static Map<String, String> logIn(BrokerFixture stage, String listener, String mechanism, String user)
            throws Exception {
        Map<String, String> connection = reach(stage, listener, listener);
        connection.putAll(Map.of("mechanism", mechanism, "user", user, "password", SecuredBroker.passwordOf(user)));
        return connection;
    }

    private static Map<String, String> reach(BrokerFixture stage, String listener, String protocol) throws Exception {
        var connection = new HashMap<>(Map.of("address", stage.broker.address(listener), "security", protocol));
        if (protocol.endsWith("SSL")) {
            connection.put("authority", Certificates.get().file("authority.crt"));
            connection.put("truststore", Certificates.get().file("authority.jks"));
            connection.put("truststorePassword", Certificates.PASSWORD);
        }
        return connection;
    }
}
