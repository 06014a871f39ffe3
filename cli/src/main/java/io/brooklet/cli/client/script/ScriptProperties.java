package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.brooklet.cli.text.Output;
import io.brooklet.wire.Printable;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The {@code --property} values of the console producer or consumer. It tracks which ones were never read. */
final class ScriptProperties {
    private final Map<String, String> properties;
    private final Output output;
    private final Set<String> unread;

    ScriptProperties(Map<String, String> properties, Output output) {
        this.properties = properties;
        this.output = output;
        unread = new TreeSet<>(properties.keySet());
    }

    /** As in Kafka, anything but true is false. */
    boolean flag(String name, boolean defaultValue) {
        String text = text(name, Boolean.toString(defaultValue)).strip();
        if (!text.matches("(?i)true|false")) {
            output.notice(name + " is " + Printable.of(text) + ", which counts as false: write true or false.");
        }
        return Boolean.parseBoolean(text);
    }

    String text(String name, String defaultValue) {
        return requireNonNullElse(text(name), defaultValue);
    }

    @Nullable
    String text(String name) {
        unread.remove(name);
        return properties.get(name);
    }

    /** Those whose names start with the prefix, without it. */
    Map<String, String> under(String prefix) {
        unread.removeIf(name -> name.startsWith(prefix));
        return properties.entrySet().stream()
                .filter(each -> each.getKey().startsWith(prefix))
                .collect(toMap(each -> each.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    /** Warns of unread properties, which Kafka's scripts ignore silently. Call it after reading all known ones. */
    void warnOfUnread() {
        unread.forEach(name -> output.notice(
                "The property " + Printable.of(name) + " has no effect, here or in Kafka: check its spelling."));
    }
}
