package io.brooklet.testkit.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.SettingsFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.io.DefaultResourceLoader;

/** Reads the broker settings from {@code brokerPropertiesLocation} and {@code brokerProperties}. */
final class BrokerProperties {
    private static final String CHAOS_SEED = "brooklet.chaos.seed";

    private BrokerProperties() {}

    static Map<String, String> of(EmbeddedBrooklet annotation, PropertyResolver placeholders) {
        var settings = new TreeMap<String, String>();
        if (!annotation.brokerPropertiesLocation().isBlank()) {
            String location = placeholders.resolvePlaceholders(annotation.brokerPropertiesLocation());
            for (GivenSetting each : parse(load(location), location)) {
                settings.put(each.name(), placeholders.resolvePlaceholders(each.value()));
            }
        }
        for (String line : annotation.brokerProperties()) {
            byte[] resolved = placeholders.resolvePlaceholders(line).getBytes(UTF_8);
            for (GivenSetting each : parse(resolved, "brokerProperties")) {
                settings.put(each.name(), each.value());
            }
        }
        if (annotation.strict()) {
            settings.put("brooklet.strict", "true");
        }
        if (annotation.chaos() != -1) {
            settings.put(CHAOS_SEED, Long.toString(annotation.chaos()));
        }
        if (!System.getProperty(CHAOS_SEED, "").isBlank()) {
            settings.put(CHAOS_SEED, System.getProperty(CHAOS_SEED));
        }
        if (!annotation.seed().isBlank()) {
            settings.put("brooklet.seed", placeholders.resolvePlaceholders(annotation.seed()));
        }
        return settings;
    }

    /** The misspelt names that are safe to leave out. One that was meant to protect a listener is not. */
    static List<String> typosIn(Map<String, Object> settings) {
        List<String> typos = settings.entrySet().stream()
                .filter(each -> BrokerSettings.named(each.getKey()) == null)
                .filter(each -> !isAccepted(Map.ofEntries(each), /* withTypos= */ false))
                .map(Map.Entry::getKey)
                .toList();
        return typos.isEmpty() || isAccepted(settings, /* withTypos= */ true) ? typos : List.of();
    }

    private static boolean isAccepted(Map<String, Object> settings, boolean withTypos) {
        var builder = new SettingsBuilder().forgivingSlips(withTypos);
        settings.forEach(builder::set);
        try {
            builder.build(warning -> {});
            return true;
        } catch (SettingException e) {
            return false;
        }
    }

    private static byte[] load(String location) {
        try (InputStream file =
                new DefaultResourceLoader().getResource(location).getInputStream()) {
            return file.readAllBytes();
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Cannot read the brokerPropertiesLocation " + location
                            + ": name a file that exists, as in classpath:broker.properties.",
                    e);
        }
    }

    private static List<GivenSetting> parse(byte[] contents, String source) {
        try {
            return SettingsFile.parse(contents, source);
        } catch (SettingException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
