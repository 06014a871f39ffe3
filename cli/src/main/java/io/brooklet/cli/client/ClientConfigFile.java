package io.brooklet.cli.client;

import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.broker.settings.SettingsFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A properties file of client settings. It remembers each setting's line, for the message if a client rejects it. */
public record ClientConfigFile(List<GivenSetting> settings) {
    /** No file gives no settings. */
    public static ClientConfigFile read(@Nullable Path file) {
        try {
            return new ClientConfigFile(file == null ? List.of() : SettingsFile.read(file));
        } catch (SettingException e) {
            throw ClientFailure.badUsage(String.valueOf(e.getMessage()));
        }
    }

    /** A new map, which the caller may change. */
    public Map<String, String> toMap() {
        var values = new HashMap<String, String>();
        settings.forEach(given -> values.put(given.name(), given.value()));
        return values;
    }

    /** The line of a setting that the error names, unless an option has overridden it. */
    Optional<String> originOf(String error, Map<String, String> inEffect) {
        String named = error.replace("JAAS", "sasl.jaas.config");
        return settings.stream()
                .filter(given -> named.contains(given.name()))
                .filter(given -> given.value().equals(inEffect.get(given.name())))
                .map(GivenSetting::origin)
                .findFirst();
    }
}
