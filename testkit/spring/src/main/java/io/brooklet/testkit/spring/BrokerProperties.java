package io.brooklet.testkit.spring;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** Reads the settings that an annotation gives, in its file and in itself. */
final class BrokerProperties {
    private BrokerProperties() {}

    static Map<String, String> of(EmbeddedBrooklet wanted, PropertyResolver placeholders) {
        var settings = new TreeMap<String, String>();
        if (!wanted.brokerPropertiesLocation().isBlank()) {
            Properties file = load(placeholders.resolvePlaceholders(wanted.brokerPropertiesLocation()));
            for (String name : file.stringPropertyNames()) {
                settings.put(name, placeholders.resolvePlaceholders(file.getProperty(name)));
            }
        }
        for (String line : wanted.brokerProperties()) {
            Properties parsed = parse(placeholders.resolvePlaceholders(line));
            for (String name : parsed.stringPropertyNames()) {
                settings.put(name, parsed.getProperty(name));
            }
        }
        return settings;
    }

    private static Properties load(String location) {
        try {
            return PropertiesLoaderUtils.loadProperties(new DefaultResourceLoader().getResource(location));
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Cannot read the brokerPropertiesLocation " + location
                            + ": name a file that exists, as in classpath:broker.properties.",
                    e);
        }
    }

    private static Properties parse(String line) {
        var parsed = new Properties();
        try {
            parsed.load(new StringReader(line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return parsed;
    }
}
