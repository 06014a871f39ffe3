package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A setting's name and value as the user wrote them, before validation.
 *
 * @param origin where, such as "server.properties line 4"
 */
public record GivenSetting(String name, String value, String origin) {
    private static final Set<String> LAUNCHER_VARIABLES =
            Set.of("KAFKA_HOME", "BROOKLET_HOME", "BROOKLET_SKIP_BUILD", "BROOKLET_SKIP_CACHE");

    /** The settings among {@code KAFKA_*} and {@code BROOKLET_*} variables. One underscore is a dot, two an underscore, three a dash. */
    public static List<GivenSetting> fromEnvironment(Map<String, String> environment) {
        var settings = new ArrayList<GivenSetting>();
        for (String variable : new TreeSet<>(environment.keySet())) {
            boolean kafkas = variable.startsWith("KAFKA_");
            if ((kafkas || variable.startsWith("BROOKLET_"))
                    && !variable.endsWith("_OPTS")
                    && !LAUNCHER_VARIABLES.contains(variable)
                    && !isServiceLink(variable, requireNonNull(environment.get(variable)))) {
                String name = variable.substring(kafkas ? "KAFKA_".length() : 0)
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '.')
                        .replace("...", "-")
                        .replace("..", "_");
                String value = unescape(name, requireNonNull(environment.get(variable)));
                settings.add(new GivenSetting(name, value, "the variable " + variable));
            }
        }
        return settings;
    }

    /** Whether Kubernetes or Docker made the variable, to give the address of a service with a name such as kafka-ssl. */
    public static boolean isServiceLink(String variable, String value) {
        return (variable.endsWith("_PORT") && value.contains("://"))
                || variable.endsWith("_SERVICE_HOST")
                || variable.contains("_SERVICE_PORT")
                || (variable.contains("_PORT_")
                        && variable.matches(".*_PORT_\\d+_(TCP|UDP|SCTP)(_ADDR|_PORT|_PROTO)?"));
    }

    /**
     * Kafka's images write variables into a properties file, so values come with its escapes. Only those are undone that cannot
     * be part of a password or a path.
     */
    private static String unescape(String name, String value) {
        if (!value.contains("\\")) {
            return value;
        }
        String joined = value.replaceAll("\\\\\\r?\\n[ \\t]*", "");
        if (joined.contains("-----BEGIN ")) {
            return joined.replace("\\n", "\n");
        }
        boolean hasEscapedQuotes =
                name.endsWith(SecuritySetting.JAAS_CONFIG.key()) && joined.matches("(?s)[^\"]*=\\\\\".*");
        return hasEscapedQuotes ? joined.replace("\\\"", "\"") : joined;
    }
}
