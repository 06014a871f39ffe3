package io.brooklet.broker.security.quota;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of client quota, under Kafka's names. */
public enum QuotaType {
    PRODUCER_BYTE_RATE(1),
    CONSUMER_BYTE_RATE(1),
    /** Charged in nanoseconds on the event loop, of which one per cent is ten million a second. */
    REQUEST_PERCENTAGE(1e7),
    /** Charged in partitions created or deleted. */
    CONTROLLER_MUTATION_RATE(1),
    CONNECTION_CREATION_RATE(1);

    private final String key = name().toLowerCase(Locale.ROOT);
    private final double unitsPerValue;

    QuotaType(double unitsPerValue) {
        this.unitsPerValue = unitsPerValue;
    }

    public static @Nullable QuotaType named(String key) {
        return Arrays.stream(values())
                .filter(each -> each.key.equals(key))
                .findFirst()
                .orElse(null);
    }

    public String key() {
        return key;
    }

    public boolean isForAddresses() {
        return this == CONNECTION_CREATION_RATE;
    }

    public boolean takesFractions() {
        return this == REQUEST_PERCENTAGE || this == CONTROLLER_MUTATION_RATE;
    }

    double unitsPerSecond(double value) {
        return value * unitsPerValue;
    }
}
