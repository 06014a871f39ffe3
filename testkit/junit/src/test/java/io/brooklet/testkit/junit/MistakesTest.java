package io.brooklet.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.testkit.Brooklet;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;

class MistakesTest {

    @Retention(RetentionPolicy.RUNTIME)
    @interface Says {
        String value();
    }

    @WithBrooklet
    static class Mistakes {
        @Test
        @WithBrooklet(topics = "orders:many")
        @Says("\"orders:many\": write a name, or")
        void partitionsThatAreNoNumber() {}

        @Test
        @WithBrooklet(topics = "orders:0")
        @Says("at least one partition")
        void noPartitions() {}

        @Test
        @WithBrooklet(topics = "orders,refunds")
        @Says("orders,refunds")
        void twoTopicsInOneText() {}

        @Test
        @WithBrooklet(topics = {"orders", "orders:2"})
        @Says("orders twice")
        void aTopicTwice() {}

        @Test
        @WithBrooklet(settings = "num.partitions")
        @Says("write it as \"key=value\"")
        void aSettingWithNoValue() {}

        @Test
        @WithBrooklet(settings = "num.partitons=2")
        @Says("num.partitons")
        void aMisspeltSetting() {}

        @Test
        @WithBrooklet(perMethod = true)
        @Says("remove perMethod")
        void perMethodOnAMethod() {}

        @Test
        @Says("@ClientSettings(\"value.serializer=...\")")
        void aTypeWithNoSerializer(Producer<String, Instant> producer) {}

        @Test
        @Says("@ClientSettings(\"key.deserializer=...\")")
        @SuppressWarnings("rawtypes")
        void aRawType(Consumer consumer) {}

        @Test
        @Says("@ClientSettings sets acks twice")
        void aClientSettingTwice(@ClientSettings({"acks=0", "acks=1"}) Producer<String, String> producer) {}

        @Test
        @Says("not for io.brooklet.testkit.Brooklet")
        void clientSettingsOnTheBroker(@ClientSettings("acks=0") Brooklet kafka) {}
    }

    @TestFactory
    Stream<DynamicTest> aMistakeFailsItsTestAndIsNamed() {
        return Run.of(Mistakes.class).results().testEvents().finished().map(event -> {
            var method = ((MethodSource) event.getTestDescriptor().getSource().orElseThrow()).getJavaMethod();
            var failure = event.getRequiredPayload(TestExecutionResult.class).getThrowable();
            return DynamicTest.dynamicTest(
                    method.getName(),
                    () -> assertThat(failure.orElse(null))
                            .hasMessageContaining(
                                    method.getAnnotation(Says.class).value())
                            .hasNoSuppressedExceptions());
        });
    }

    @WithBrooklet(perMethod = true)
    static class TooEarly {
        @BeforeAll
        static void fill(Brooklet kafka) {}

        @Test
        void test() {}
    }

    @Test
    void beforeAllCannotHaveABrokerThatIsPerMethod() {
        assertThat(Run.of(TooEarly.class).failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("there is none for fill"));
    }
}
