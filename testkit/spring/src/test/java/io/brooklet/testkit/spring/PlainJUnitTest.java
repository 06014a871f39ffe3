package io.brooklet.testkit.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.testkit.Brooklet;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.kafka.test.EmbeddedKafkaBroker;
import org.springframework.kafka.test.utils.KafkaTestUtils;

@EmbeddedBrooklet(topics = "orders")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlainJUnitTest {
    private final EmbeddedKafkaBroker broker;
    private final Brooklet kafka;

    PlainJUnitTest(EmbeddedKafkaBroker broker, Brooklet kafka) {
        this.broker = broker;
        this.kafka = kafka;
    }

    @BeforeEach
    void reset() {
        kafka.reset();
    }

    @Test
    void aConsumerStartsAtTheBeginningWhateverItsOwnSettingSays() {
        kafka.write("orders", null, "early");
        try (var consumer = consumer("latest")) {
            broker.consumeFromAllEmbeddedTopics(consumer);

            assertThat(KafkaTestUtils.getSingleRecord(consumer, "orders").value())
                    .isEqualTo("early");
        }
    }

    @Test
    void aConsumerAtTheEndGetsOnlyWhatComesLater() {
        kafka.write("orders", null, "early");
        try (var consumer = consumer("earliest")) {
            broker.consumeFromAnEmbeddedTopic(consumer, "orders");
            broker.consumeFromAnEmbeddedTopic(consumer, true, "orders");
            kafka.write("orders", null, "late");

            assertThat(KafkaTestUtils.getSingleRecord(consumer, "orders").value())
                    .isEqualTo("late");
        }
    }

    @Test
    void consumingFromAnUnknownTopicIsRefused() {
        try (var consumer = consumer("earliest")) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> broker.consumeFromAnEmbeddedTopic(consumer, "odrers"))
                    .withMessageContainingAll("[odrers]", "addTopics");
        }
    }

    @Test
    void addedTopicsLastUntilAReset() {
        broker.addTopics("refunds");
        broker.addTopics(new NewTopic("audit", 5, (short) 3));
        assertThat(kafka.topics()).isEqualTo(Map.of("orders", 2, "refunds", 2, "audit", 5));
        assertThat(broker.getTopics()).containsExactly("audit", "orders", "refunds");

        kafka.reset();

        assertThat(broker.getTopics()).containsExactly("orders");
    }

    @Test
    void addingATopicTwiceFailsAsItDoesWithSpringsBroker() {
        assertThatThrownBy(() -> broker.addTopics("orders"))
                .isInstanceOf(KafkaException.class)
                .hasRootCauseInstanceOf(TopicExistsException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> broker.addTopics(new NewTopic("orders", 1, (short) 1)));

        var results = broker.addTopicsWithResults("orders", "refunds");

        assertThat(results).containsEntry("refunds", null);
        assertThat(results.get("orders")).hasCauseInstanceOf(TopicExistsException.class);
    }

    @Nested
    class ANestedClass {
        @Test
        void hasTheSameBroker(Brooklet inner) {
            assertThat(inner).isSameAs(kafka);
        }
    }

    @Nested
    @EmbeddedBrooklet(topics = "${no.such.property:refunds}")
    class ANestedClassWithItsOwnAnnotation {
        @Test
        void hasItsOwnBroker(Brooklet inner) {
            assertThat(inner.topics()).containsOnlyKeys("refunds");
            assertThat(System.getProperty("spring.kafka.bootstrap-servers")).isEqualTo(inner.bootstrapServers());
        }
    }

    private KafkaConsumer<Integer, String> consumer(String reset) {
        var settings = KafkaTestUtils.consumerProps("readers", "false", broker);
        settings.put("auto.offset.reset", reset);
        settings.put("fetch.max.wait.ms", 10);
        return new KafkaConsumer<>(settings);
    }
}
