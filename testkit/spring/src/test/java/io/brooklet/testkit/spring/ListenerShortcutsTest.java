package io.brooklet.testkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.testkit.Brooklet;
import java.util.Properties;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.test.context.EmbeddedKafka;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

class ListenerShortcutsTest {
    @Test
    void listenersGetShorterWaitsWhereTheApplicationHasSetNone() {
        Run run = Run.of(Listening.class);

        assertThat(run.failures()).isEmpty();
        assertThat(run.passed()).isOne();
    }

    @SpringJUnitConfig
    @DirtiesContext
    @EmbeddedKafka(topics = "orders")
    static class Listening {
        @Test
        void runs(@Autowired Brooklet kafka, @Autowired KafkaListenerEndpointRegistry all) {
            kafka.awaitAssigned("plain");

            assertThat(overridesOf("plain", all))
                    .containsEntry("heartbeat.interval.ms", "100")
                    .doesNotContainKeys("fetch.max.wait.ms", "bootstrap.servers");
            assertThat(overridesOf("patient", all)).containsEntry("heartbeat.interval.ms", "2000");
            assertThat(overridesOf("modern", all))
                    .containsKey("metadata.max.age.ms")
                    .doesNotContainKey("heartbeat.interval.ms");
        }

        private static Properties overridesOf(String id, KafkaListenerEndpointRegistry all) {
            return all.getListenerContainer(id).getContainerProperties().getKafkaConsumerProperties();
        }

        @Configuration
        @EnableKafka
        static class Application {
            @KafkaListener(id = "plain", topics = "orders")
            @KafkaListener(
                    id = "patient",
                    topics = "orders",
                    autoStartup = "false",
                    properties = "heartbeat.interval.ms=2000")
            @KafkaListener(
                    id = "modern",
                    topics = "orders",
                    autoStartup = "false",
                    properties = "group.protocol=consumer")
            void onOrder(String order) {}

            @Bean
            static ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory(
                    Brooklet kafka) {
                var settings = kafka.clientProperties();
                settings.put("fetch.max.wait.ms", 10);
                var text = new StringDeserializer();
                var factory = new ConcurrentKafkaListenerContainerFactory<String, String>();
                factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(settings, text, text));
                return factory;
            }
        }
    }
}
