package io.brooklet.testkit.junit;

import static java.util.Map.entry;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/** Chooses among the serializers and deserializers of kafka-clients by a client's type arguments. */
final class Serializers {
    private static final List<String> PARTS = List.of("key", "value");
    private static final Map<String, String> PREFIXES = Map.ofEntries(
            entry("java.lang.String", "String"),
            entry("byte[]", "ByteArray"),
            entry("java.nio.ByteBuffer", "ByteBuffer"),
            entry("org.apache.kafka.common.utils.Bytes", "Bytes"),
            entry("java.lang.Boolean", "Boolean"),
            entry("java.lang.Short", "Short"),
            entry("java.lang.Integer", "Integer"),
            entry("java.lang.Long", "Long"),
            entry("java.lang.Float", "Float"),
            entry("java.lang.Double", "Double"),
            entry("java.util.UUID", "UUID"),
            entry("java.lang.Void", "Void"));

    private Serializers() {}

    /** Adds those that the settings lack. The role is {@code Serializer} or {@code Deserializer}. */
    static void addTo(Map<String, Object> settings, Type client, String role) {
        for (int index = 0; index < PARTS.size(); index++) {
            String setting = PARTS.get(index) + "." + role.toLowerCase(Locale.ROOT);
            if (settings.containsKey(setting)) {
                continue;
            }
            String prefix = client instanceof ParameterizedType generic
                    ? PREFIXES.get(generic.getActualTypeArguments()[index].getTypeName())
                    : null;
            if (prefix == null) {
                throw new ParameterResolutionException("No " + setting + " is known for " + client.getTypeName()
                        + ": name its class with @ClientSettings(\"" + setting
                        + "=...\"), or use a type argument such as String, byte[], Long or UUID.");
            }
            settings.put(setting, "org.apache.kafka.common.serialization." + prefix + role);
        }
    }
}
