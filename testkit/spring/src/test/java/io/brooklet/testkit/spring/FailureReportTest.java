package io.brooklet.testkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.testkit.Brooklet;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.test.EmbeddedKafkaBroker;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

class FailureReportTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                Failing.class,
                FailingInSpring.class,
                FailingBeforeAll.class,
                FailingDynamically.class,
                FailingDynamicallyInSpring.class
            })
    void aFailedTestPrintsTheReportOnce(Class<?> failing) {
        Run run = Run.of(failing);

        assertThat(run.failures()).singleElement().hasToString("java.lang.AssertionError: in the test");
        assertThat(run.standardError()).containsOnlyOnce("Brooklet at ").contains("orders");
    }

    @Test
    void nothingIsPrintedForAPassASkipOrAWaitThatHasTheReport() {
        Run run = Run.of(Quiet.class);

        assertThat(run.passed()).isOne();
        assertThat(run.failures()).singleElement().asString().contains("Brooklet at ");
        assertThat(run.standardError()).doesNotContain("Brooklet at ");
    }

    @Test
    void aWaitThatIsTheCauseOfAFailureHasTheReportToo() {
        Run run = Run.of(Wrapping.class);

        assertThat(run.failures()).singleElement().hasToString("java.lang.AssertionError: no order came");
        assertThat(run.standardError()).doesNotContain("Brooklet at ");
    }

    @Test
    void aFailureThatOnlyNamesTheBrokerGetsTheReport() {
        assertThat(Run.of(Naming.class).standardError()).contains("Brooklet at ", "orders");
    }

    @EmbeddedBrooklet(topics = "orders")
    static class Wrapping {
        @Test
        void fails(Brooklet kafka) {
            try {
                kafka.awaitRecords("orders", 1, Duration.ZERO);
            } catch (AssertionError e) {
                throw new AssertionError("no order came", e);
            }
        }
    }

    @EmbeddedBrooklet(topics = "orders")
    static class Naming {
        @Test
        void fails(EmbeddedKafkaBroker broker) {
            throw new AssertionError("nothing came from " + broker);
        }
    }

    @EmbeddedBrooklet(topics = "orders")
    static class FailingBeforeAll {
        @BeforeAll
        static void fails() {
            throw new AssertionError("in the test");
        }

        @Test
        void isNotReached() {}
    }

    @EmbeddedBrooklet(topics = "orders")
    static class FailingDynamically {
        @TestFactory
        DynamicTest tests() {
            return DynamicTest.dynamicTest("fails", () -> {
                throw new AssertionError("in the test");
            });
        }
    }

    @SpringJUnitConfig(SpringContextTest.Empty.class)
    @DirtiesContext
    static class FailingDynamicallyInSpring extends FailingDynamically {}

    @EmbeddedBrooklet(topics = "orders")
    static class Failing {
        @Test
        void fails() {
            throw new AssertionError("in the test");
        }

        @AfterEach
        void failsAgain() {
            throw new AssertionError("afterwards");
        }
    }

    @SpringJUnitConfig(SpringContextTest.Empty.class)
    @DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
    static class FailingInSpring extends Failing {}

    @EmbeddedBrooklet(topics = "orders")
    static class Quiet {
        @Test
        void passes() {}

        @Test
        void isSkipped() {
            Assumptions.abort();
        }

        @Test
        void waitsInVain(Brooklet kafka) {
            kafka.awaitRecords("orders", 1, Duration.ofMillis(1));
        }
    }
}
