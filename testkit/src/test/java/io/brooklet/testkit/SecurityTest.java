package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecurityTest extends BrokerCase {
    @Override
    BrookletBuilder configure(BrookletBuilder builder) {
        return super.configure(builder)
                .tls()
                .sasl("admin", "a\"quoted\\secret")
                .sasl("guest", "secret")
                .setting("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                .setting("super.users", "User:admin");
    }

    @ParameterizedTest
    @CsvSource({"true, false, SSL", "false, true, SASL_PLAINTEXT", "true, true, SASL_SSL"})
    void oneCallTurnsEachOnAndTheClientPropertiesAreAllThatAClientNeeds(boolean tls, boolean sasl, String protocol)
            throws Exception {
        BrookletBuilder builder = Brooklet.builder().topic("orders", 1);
        builder = tls ? builder.tls() : builder;
        builder = sasl ? builder.sasl("ada", "secret") : builder;

        try (var own = builder.start();
                var admin = Admin.create(own.clientProperties())) {
            assertThat(own.clientProperties()).containsEntry("security.protocol", protocol);
            assertThat(admin.listTopics().names().get()).containsExactly("orders");
        }
    }

    @Test
    void theClientPropertiesFollowANarrowerChoiceOfMechanisms() throws Exception {
        var builder = Brooklet.builder()
                .topic("orders", 1)
                .sasl("ada", "secret")
                .setting("sasl.enabled.mechanisms", "SCRAM-SHA-512");

        try (var own = builder.start();
                var admin = Admin.create(own.clientProperties())) {
            assertThat(admin.listTopics().names().get()).containsExactly("orders");
        }
    }

    @Test
    void aPatternsTopicPassesToTheOtherMemberWhenOneLosesItsRight() throws Exception {
        Admin admin = admin();
        kafka.createTopic("shop-open", 2);
        AclBinding reading = acl("guest", AclOperation.READ, ResourceType.TOPIC, "shop-open");
        admin.createAcls(List.of(reading, acl("guest", AclOperation.READ, ResourceType.GROUP, "g")))
                .all()
                .get();
        var members = Stream.of("admin", "guest")
                .map(user -> consumer(
                        "group.id=g",
                        "group.protocol=consumer",
                        "client.id=" + user,
                        "sasl.jaas.config=" + kafka.clientProperties(user).get("sasl.jaas.config")))
                .toList();
        members.forEach(member -> member.subscribe(new SubscriptionPattern("shop-.*")));
        Callable<List<Integer>> shares = () -> members.stream()
                .map(member -> {
                    try {
                        member.poll(Duration.ofMillis(10));
                    } catch (AuthorizationException whileItStillHasThePartition) {
                        return -1;
                    }
                    return member.assignment().size();
                })
                .toList();
        eventually().until(shares, List.of(1, 1)::equals);

        kafka.restart();

        admin().deleteAcls(List.of(reading.toFilter())).all().get();

        eventually().until(shares, List.of(2, 0)::equals);
        assertThat(members.get(0).assignment())
                .extracting(TopicPartition::topic)
                .containsOnly("shop-open");
    }

    @Test
    void theBuildersUsersHaveScramTooAndOutliveAReset() {
        kafka.reset();

        send(producer("sasl.mechanism=SCRAM-SHA-512", scram("admin", "a\\\"quoted\\\\secret")), "orders", "a");

        assertThat(values("orders")).containsExactly("a");
    }

    @Test
    void aclsCredentialsAndQuotasOutliveACrashAndGoWithAReset() throws Exception {
        Admin admin = admin();
        var kept = permission("ada");
        var deleted = permission("guest");
        var entity = new ClientQuotaEntity(Map.of("user", "ada"));
        admin.createAcls(List.of(kept, deleted)).all().get();
        admin.deleteAcls(List.of(deleted.toFilter())).all().get();
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "ada", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4_096), "stored")))
                .all()
                .get();
        admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        entity, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1e6)))))
                .all()
                .get();

        kafka.crash();
        kafka.restart();

        send(producer("sasl.mechanism=SCRAM-SHA-256", scram("ada", "stored")), "orders", "a");
        assertThatThrownBy(() -> send(
                        producer("sasl.jaas.config="
                                + kafka.clientProperties("guest").get("sasl.jaas.config")),
                        "orders",
                        "b"))
                .isInstanceOf(AuthorizationException.class);
        assertThat(admin().describeClientQuotas(ClientQuotaFilter.all())
                        .entities()
                        .get())
                .containsOnlyKeys(entity);
        kafka.reset();
        assertThat(admin().describeAcls(AclBindingFilter.ANY).values().get()).isEmpty();
    }

    @Test
    void anAddressThatConnectsTooOftenIsRefused() throws Exception {
        try (var own = Brooklet.builder().setting("quota.window.num", 1).start();
                var admin = Admin.create(own.clientProperties())) {
            var rare = new ClientQuotaAlteration.Op("connection_creation_rate", 1.0);
            admin.alterClientQuotas(List.of(
                            new ClientQuotaAlteration(new ClientQuotaEntity(Map.of("ip", "127.0.0.1")), List.of(rare))))
                    .all()
                    .get();
            int port = Integer.parseInt(own.bootstrapServers().split(":")[1]);

            eventually()
                    .ignoreExceptionsInstanceOf(SocketTimeoutException.class)
                    .until(() -> {
                        try (var client = new Socket(InetAddress.getLoopbackAddress(), port)) {
                            client.setSoTimeout(100);
                            return client.getInputStream().read() < 0;
                        }
                    });
        }
    }

    @Test
    void whatCannotWorkIsRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kafka.clientProperties("nobody"))
                .withMessageContaining("nobody");
        assertThatIllegalArgumentException().isThrownBy(() -> Brooklet.builder().sasl("ada", "a,b"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Brooklet.builder()
                        .tls()
                        .setting("listeners", "PLAINTEXT://127.0.0.1:0")
                        .start())
                .withMessageContaining("must be SSL");
    }

    private static String scram(String user, String password) {
        return "sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required username=\"" + user
                + "\" password=\"" + password + "\";";
    }

    private static AclBinding permission(String user) {
        return acl(user, AclOperation.WRITE, ResourceType.TOPIC, "orders");
    }

    private static AclBinding acl(String user, AclOperation operation, ResourceType type, String name) {
        return new AclBinding(
                new ResourcePattern(type, name, PatternType.LITERAL),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    }
}
