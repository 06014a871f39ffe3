package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.core.annotation.AliasFor;
import org.springframework.kafka.test.EmbeddedKafkaBroker;
import org.springframework.test.context.aot.DisabledInAotMode;

/**
 * A drop-in replacement for Spring's {@code @EmbeddedKafka}: change the annotation, and nothing else.
 *
 * <p>In a Spring test the broker starts before any bean and closes after the last, so classes that share a cached
 * context share it too. Autowire it as an {@link EmbeddedKafkaBroker}, or as a {@link Brooklet} for its test controls.
 * A JUnit class with no Spring context gets a broker of its own, and takes either type as a parameter.
 *
 * <p>A test that fails prints the broker's {@link Brooklet#report() report} to standard error. Any text below may hold
 * {@code ${...}} placeholders. An attribute that Brooklet ignores causes a warning, unless it is left at its default.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@ExtendWith({BrookletExtension.class, FailureReport.class})
@DisabledInAotMode
public @interface EmbeddedBrooklet {
    /** Topics that exist at the start, and again after each {@link Brooklet#reset()}. */
    String[] topics() default {};

    /** How many partitions those topics get. Auto-created ones get as many, unless {@code num.partitions} is set. */
    int partitions() default 2;

    /**
     * The broker's settings, each a line of a properties file. {@code log.dir} and {@code log.dirs} are ignored: the data
     * is always in a temporary folder, so that no run sees what an earlier one wrote.
     */
    String[] brokerProperties() default {};

    /** A file of more settings, such as {@code classpath:broker.properties}. {@link #brokerProperties} override it. */
    String brokerPropertiesLocation() default "";

    /** A seed folder to load at the start and after each reset, such as {@code classpath:shop}. It sets {@code brooklet.seed}. */
    String seed() default "";

    /** Whether the broker answers as Kafka does where it would be more lenient. It sets {@code brooklet.strict}. */
    boolean strict() default false;

    /** The seed of the broker's chaos, from 0 up. The default is no chaos. The system property {@code brooklet.chaos.seed} overrides either. */
    long chaos() default -1;

    /** A system property that gets the broker's address. {@code spring.embedded.kafka.brokers} always gets it too. */
    String bootstrapServersProperty() default "spring.kafka.bootstrap-servers";

    /** The port of each broker, where 0 is any free one. The setting {@code listeners} overrides it. */
    int[] ports() default {0};

    /** How many seconds {@link EmbeddedKafkaBroker#addTopics} may take. */
    int adminTimeout() default EmbeddedKafkaBroker.DEFAULT_ADMIN_TIMEOUT;

    /** Short for {@link #count}. */
    @AliasFor("count")
    int value() default 1;

    /** How many brokers the one process appears as, with the ids 0, 1 and so on. */
    @AliasFor("value")
    int count() default 1;

    /** Ignored: there is no other broker to hand partitions to. */
    boolean controlledShutdown() default false;

    /** Ignored: Brooklet has neither KRaft nor ZooKeeper. */
    boolean kraft() default false;

    /** Ignored: there is no ZooKeeper. */
    int zookeeperPort() default 0;

    /** Ignored: there is no ZooKeeper. */
    int zkConnectionTimeout() default 18_000;

    /** Ignored: there is no ZooKeeper. */
    int zkSessionTimeout() default 18_000;
}
