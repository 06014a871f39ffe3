package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.BrookletBuilder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** Parses the topics and settings in {@link WithBrooklet} and {@link ClientSettings}. */
final class AnnotationAttributes {
    private static final Pattern TOPIC = Pattern.compile("([^:]+)(?::([0-9]{1,9}))?");

    private AnnotationAttributes() {}

    static BrookletBuilder builderOf(WithBrooklet annotation, OptionalLong chaosSeed) {
        BrookletBuilder builder = Brooklet.builder();
        if (annotation.brokers() != 1) {
            builder.brokers(annotation.brokers());
        }
        if (annotation.strict()) {
            builder.strict();
        }
        if (!annotation.seed().isEmpty()) {
            builder.seed(annotation.seed());
        }
        settingsOf("@WithBrooklet", annotation.settings()).forEach(builder::setting);
        chaosSeed.ifPresent(builder::chaos);
        var names = new HashSet<String>();
        for (String text : annotation.topics()) {
            Matcher topic = TOPIC.matcher(text);
            if (!topic.matches()) {
                throw new ExtensionConfigurationException("@WithBrooklet has the topic \"" + text
                        + "\": write a name, or a name and a number of partitions as in \"orders:3\".");
            }
            if (!names.add(topic.group(1))) {
                throw new ExtensionConfigurationException(
                        "@WithBrooklet has the topic " + topic.group(1) + " twice: remove one.");
            }
            builder.topic(topic.group(1), topic.group(2) == null ? 1 : Integer.parseInt(topic.group(2)));
        }
        return builder;
    }

    static Map<String, String> settingsOf(String annotation, String[] texts) {
        var settings = new LinkedHashMap<String, String>();
        for (String text : texts) {
            int equals = text.indexOf('=');
            String key = text.substring(0, Math.max(equals, 0)).strip();
            if (key.isEmpty()) {
                throw new ExtensionConfigurationException(
                        annotation + " has the setting \"" + text + "\": write it as \"key=value\".");
            }
            if (settings.put(key, text.substring(equals + 1).strip()) != null) {
                throw new ExtensionConfigurationException(annotation + " sets " + key + " twice: remove one.");
            }
        }
        return settings;
    }
}
