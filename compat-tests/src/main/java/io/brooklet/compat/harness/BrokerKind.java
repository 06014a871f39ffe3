package io.brooklet.compat.harness;

import java.util.Arrays;
import java.util.List;

/** The brokers that are compared. */
public enum BrokerKind {
    KAFKA("Kafka"),
    BROOKLET("Brooklet");

    private final String title;

    BrokerKind(String title) {
        this.title = title;
    }

    /** Reads a list such as {@code kafka,brooklet}. */
    public static List<BrokerKind> parseList(String names) {
        return Arrays.stream(names.split(",", -1))
                .map(name -> parse(name.strip()))
                .distinct()
                .toList();
    }

    private static BrokerKind parse(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.title.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("There is no broker '" + name + "'. Choose kafka or brooklet."));
    }

    @Override
    public String toString() {
        return title;
    }
}
