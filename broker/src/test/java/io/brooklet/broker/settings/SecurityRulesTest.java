package io.brooklet.broker.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In a row, & parts the settings, and KAFKA. is short for the package of Kafka's security classes. */
class SecurityRulesTest {
    private static final String OAUTH = "sasl.enabled.mechanisms=OAUTHBEARER";

    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        PLAINTEXT | security.protocol=PLAINTEXT
        PLAINTEXT | security.protocol=SASL_SSL
        PLAINTEXT | sasl.enabled.mechanisms=GSSAPI
        PLAINTEXT | sasl.kerberos.service.name=kafka
        PLAINTEXT | sasl.server.callback.handler.class=my.Handler
        PLAINTEXT | ssl.engine.factory.class=my.Factory
        PLAINTEXT | ssl.keystore.type=
        PLAINTEXT | ssl.client.auht=required
        PLAINTEXT | security.providers=my.Provider
        PLAINTEXT | principal.builder.class=my.Builder
        PLAINTEXT | delegation.token.secret.key=secret
        PLAINTEXT | super.user=User:ada
        PLAINTEXT | listener.name.outside.ssl.client.auth=required
        PLAINTEXT | max.connection.creation.rate=2147483647
        PLAINTEXT | max.connections.per.ip.overrides=a:20 & max.connections.per.ip=10
        PLAINTEXT | create.topic.policy.class.name=
        SSL       | principal.builder.class=KAFKA.authenticator.DefaultKafkaPrincipalBuilder
        SSL       | ssl.engine.factory.class=KAFKA.ssl.DefaultSslEngineFactory
        SSL       | ssl.keystore.filename=broker.jks
        SSL       | ssl.client.auht=none
        SSL       | listener.name.old.ssl.keystore.location=old.jks
        SSL       | listener.name.old.ssl.client.auth=required & listener.name.ssl.ssl.client.auth=requested
        SSL       | listener.name.controller.ssl.provider=Mine & controller.listener.names=CONTROLLER
        SASL_SSL  | sasl.inter.broker.protocol=PLAIN
        SASL_SSL  | sasl.kerberos.principal.to.local.rules=RULE:x
        SASL_SSL  | sasl.oauthbearer.jwt.validator.class=my.Validator & sasl.enabled.mechanisms=PLAIN
        SASL_SSL  | listener.name.sasl_ssl.gssapi.sasl.jaas.config=Krb5 required;
        SASL_SSL  | listener.name.sasl_ssl.plain.sasl.server.callback.handler.class=my.Handler & sasl.enabled.mechanisms=SCRAM-SHA-256
        """)
    void whatProtectsNoListenerInUseGetsAWarning(String protocol, String settings) {
        build(protocol + "://localhost:0", settings);

        assertThat(String.join("\n", warnings)).contains(settings.substring(0, settings.indexOf('=')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        PLAINTEXT | authorizer.class.name=my.Authorizer                         | it must be one of
        PLAINTEXT | authoriser.class.name=my.Authorizer                         | did you mean authorizer.class.name?
        PLAINTEXT | authorizer.class=my.Authorizer                              | did you mean authorizer.class.name?
        PLAINTEXT | brooklet.http.tokn=secret                                   | did you mean brooklet.http.token?
        PLAINTEXT | create.topic.policy.class.name=my.Policy                    | cannot honour
        PLAINTEXT | max.connections.per.ip.overrides=a:0                        | cannot honour
        PLAINTEXT | listener.name.plaintext.max.connections=1                   | cannot honour
        PLAINTEXT | principal.builder.class=my.Builder & authorizer.class.name=kafka.security.auth.SimpleAclAuthorizer | cannot honour
        SSL       | principal.builder.class=my.Builder                          | cannot honour
        SSL       | ssl.engine.factory.class=my.Factory                         | cannot honour
        SSL       | listener.name.ssl.ssl.provider=Mine                         | cannot honour
        SSL       | security.providers=my.Provider                              | cannot honour
        SSL       | ssl.client.auht=required                                    | did you mean ssl.client.auth?
        SSL       | ssl.client.authentication=required                          | did you mean ssl.client.auth?
        SSL       | listener.name.outside.ssl.client.auth=required              | is for no listener
        SSL       | listener.name.SSL.ssl.client.auth=required                  | is for no listener
        SASL_SSL  | listener.name.sasl.ssl.ssl.client.auth=required & ssl.client.auth=required | cannot honour
        SASL_SSL  | sasl.enabled.mechanisms=GSSAPI                              | and not 'GSSAPI'
        SASL_SSL  | sasl.enabled.mechanisms=PLAIN & listener.name.sasl_ssl.plain.sasl.server.callback.handler.class=my.Handler | a class of your own
        SASL_SSL  | sasl.enabled.mechanisms=PLAIN & listener.name.sasl_ssl.plain.sasl.server.max.receive.size=5 | cannot honour
        SASL_SSL  | sasl.enabled.mechanisms=OAUTHBEARER & sasl.oauthbearer.jwt.validator.class=my.Validator | cannot honour
        SASL_SSL  | sasl.enabled.mechanisms=OAUTHBEARER & sasl.oauthbearer.jwks.endpoint.uri=file:/keys | did you mean
        SASL_SSL  | sasl.enabled.mechanisms=OAUTHBEARER & sasl.server.callback.handler.class=KAFKA.oauthbearer.OAuthBearerValidatorCallbackHandler | signed tokens cannot be checked
        """)
    void whatWouldLeaveAListenerWeakerIsRefused(String protocol, String settings, String message) {
        assertThatThrownBy(() -> build(protocol + "://localhost:0", settings))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aListenerOffersTheMechanismsThatBrookletHasAndNamesTheOthers() {
        BrokerSettings settings = build(
                "SASL_PLAINTEXT://localhost:0",
                "sasl.enabled.mechanisms=GSSAPI,PLAIN & listener.name.sasl_plaintext.plain."
                        + "sasl.server.callback.handler.class=KAFKA.plain.internals.PlainServerCallbackHandler");

        assertThat(new ListenerSettings(settings, "SASL_PLAINTEXT", "").mechanisms())
                .containsExactly("PLAIN");
        assertThat(warnings).singleElement().asString().contains("offers only PLAIN", "GSSAPI");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "0.0.0.0", "[::]", "192.0.2.1", "broker.invalid", "127.0.0.1.invalid", "localhost.invalid"})
    void unsignedTokensFromOtherMachinesAreRefusedWithBothRemedies(String host) {
        assertThatThrownBy(() -> build(
                        "SASL_PLAINTEXT://" + host + ":0",
                        OAUTH + " & advertised.listeners=SASL_PLAINTEXT://localhost:1"))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll(
                        "sasl.oauthbearer.jwks.endpoint.url", "brooklet.sasl.oauthbearer.allow.unsigned=true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        localhost | num.partitions=1
        127.0.0.2 | num.partitions=1
        [::1]     | num.partitions=1
        0.0.0.0   | brooklet.sasl.oauthbearer.allow.unsigned=true
        0.0.0.0   | listener.name.sasl_plaintext.oauthbearer.brooklet.sasl.oauthbearer.allow.unsigned=true
        0.0.0.0   | sasl.server.callback.handler.class=KAFKA.oauthbearer.internals.unsecured.OAuthBearerUnsecuredValidatorCallbackHandler
        0.0.0.0   | sasl.oauthbearer.jwks.endpoint.url=file:/keys
        0.0.0.0   | listener.name.sasl_plaintext.sasl.enabled.mechanisms=PLAIN
        """)
    void tokensNeedKeysUnlessTheListenerIsOnLoopbackOrASettingAsksForUnsignedOnes(String host, String setting) {
        assertThatCode(() -> build("SASL_PLAINTEXT://" + host + ":0", OAUTH + " & " + setting))
                .doesNotThrowAnyException();
    }

    @Test
    void unsignedTokensOnOneListenerDoNotOpenAnother() {
        assertThatThrownBy(() -> build(
                        "SASL_PLAINTEXT://:1,SASL_SSL://:2",
                        OAUTH + " & listener.name.sasl_plaintext.brooklet.sasl.oauthbearer.allow.unsigned=true"))
                .hasMessageStartingWith("The listener SASL_SSL would take unsigned");
    }

    private BrokerSettings build(String listeners, String settings) {
        var builder = new SettingsBuilder().forgivingSlips(true).set("listeners", listeners);
        for (String each : settings.split(" & ", -1)) {
            String[] parts = each.split("=", 2);
            builder.set(parts[0], parts[1].replace("KAFKA.", "org.apache.kafka.common.security."));
        }
        return builder.build(warnings::add);
    }
}
