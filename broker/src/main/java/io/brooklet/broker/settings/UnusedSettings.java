package io.brooklet.broker.settings;

import io.brooklet.broker.settings.ValueType.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's broker settings that Brooklet does not act on. They are described with Kafka's types and defaults, and a client may
 * set those that only tune Kafka, so that its tool can get on with its work. The list is read when it is first needed.
 * It includes {@link Cordon#KEY}, which only a cluster acts on.
 */
final class UnusedSettings {
    private static final Map<String, Entry> BY_NAME = read();

    private record Entry(Setting setting, boolean dynamic, boolean listed) {}

    private UnusedSettings() {}

    static @Nullable Setting named(String name) {
        Entry entry = BY_NAME.get(name);
        return entry == null ? null : entry.setting;
    }

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    static boolean isDynamic(String name) {
        Entry entry = BY_NAME.get(name);
        return entry != null && entry.dynamic;
    }

    /** Those that DescribeConfigs shows even if they are not set. */
    static List<Setting> listed() {
        return BY_NAME.values().stream()
                .filter(Entry::listed)
                .map(Entry::setting)
                .toList();
    }

    private static Map<String, Entry> read() {
        var entries = new HashMap<String, Entry>();
        String section = "";
        for (String line : ResourceLines.of("unused-settings.txt")) {
            if (line.startsWith("[")) {
                section = line;
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                String[] fields = line.split(" ", -1);
                String defaultValue = fields.length > 2 ? fields[2].replace("\"", "") : null;
                Setting setting = Setting.of(fields[0], typeOf(fields[1]), defaultValue, "One of Kafka's settings.")
                        .withoutEffect("it configures a part of Kafka that Brooklet does not have");
                if (fields[0].equals(Cordon.KEY)) {
                    setting = Setting.of(Cordon.KEY, setting.type(), defaultValue, Cordon.PURPOSE);
                }
                entries.put(fields[0], new Entry(setting, section.contains("dynamic"), !section.contains("unlisted")));
            }
        }
        return Map.copyOf(entries);
    }

    /** The text is a kind, and perhaps {@code :min..} or {@code :min..max}. */
    private static ValueType typeOf(String text) {
        String[] parts = text.replace("..", ":").split(":", -1);
        Kind kind = Kind.valueOf(parts[0]);
        String min = parts.length > 1 ? parts[1] : "";
        String max = parts.length > 2 ? parts[2] : "";
        return switch (kind) {
            case BOOLEAN -> ValueType.FLAG;
            case SHORT -> whole(kind, min, max, Short.MAX_VALUE);
            case INT -> whole(kind, min, max, Integer.MAX_VALUE);
            case LONG -> whole(kind, min, max, Long.MAX_VALUE);
            case DOUBLE ->
                new ValueType.Fraction(
                        min.isEmpty() ? -Double.MAX_VALUE : Double.parseDouble(min),
                        max.isEmpty() ? Double.MAX_VALUE : Double.parseDouble(max));
            case UNKNOWN, STRING, LIST, CLASS, PASSWORD -> new ValueType.Text(kind);
        };
    }

    private static ValueType whole(Kind kind, String min, String max, long largest) {
        return new ValueType.Whole(
                kind,
                min.isEmpty() ? -largest - 1 : Long.parseLong(min),
                max.isEmpty() ? largest : Long.parseLong(max));
    }
}
