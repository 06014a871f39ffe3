package io.brooklet.broker.security;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListenerSecurityTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SSL            |                                                                           | TLS needs either it or ssl.keystore.key
        SSL            | ssl.keystore.location=absent.jks                                          | absent.jks does not exist
        SSL            | ssl.keystore.location=FILE & ssl.keystore.password=hunter2                | cannot use ssl.keystore.location
        SSL            | ssl.keystore.location=FILE & ssl.keystore.type=pem                        | it has no certificate
        SSL            | ssl.keystore.location=FILE & ssl.keystore.key=hunter2                     | remove one of them
        SSL            | ssl.keystore.location=FILE & ssl.keystore.type=BKS                        | one of JKS, PKCS12, PEM
        SSL            | ssl.keystore.key=hunter2                                                  | it has no certificate
        SSL            | listener.name.ssl.ssl.principal.mapping.rules=RULE:(/x/                   | cannot use listener.name.ssl.ssl.principal
        SASL_PLAINTEXT |                                                                           | sasl.enabled.mechanisms: it is empty
        SASL_PLAINTEXT | sasl.enabled.mechanisms=PLAIN                                             | PLAIN has no users
        SASL_PLAINTEXT | sasl.enabled.mechanisms=PLAIN & brooklet.sasl.users=hunter2               | write each user as name:password
        SASL_PLAINTEXT | sasl.enabled.mechanisms=PLAIN & sasl.jaas.config=a.B required p=hunter2   | and a semicolon
        SASL_PLAINTEXT | sasl.enabled.mechanisms=PLAIN & sasl.jaas.config=a.B required p=hunter2;  | not one of Kafka's
        SASL_PLAINTEXT | sasl.enabled.mechanisms=OAUTHBEARER & sasl.oauthbearer.jwks.endpoint.url=file:FILE | sasl.oauthbearer.allow.unverified.audience=true
        """)
    void aListenerThatCouldNotKeepItsWordIsRefusedWithoutQuotingASecret(String protocol, String given, String message)
            throws IOException {
        Path file = Files.writeString(folder.resolve("store"), SECRET);
        var builder = new SettingsBuilder().set("listeners", protocol + "://127.0.0.1:0");
        for (String each : given == null ? new String[0] : given.split(" & ")) {
            String[] parts = each.replace("FILE", file.toString()).split("=", 2);
            builder.set(parts[0], parts[1]);
        }
        BrokerSettings settings = builder.build(warning -> {});

        assertThatThrownBy(() -> new ListenerSecurity(
                        Listener.allOf(settings).get(0),
                        settings,
                        new ListenerSecurity.Threads(Runnable::run, Runnable::run),
                        Clock.SYSTEM))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining(SECRET);
    }
}
