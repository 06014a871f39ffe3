package io.brooklet.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.brooklet.testkit.Brooklet;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureReportTest {

    /** A step that fails first makes a topic, which the steps that clean up then delete. */
    @WithBrooklet
    static class Failing {
        static List<String> steps;

        Failing(Brooklet kafka) {
            step("constructor", kafka);
        }

        @BeforeAll
        static void beforeAll(Brooklet kafka) {
            step("beforeAll", kafka);
        }

        @BeforeEach
        void beforeEach(Brooklet kafka) {
            step("beforeEach", kafka);
        }

        @Test
        void test(Brooklet kafka) {
            step("test", kafka);
        }

        @AfterEach
        void afterEach(Brooklet kafka) {
            kafka.reset();
            step("afterEach", kafka);
        }

        @AfterAll
        static void afterAll(Brooklet kafka) {
            kafka.reset();
            step("afterAll", kafka);
        }

        private static void step(String name, Brooklet kafka) {
            if (steps.contains(name)) {
                kafka.createTopic("evidence-of-" + name, 1);
                fail(name);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"beforeAll", "constructor", "beforeEach", "test", "afterEach", "afterAll", "test afterEach"})
    void theFirstFailureIsReportedOnceAndBeforeAnyCleaningUp(String steps) {
        Failing.steps = List.of(steps.split(" "));

        Run run = Run.of(Failing.class);

        assertThat(run.failures()).extracting(Throwable::getMessage).containsExactly(Failing.steps.get(0));
        assertThat(run.reports()).isEqualTo(1);
        assertThat(run.standardError()).contains("evidence-of-" + Failing.steps.get(0));
    }

    @WithBrooklet
    static class Dynamic {
        @TestFactory
        List<DynamicTest> tests() {
            return List.of(
                    dynamicTest("first", () -> fail()),
                    dynamicTest("second", () -> {}),
                    dynamicTest("third", () -> fail()));
        }
    }

    @Test
    void eachDynamicTestThatFailsIsReported() {
        Run run = Run.of(Dynamic.class);

        assertThat(run.reports()).isEqualTo(2);
        assertThat(run.standardError()).contains("first failed.", "third failed.");
    }

    @WithBrooklet(topics = "orders")
    static class Quiet {
        @Test
        void passes() {}

        @Test
        void isAborted() {
            assumeTrue(false);
        }

        @Test
        void waitsInVain(Brooklet kafka) {
            kafka.awaitRecords("orders", 1, Duration.ZERO);
        }

        @Test
        void wrapsTheWait(Brooklet kafka) {
            try {
                waitsInVain(kafka);
            } catch (AssertionError e) {
                fail("No order came.", e);
            }
        }
    }

    @Test
    void nothingIsPrintedWithoutAFailureOrForOneThatHasTheReport() {
        Run run = Run.of(Quiet.class);

        assertThat(run.failures()).hasSize(2);
        assertThat(run.standardError()).isEmpty();
    }

    @WithBrooklet
    static class Closing {
        @Test
        void test(Brooklet kafka) {
            kafka.close();
            fail("Expected no " + kafka + " here.");
        }
    }

    @Test
    void aBrokerThatTheTestClosedDoesNotHideTheFailure() {
        Run run = Run.of(Closing.class);

        assertThat(run.failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure)
                        .hasMessageStartingWith("Expected no")
                        .hasNoSuppressedExceptions());
        assertThat(run.standardError()).contains("The broker is closed.");
    }
}
