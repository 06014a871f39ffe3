package io.brooklet.broker.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CordonTest {
    private final List<String> warnings = new ArrayList<>();
    private final SettingsBuilder node =
            new SettingsBuilder().set("node.id", 1).set("controller.quorum.voters", "1@localhost:1,2@localhost:2");

    @Test
    void aClustersNodeTakesOnlyTheWholeNodeAndDoesNotWarnOfIt() {
        BrokerSettings settings = node.build(warnings::add);
        Map<String, String> whole = Map.of(Cordon.KEY, "*");

        assertThat(settings.validateChanges("1", whole).errorCode()).isEqualTo(ErrorCode.NONE);
        assertThat(SettingWarnings.ofRunningBroker(whole, settings)).isEmpty();
        assertThat(settings.validateChanges("", whole).errorMessage()).contains("name one broker's id");
        assertThat(settings.validateChanges("1", Map.of(Cordon.KEY, "/data")).errorMessage())
                .contains("whole node");
    }

    @Test
    void aStaticValueCordonsNothingAndGetsAWarning() {
        assertThat(node.set(Cordon.KEY, "*").build(warnings::add).isCordoned("1"))
                .isFalse();
        assertThat(warnings).singleElement().asString().contains("no effect at startup");
    }

    @Test
    void aSingleBrokerRefusesIt() {
        assertThat(new BrokerSettings(Map.of())
                        .validateChanges("1", Map.of(Cordon.KEY, "*"))
                        .errorCode())
                .isEqualTo(ErrorCode.INVALID_REQUEST);
    }
}
