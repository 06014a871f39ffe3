package io.brooklet.bench.trial;

import io.brooklet.compat.harness.KafkaLauncher;
import io.brooklet.compat.harness.Launcher;
import java.util.Arrays;
import java.util.List;

/** The brokers that are measured. */
public enum BrokerUnderTest {
    KAFKA("Kafka"),
    KFAKE("kfake"),
    BROOKLET("Brooklet");

    private final String title;

    BrokerUnderTest(String title) {
        this.title = title;
    }

    /** Reads a list such as {@code kafka,brooklet}. */
    public static List<BrokerUnderTest> parseList(String names) {
        return Arrays.stream(names.split(",", -1))
                .map(name -> parse(name.strip()))
                .distinct()
                .toList();
    }

    private static BrokerUnderTest parse(String name) {
        return Arrays.stream(values())
                .filter(brokerUnderTest -> brokerUnderTest.title.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no broker '" + name + "'. Choose from kafka, kfake and brooklet."));
    }

    public Launcher launcher() {
        return switch (this) {
            case KAFKA -> KafkaLauncher.forBenchmarks();
            case KFAKE -> new KfakeLauncher();
            case BROOKLET -> new CdsBrookletLauncher();
        };
    }

    @Override
    public String toString() {
        return title;
    }
}
