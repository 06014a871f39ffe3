package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Takes the place of {@code @Test}, and repeats the test under chaos with the seeds 1, 2 and so on.
 *
 * <pre>
 * &#64;WithBrooklet(topics = "orders")
 * class OrdersTest {
 *     &#64;ChaosTest(seeds = 5)
 *     void anOrderIsStoredOnce(Brooklet kafka) {
 *         new Shop(kafka.bootstrapServers()).order("tea");
 *         kafka.topic("orders").awaitExactly(1);
 *     }
 * }
 * </pre>
 *
 * <p>Each run has a new broker, which the nearest {@link WithBrooklet} describes. Take it, or its clients, as parameters of
 * the test or of a {@code @BeforeEach} method.
 *
 * <p>The system property {@code brooklet.chaos.seed} replays one seed, and {@code brooklet.chaos.seeds} overrides {@link #seeds}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(ChaosExtension.class)
public @interface ChaosTest {
    /** How many seeds to run the test with. */
    int seeds() default 5;

    /**
     * Whether a run fails if it ends with {@link Brooklet#findings()}. They are read after the {@code @AfterEach} methods have
     * run and the injected clients have closed.
     */
    boolean failOnFindings() default true;
}
