package io.brooklet.testkit.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.brooklet.testkit.Brooklet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerLifeTest {
    private static final Set<Brooklet> SEEN = ConcurrentHashMap.newKeySet();

    @AfterEach
    void everyBrokerIsClosed() {
        var brokers = Set.copyOf(SEEN);
        SEEN.clear();
        brokers.forEach(kafka ->
                assertThatIllegalStateException().isThrownBy(kafka::topics).withMessageContaining("closed"));
    }

    @WithBrooklet(
            topics = {"orders:3", "refunds"},
            settings = "num.partitions = 2")
    static class Shared {
        Shared(Brooklet kafka) {
            SEEN.add(kafka);
        }

        @BeforeAll
        @AfterAll
        static void aroundAll(Brooklet kafka) {
            SEEN.add(kafka);
        }

        @Test
        void outer(Brooklet kafka) {
            SEEN.add(kafka);
            kafka.write("new", null, "x");
            assertThat(kafka.topics()).isEqualTo(Map.of("orders", 3, "refunds", 1, "new", 2));
        }

        @Nested
        class Inner {
            @Test
            void inner(Brooklet kafka) {
                SEEN.add(kafka);
            }
        }
    }

    @Test
    void aClassAndItsNestedClassesShareABrokerWithTheTopicsAndSettings() {
        Run.of(Shared.class).assertPassed(2);
        assertThat(SEEN).hasSize(1);
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class Subclass extends Shared {
        Subclass(Brooklet kafka) {
            super(kafka);
        }
    }

    @Test
    void aSubclassHasOneBrokerOfItsOwnEvenIfItIsMadeBeforeAll() {
        Run.of(Shared.class, Subclass.class).assertPassed(4);
        assertThat(SEEN).hasSize(2);
    }

    @WithBrooklet
    @ParameterizedClass
    @ValueSource(ints = {1, 2})
    record Parameterized(int number) {
        @Test
        void test(Brooklet kafka) {
            SEEN.add(kafka);
        }
    }

    @Test
    void theRunsOfAParameterizedClassShareItsBroker() {
        Run.of(Parameterized.class).assertPassed(2);
        assertThat(SEEN).hasSize(1);
    }

    @WithBrooklet(topics = "outer")
    static class Overridden {
        @RepeatedTest(2)
        @WithBrooklet(topics = "method")
        void method(Brooklet kafka) {
            SEEN.add(kafka);
            assertThat(kafka.topics()).containsOnlyKeys("method");
        }

        @Nested
        @WithBrooklet(topics = "nested")
        class Inner {
            @RepeatedTest(2)
            void inner(Brooklet kafka) {
                SEEN.add(kafka);
                assertThat(kafka.topics()).containsOnlyKeys("nested");
            }
        }
    }

    @Test
    void theNearestAnnotationDecides() {
        Run.of(Overridden.class).assertPassed(4);
        assertThat(SEEN).hasSize(3);
    }

    /** Each test goes on only when all four are running. */
    abstract static class Overlapping {
        private static final CyclicBarrier ALL_RUNNING = new CyclicBarrier(4);
        private final Brooklet constructed;

        Overlapping(Brooklet kafka) {
            constructed = kafka;
        }

        @BeforeEach
        @AfterEach
        void aroundEach(Brooklet kafka) {
            assertThat(kafka).isSameAs(constructed);
        }

        @RepeatedTest(2)
        void test(Brooklet kafka, Producer<String, String> producer) throws Exception {
            SEEN.add(kafka);
            ALL_RUNNING.await(30, SECONDS);
            producer.send(new ProducerRecord<>("orders", "tea")).get();
            ALL_RUNNING.await(30, SECONDS);
            assertThat(kafka.read("orders")).hasSize(this instanceof Together ? 2 : 1);
        }
    }

    @WithBrooklet(topics = "orders")
    static class Together extends Overlapping {
        Together(Brooklet kafka) {
            super(kafka);
        }
    }

    @WithBrooklet(topics = "orders", perMethod = true)
    static class Apart extends Overlapping {
        Apart(Brooklet kafka) {
            super(kafka);
        }
    }

    @Test
    void parallelTestsGetTheirClassesBrokerOrAFreshOne() {
        var parallel = Map.of(
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "8");

        Run.of(parallel, Together.class, Apart.class).assertPassed(4);
        assertThat(SEEN).hasSize(3);
    }
}
