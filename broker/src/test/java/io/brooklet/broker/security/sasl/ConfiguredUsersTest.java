package io.brooklet.broker.security.sasl;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SettingsBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfiguredUsersTest {
    private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

    @ParameterizedTest
    @ValueSource(
            strings = {
                " required \\\n  user_ada=\"a b\" \\\n  user_bob=c;\n",
                " \\\r\n required \\\r\n\tuser_ada=\"a \\\r\n  b\" user_bob=c \\\r\n;",
                " required \\ user_ada=\"a b\" \\ user_bob=c \\ ;",
                " required\n  user_ada=\"a b\"\n  user_bob=\"c\";\n",
                " required user_ada=\\\"a b\\\" user_bob=\\\"c\\\";"
            })
    void aVariableMayHaveTheEscapesOfAPropertiesFile(String rest) {
        assertThat(usersIn(MODULE + rest)).isEqualTo(Map.of("ada", "a b", "bob", "c"));
    }

    @Test
    void aPasswordInAVariableKeepsItsBackslashesAndQuotes() {
        assertThat(usersIn(MODULE + " required \\\n user_ada=\"a\\\\ =\\\"b\\\\n\";"))
                .isEqualTo(Map.of("ada", "a\\ =\"b\\n"));
    }

    private static Map<String, String> usersIn(String variable) {
        BrokerSettings settings = new SettingsBuilder()
                .add(GivenSetting.fromEnvironment(Map.of("KAFKA_SASL_JAAS_CONFIG", variable)))
                .build(warning -> {});
        return ConfiguredUsers.listedOrInJaas(new ListenerSettings(settings, "SASL_PLAINTEXT", "PLAIN"));
    }
}
