package com.example.shop;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "kafka.server.KafkaConfig",
                "org.apache.kafka.server.common.MetadataVersion",
                "org.apache.zookeeper.ZooKeeper",
                "scala.Option"
            })
    void kafkasServerIsAbsent(String name) {
        assertThatExceptionOfType(ClassNotFoundException.class).isThrownBy(() -> Class.forName(name));
    }
}
