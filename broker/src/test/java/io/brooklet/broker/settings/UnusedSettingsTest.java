package io.brooklet.broker.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnusedSettingsTest {
    private static final String THREADS = "background.threads";

    private final BrokerSettings settings = new BrokerSettings(Map.of());

    @Test
    void theLogAndTheDescriptionSayThatItHasNoEffect() {
        Map<String, String> changed = Map.of(THREADS, "9");

        assertThat(SettingWarnings.ofRunningBroker(changed, new SettingsBuilder().build(warning -> {})))
                .singleElement()
                .asString()
                .startsWith(THREADS + " has no effect");
        assertThat(settings.withChanges("", changed).describeCluster())
                .filteredOn(each -> each.setting().name().equals(THREADS))
                .singleElement()
                .satisfies(only -> assertThat(only.setting().documentation()).contains("no effect"));
    }

    @Test
    void itIsDescribedWithTheValueThatItWasGivenUnlessThatIsASecret() {
        BrokerSettings given = new SettingsBuilder()
                .set(THREADS, " 7")
                .set("delegation.token.secret.key", "hunter2")
                .build(warning -> {});

        assertThat(given.describe())
                .filteredOn(each -> each.source() == SettingValue.Source.STATIC_BROKER)
                .extracting(each -> each.setting().name() + "=" + each.value())
                .containsExactly(THREADS + "=7", "delegation.token.secret.key=null");
    }

    @Test
    void aValueThatKafkaWouldRefuseGetsAWarning() {
        var warnings = new ArrayList<String>();

        new SettingsBuilder().set(THREADS, "many").build(warnings::add);

        assertThat(warnings).singleElement().asString().contains("Kafka would refuse", THREADS + " cannot be 'many'");
    }

    @Test
    void noneIsAlsoASettingThatBrookletActsOn() {
        assertThat(UnusedSettings.names()).doesNotContainAnyElementsOf(BrokerSettings.KNOWN.keySet());
    }

    @Test
    void atTheStartItIsNamedAsIgnored() {
        var warnings = new ArrayList<String>();

        new SettingsBuilder()
                .set("sasl.kerberos.min.time.before.relogin", 58_000)
                .build(warnings::add);

        assertThat(warnings).singleElement().asString().contains("Ignoring", "sasl.kerberos.min.time.before.relogin");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "principal.builder.class",
                "sasl.kerberos.principal.to.local.rules",
                "max.connection.creation.rate",
                "ssl.keystore.password",
                "listener.name.outside.plain.sasl.jaas.config"
            })
    void aGuardOrASecretIsStillRefused(String name) {
        assertThat(settings.validateChanges("", Map.of(name, "1")).errorCode()).isEqualTo(ErrorCode.INVALID_REQUEST);
    }
}
