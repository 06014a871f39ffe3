package io.brooklet.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChaosRunsTest {
    private static final List<Long> SEEDS = new ArrayList<>();

    @BeforeEach
    void forgetSeeds() {
        SEEDS.clear();
    }

    @WithBrooklet(topics = "orders")
    static class Repeated {
        private final Brooklet constructorsBroker;

        Repeated(Brooklet kafka) {
            constructorsBroker = kafka;
        }

        @ChaosTest(seeds = 2)
        void test(Brooklet kafka) {
            assertThat(kafka).isSameAs(constructorsBroker);
            assertThat(kafka.read("orders")).isEmpty();
            kafka.write("orders", "ada", "tea");
            SEEDS.add(kafka.chaosSeed().orElseThrow());
        }
    }

    @Test
    void eachSeedHasARunOfItsNameAndANewBroker() {
        Run run = Run.of(Repeated.class);

        run.assertPassed(2);
        assertThat(SEEDS).containsExactly(1L, 2L);
        assertThat(run.results()
                        .testEvents()
                        .succeeded()
                        .map(event -> event.getTestDescriptor().getDisplayName()))
                .containsExactly("seed 1", "seed 2");
    }

    @WithBrooklet
    static class Plain {
        @Test
        void test(Brooklet kafka) {
            kafka.chaosSeed().ifPresent(SEEDS::add);
        }
    }

    @WithBrooklet(chaos = 0)
    static class Seeded extends Plain {}

    @Test
    void thePropertiesOverrideTheAnnotations() {
        Run.of(Map.of("brooklet.chaos.seeds", "1"), Repeated.class, Plain.class, Seeded.class)
                .assertPassed(3);
        assertThat(SEEDS).containsExactlyInAnyOrder(1L, 0L);

        SEEDS.clear();
        Run.of(Map.of("brooklet.chaos.seed", "9"), Repeated.class, Plain.class, Seeded.class)
                .assertPassed(3);
        assertThat(SEEDS).containsExactly(9L, 9L, 9L);
    }

    @WithBrooklet(topics = "orders")
    static class Failing {
        @ChaosTest(seeds = 1)
        void byAnAssertion(Brooklet kafka) {
            fail("no tea");
        }

        /** The record lingers until the producer is closed. */
        @ChaosTest(seeds = 1)
        void byAFinding(
                Brooklet kafka,
                @ClientSettings({"enable.idempotence=false", "linger.ms=60000"}) Producer<String, String> producer) {
            kafka.stopChaos();
            kafka.inject(Fault.loseReply().api("Produce").times(1));
            producer.send(new ProducerRecord<>("orders", "tea"));
        }

        @ChaosTest(seeds = 1, failOnFindings = false)
        void notByAFinding(
                Brooklet kafka, @ClientSettings("enable.idempotence=false") Producer<String, String> producer) {
            byAFinding(kafka, producer);
            producer.flush();
            assertThat(kafka.findings()).isNotEmpty();
        }
    }

    @Test
    void aFailureOrAFindingFailsTheRunAndSaysHowToReplayIt() {
        Run run = Run.of(Failing.class);

        assertThat(run.failures())
                .satisfiesExactlyInAnyOrder(
                        failure -> assertThat(failure).hasMessage("no tea"),
                        failure -> assertThat(failure)
                                .isInstanceOf(AssertionError.class)
                                .hasMessageContaining("duplicate-write"));
        String replay = " failed with chaos seed 1. To replay it, run the test with -Dbrooklet.chaos.seed=1";
        assertThat(run.standardError())
                .contains("byAnAssertion(Brooklet)" + replay, "byAFinding(Brooklet, Producer)" + replay);
        assertThat(run.reports()).isEqualTo(1);
    }

    static class NoBroker {
        @ChaosTest
        void test() {}
    }

    @WithBrooklet
    static class Mistakes {
        static Brooklet shared;

        @BeforeAll
        static void keep(Brooklet kafka) {
            shared = kafka;
        }

        @ChaosTest(seeds = 1)
        void usesTheClassesBroker() {
            shared.write("orders", "ada", "tea");
        }

        @ChaosTest(seeds = 0)
        void hasNoSeeds() {}
    }

    @Test
    void aTestThatWouldMeetNoChaosFails() {
        assertThat(Run.of(NoBroker.class, Mistakes.class).failures())
                .satisfiesExactlyInAnyOrder(
                        failure -> assertThat(failure).hasMessageContaining("put @WithBrooklet on"),
                        failure -> assertThat(failure).hasMessageContaining("did not use its own broker"),
                        failure -> assertThat(failure).hasMessageContaining("seeds = 0"));
        assertThat(Run.of(Map.of("brooklet.chaos.seed", "tea"), Plain.class).failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("brooklet.chaos.seed is \"tea\""));
    }
}
