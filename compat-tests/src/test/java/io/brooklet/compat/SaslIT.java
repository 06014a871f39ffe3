package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.SecuredBroker;
import io.brooklet.compat.fixture.TokenIssuer;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.ToolRun;
import io.brooklet.compat.harness.WireClient;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaslIT extends SecuredScenario {
    private static final String ADMIN = SecuredBroker.ADMIN;
    private static final String PASSWORD = SecuredBroker.passwordOf(ADMIN);

    @ParameterizedTest
    @CsvSource({"SASL_PLAINTEXT, PLAIN", "SASL_SSL, PLAIN", "SASL_PLAINTEXT, SCRAM-SHA-256", "SASL_SSL, SCRAM-SHA-512"})
    void onlyTheRightPasswordOfAKnownUserLetsAClientIn(String listener, String mechanism) throws Exception {
        String topic = topics.create(1).name();

        assertThat(topicsSeenWith(secured.logIn(listener, mechanism, ADMIN, PASSWORD)))
                .contains(topic);
        assertThatThrownBy(() -> topicsSeenWith(secured.logIn(listener, mechanism, ADMIN, "a-wrong-secret")))
                .isInstanceOf(SaslAuthenticationException.class);
        assertThatThrownBy(() -> topicsSeenWith(secured.logIn(listener, mechanism, "nobody", PASSWORD)))
                .isInstanceOf(SaslAuthenticationException.class);
    }

    @Test
    void onlyApiVersionsIsServedBeforeAuthentication() {
        WireClient connection = connect("SASL_PLAINTEXT");
        assertError(
                connection
                        .call(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                        .errorCode(),
                Errors.NONE);

        connection.send(RawTopics.metadataRequest(), 9);

        assertThat(connection.awaitDisconnect()).isTrue();
    }

    @Test
    void aRequestSentBehindAWrongPasswordIsNeverServed() {
        WireClient connection = connect("SASL_PLAINTEXT");
        connection.call(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class);

        connection.send(new SaslAuthenticateRequestData().setAuthBytes("\0admin\0wrong".getBytes(UTF_8)), 2);
        connection.send(RawTopics.metadataRequest(), 9);

        assertError(
                connection.receive(SaslAuthenticateResponseData.class).errorCode(), Errors.SASL_AUTHENTICATION_FAILED);
        assertThat(connection.awaitDisconnect()).isTrue();
    }

    @Test
    void aMechanismThatIsNotOfferedIsAnsweredWithThoseThatAre() {
        var reply = connect("BRIEF")
                .call(new SaslHandshakeRequestData().setMechanism("GSSAPI"), 1, SaslHandshakeResponseData.class);

        assertError(reply.errorCode(), Errors.UNSUPPORTED_SASL_MECHANISM);
        assertThat(reply.mechanisms()).containsExactly("PLAIN");
    }

    @Test
    void aListenerWithoutSaslSaysSoAndGoesOn() {
        assertError(
                wire.call(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class)
                        .errorCode(),
                Errors.ILLEGAL_SASL_STATE);
        assertError(
                wire.call(new SaslAuthenticateRequestData(), 2, SaslAuthenticateResponseData.class)
                        .errorCode(),
                Errors.ILLEGAL_SASL_STATE);
        assertThat(wire.call(RawTopics.metadataRequest(), 9, MetadataResponseData.class)
                        .brokers())
                .hasSize(1);
    }

    @Test
    void afterTheFirstVersionOfTheHandshakeMessagesHaveNoHeaders() {
        WireClient connection = connect("SASL_PLAINTEXT");
        connection.call(new SaslHandshakeRequestData().setMechanism("PLAIN"), 0, SaslHandshakeResponseData.class);
        byte[] message = ("\0" + ADMIN + "\0" + PASSWORD).getBytes(UTF_8);

        connection.write(ByteBuffer.allocate(4 + message.length)
                .putInt(message.length)
                .put(message)
                .array());

        assertThat(connection.readFrame().remaining()).isZero();
        assertThat(connection
                        .call(RawTopics.metadataRequest(), 9, MetadataResponseData.class)
                        .brokers())
                .hasSize(1);
    }

    @Test
    void aSignedTokenNamesItsUserUntilItExpires() throws Exception {
        String topic = topics.create(1).name();
        WireClient connection = connect("SASL_PLAINTEXT");

        var reply =
                authenticate(connection, "OAUTHBEARER", bearing(secured.issuer().token(ADMIN)));

        assertThat(reply.authBytes()).isEmpty();
        assertThat(reply.sessionLifetimeMs()).isBetween(3_000_000L, 3_600_000L);
        assertError(new RawTopics(connection).describe(topic).errorCode(), Errors.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"expired", "audience", "issuer", "forged", "unsigned", "garbage"})
    void anyOtherTokenIsRefusedAfterAChallenge(String fault) throws Exception {
        String claims = TokenIssuer.claims(
                ADMIN,
                fault.equals("issuer") ? "other" : TokenIssuer.ISSUER,
                fault.equals("audience") ? "other" : TokenIssuer.AUDIENCE,
                Duration.ofHours(fault.equals("expired") ? -1 : 1));
        String token = switch (fault) {
            case "forged" -> new TokenIssuer("first").sign(claims);
            case "unsigned" -> TokenIssuer.unsigned(claims);
            case "garbage" -> "a.b.c";
            default -> secured.issuer().sign(claims);
        };
        WireClient connection = connect("SASL_PLAINTEXT");

        assertThat(new String(
                        authenticate(connection, "OAUTHBEARER", bearing(token)).authBytes(), UTF_8))
                .contains("invalid_token");
        var last = connection.call(
                new SaslAuthenticateRequestData().setAuthBytes(new byte[] {1}), 2, SaslAuthenticateResponseData.class);
        assertError(last.errorCode(), Errors.SASL_AUTHENTICATION_FAILED);
    }

    @Test
    void aSessionEndsUnlessItsClientAuthenticatesAgain() {
        WireClient renewing = connect("BRIEF");
        WireClient lapsing = connect("BRIEF");
        logIn(renewing, ADMIN, PASSWORD);
        assertThat(logIn(lapsing, ADMIN, PASSWORD).sessionLifetimeMs()).isEqualTo(SecuredBroker.REAUTHENTICATION_MS);

        eventually()
                .untilAsserted(() -> assertThatThrownBy(
                                () -> lapsing.call(RawTopics.metadataRequest(), 9, MetadataResponseData.class))
                        .isInstanceOf(UncheckedIOException.class));

        // The request goes with the proof, so that no pause of this test's can outlast the new session.
        renewing.call(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class);
        renewing.send(
                new SaslAuthenticateRequestData().setAuthBytes(("\0" + ADMIN + "\0" + PASSWORD).getBytes(UTF_8)), 2);
        renewing.send(RawTopics.metadataRequest(), 9);
        assertError(renewing.receive(SaslAuthenticateResponseData.class).errorCode(), Errors.NONE);
        assertThat(renewing.receive(MetadataResponseData.class).brokers()).hasSize(1);
    }

    @Test
    void aConnectionCannotBecomeAnotherUsers() {
        WireClient connection = connect("BRIEF");
        logIn(connection, SecuredBroker.GUEST, SecuredBroker.passwordOf(SecuredBroker.GUEST));

        assertThatThrownBy(() -> {
                    logIn(connection, ADMIN, PASSWORD);
                    connection.call(RawTopics.metadataRequest(), 9, MetadataResponseData.class);
                })
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aScramCredentialIsSetDescribedAndDeleted() throws Exception {
        Admin admin = clients.admin();
        String user = unique("a=b,c");
        var info = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 5_000);
        Map<String, Object> settings = secured.logIn("SASL_PLAINTEXT", "SCRAM-SHA-512", user, "a-new-secret");

        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(user, info, "a-new-secret")))
                .all()
                .get();
        eventually().ignoreExceptions().until(() -> topicsSeenWith(settings) != null);
        assertThat(admin.describeUserScramCredentials().all().get().get(user).credentialInfos())
                .containsExactly(info);

        var deletion = new UserScramCredentialDeletion(user, ScramMechanism.SCRAM_SHA_512);
        admin.alterUserScramCredentials(List.of(deletion)).all().get();
        eventually()
                .untilAsserted(() -> assertThatThrownBy(() -> topicsSeenWith(settings))
                        .isInstanceOf(SaslAuthenticationException.class));
        assertFails(admin.alterUserScramCredentials(List.of(deletion)).all(), Errors.RESOURCE_NOT_FOUND);
        assertFails(
                admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                                user, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 10), "weak")))
                        .all(),
                Errors.UNACCEPTABLE_CREDENTIAL);
    }

    @Test
    void noSecretIsDescribedOrLogged() throws Exception {
        logIn(connect("SASL_PLAINTEXT"), ADMIN, "a-wrong-secret");
        var node = new ConfigResource(ConfigResource.Type.BROKER, "1");

        var described = clients.admin()
                .describeConfigs(List.of(node), new DescribeConfigsOptions().includeSynonyms(true))
                .all()
                .get()
                .get(node);

        ConfigEntry password = described.get("ssl.truststore.password");
        assertThat(password.isSensitive()).isTrue();
        assertThat(password.source()).isEqualTo(ConfigEntry.ConfigSource.STATIC_BROKER_CONFIG);
        assertThat(described.entries().stream()
                        .flatMap(entry -> Stream.concat(
                                Stream.of(entry.value()),
                                entry.synonyms().stream().map(each -> each.value())))
                        .map(String::valueOf))
                .noneMatch(value -> value.contains("-secret") || value.contains("PRIVATE KEY"));
        assertThat(broker.output()).doesNotContain("-secret", "PRIVATE KEY");
    }

    @Test
    void aDumpOfTheMetadataLogNamesWhoHasACredentialAndNotItsKeys() throws Exception {
        assumeTrue(kind == BrokerKind.BROOKLET);
        var command = new ArrayList<>(BrookletLauncher.jar().program());
        command.addAll(List.of(
                "dump-log",
                "--print-data-log",
                broker.dataFolder().resolve("metadata").toString()));

        assertThat(ToolRun.of(command).outputOrThrow())
                .contains("Credential", ADMIN)
                .doesNotContain("storedKey", "salt");
    }

    private static String bearing(String token) {
        return "n,,\u0001auth=Bearer " + token + "\u0001\u0001";
    }

    private Set<String> topicsSeenWith(Map<String, Object> settings) {
        try (var own = new Clients(broker.address())) {
            return own.consumer(settings).listTopics().keySet();
        }
    }
}
