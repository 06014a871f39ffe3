package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a broker for a test class or a test method. A test that fails prints {@link Brooklet#report()} to standard error.
 *
 * <pre>
 * &#64;WithBrooklet(topics = "orders:3")
 * class OrdersTest {
 *     &#64;Test
 *     void anOrderIsStored(Brooklet kafka, Producer&lt;String, String&gt; producer) {
 *         producer.send(new ProducerRecord&lt;&gt;("orders", "tea"));
 *         assertEquals("tea", kafka.awaitRecords("orders", 1).get(0).value());
 *     }
 * }
 * </pre>
 *
 * <p>A class's tests share one broker, with those of its {@code @Nested} classes. Each subclass has one of its own. A method or
 * a nested class that has the annotation itself gets another broker, which takes nothing from the outer annotation.
 *
 * <p>A test, a constructor or a lifecycle method may have parameters of these types:
 *
 * <ul>
 *   <li>{@link Brooklet}.
 *   <li>{@code Admin} or {@code AdminClient}.
 *   <li>{@code Producer<K, V>} or {@code KafkaProducer<K, V>}.
 *   <li>{@code Consumer<K, V>} or {@code KafkaConsumer<K, V>}, which has a group of its own and begins at the earliest offset.
 * </ul>
 *
 * <p>Each such parameter is a new client, closed when the test ends, or the class if it was made for the whole class. Its
 * serializers follow the type arguments wherever kafka-clients has one. {@link ClientSettings} names others.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(BrookletExtension.class)
public @interface WithBrooklet {
    /** Topics that exist at the start and after each reset: {@code "orders"} has one partition, and {@code "orders:3"} three. */
    String[] topics() default {};

    /** The broker's settings under Kafka's names, each as {@code "key=value"}. */
    String[] settings() default {};

    /** A directory to load at the start and at each reset: a path, or {@code "classpath:NAME"}. */
    String seed() default "";

    /** Whether it is in strict mode. See {@link io.brooklet.testkit.BrookletBuilder#strict()}. */
    boolean strict() default false;

    /**
     * The seed of its chaos, from 0 up. The default is no chaos. The system property {@code brooklet.chaos.seed} overrides
     * either. To try several seeds, and to fail on findings, see {@link ChaosTest}.
     */
    long chaos() default -1;

    /** How many brokers it appears as. See {@link Brooklet#brokers()}. */
    int brokers() default 1;

    /**
     * On a class, gives each test a fresh broker. {@code @BeforeAll} and {@code @AfterAll} methods then have none, and a
     * constructor has one only from JUnit 5.12 on.
     */
    boolean perMethod() default false;
}
