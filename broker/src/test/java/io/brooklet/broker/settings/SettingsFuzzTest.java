package io.brooklet.broker.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.brooklet.broker.security.sasl.SaslMechanism;
import io.brooklet.broker.security.tls.RuleTrial;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An input is a settings file, whose {@code KAFKA_*} and {@code BROOKLET_*} entries stand for variables. It stops short of
 * all that uses the network or reads a named path: key stores, signing keys, data folders, and this machine's name.
 */
class SettingsFuzzTest {
    private static final String SECURED = """
            # A comment
            listeners=IN://localhost:9092,\\
              OUT://[::1]:0,CONTROLLER://:9093
            advertised.listeners=IN://broker.invalid:1
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=IN:SASL_SSL,OUT:SSL
            brooklet.sasl.users=bob:secret
            listener.name.in.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \\
              required user_alice="a\\\\"b" user_carol=c;
            ssl.principal.mapping.rules=RULE:^CN=(.*?),O=(?<org>.*)$/$1@${org}/L,DEFAULT
            """;

    @TempDir
    static Path folder;

    static List<byte[]> seeds() {
        var seeds = new ArrayList<>(List.of(
                SECURED.getBytes(UTF_8),
                SECURED.replace("\n", "\r\n").getBytes(UTF_8),
                "\uFEFFKAFKA_NUM_PARTITIONS = 3 \nBROOKLET_EPHEMERAL:TRUE\nnum.io.threads=8\nnum.partition=\\u0031"
                        .getBytes(UTF_8)));
        BrokerSettings.KNOWN.forEach((name, setting) -> seeds.add(
                (name + "=" + (setting.defaultValue() == null ? "1" : setting.defaultValue())).getBytes(UTF_8)));
        return seeds;
    }

    @MethodSource("seeds")
    @FuzzTest
    void settingsAreRefusedWithAMessageOrCanBeUsed(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("server.properties"), input);
        try {
            var builder = new SettingsBuilder();
            var variables = new HashMap<String, String>();
            for (GivenSetting each : SettingsFile.read(file)) {
                // A listener without a host would have this machine's name looked up.
                String value = each.value().replace("://:", "://localhost:");
                if (each.name().startsWith("KAFKA_") || each.name().startsWith("BROOKLET_")) {
                    variables.put(each.name(), value);
                } else {
                    builder.add(List.of(new GivenSetting(each.name(), value, each.origin())));
                }
            }
            use(builder.add(GivenSetting.fromEnvironment(variables))
                    .build(warning -> assertThat(warning).endsWith(".")));
        } catch (SettingException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }

    private static void use(BrokerSettings settings) {
        settings.dataFolders();
        new TopicSettings(Map.of(), settings).describe();
        new GroupConfig(Map.of(), settings).describe();
        for (Listener listener : Listener.allOf(settings)) {
            var own = new ListenerSettings(settings, listener.name(), "");
            String rules = own.text(SecuritySetting.PRINCIPAL_RULES);
            if (rules != null) {
                RuleTrial.userOf("CN=a,O=b", rules);
            }
            if (listener.protocol().hasSasl()) {
                SaslMechanism.of(own.forMechanism("PLAIN"), Clock.SYSTEM);
            }
        }
    }
}
