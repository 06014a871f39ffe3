package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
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
        return new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, "orders", PatternType.LITERAL),
                new AccessControlEntry("User:" + user, "*", AclOperation.WRITE, AclPermissionType.ALLOW));
    }
}
