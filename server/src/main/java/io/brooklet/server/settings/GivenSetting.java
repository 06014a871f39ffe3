package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A name and a value as a person wrote them.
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
                    && !LAUNCHER_VARIABLES.contains(variable)) {
                String name = variable.substring(kafkas ? "KAFKA_".length() : 0)
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '.')
                        .replace("...", "-")
                        .replace("..", "_");
                settings.add(
                        new GivenSetting(name, requireNonNull(environment.get(variable)), "the variable " + variable));
            }
        }
        return settings;
    }
}
