package io.brooklet.testkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.testkit.Brooklet;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.StandardEnvironment;

@EmbeddedBrooklet(chaos = 0)
class ChaosAttributeTest {
    @Test
    void theBrokerHasTheAnnotationsSeed(Brooklet kafka) {
        assertThat(kafka.chaosSeed()).hasValue(0);
    }

    @Test
    void theSystemPropertyOverridesIt() {
        System.setProperty("brooklet.chaos.seed", "7");
        try {
            assertThat(BrokerProperties.of(getClass().getAnnotation(EmbeddedBrooklet.class), new StandardEnvironment()))
                    .containsEntry("brooklet.chaos.seed", "7");
        } finally {
            System.clearProperty("brooklet.chaos.seed");
        }
    }
}
