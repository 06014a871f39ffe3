package io.brooklet.cli.client.script;

import io.brooklet.wire.Printable;
import java.util.List;
import java.util.Map;

/** The {@code --property} options of a console producer or consumer. */
record Format(Map<String, String> properties) {
    /** Kafka passes over a name that it does not know. Here that could be one that it does know, and change the output unseen. */
    static Format of(Map<String, String> properties, List<String> known) {
        for (String name : properties.keySet()) {
            Script.require(
                    known.contains(name),
                    "The property " + Printable.of(name) + " is not supported: choose from " + String.join(", ", known)
                            + ".");
        }
        return new Format(properties);
    }

    boolean flag(String name, boolean usual) {
        return Boolean.parseBoolean(text(name, Boolean.toString(usual)).strip());
    }

    String text(String name, String usual) {
        return properties.getOrDefault(name, usual);
    }
}
