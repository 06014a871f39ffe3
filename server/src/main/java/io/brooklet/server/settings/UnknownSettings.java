package io.brooklet.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides about names that Brooklet has no setting for: each is refused, or named as ignored. */
final class UnknownSettings {
    private static final Pattern SECURITY = Pattern.compile(
            "(listener\\.name\\..*\\.)?(ssl|sasl)\\..*|authorizer\\..*|super\\.users|allow\\.everyone\\..*|principal\\.builder\\.class");

    private final Set<String> kafkaNames = readKafkaNames();

    void report(List<GivenSetting> unknown, Consumer<String> warnings) {
        var kafkas = new ArrayList<String>();
        for (GivenSetting setting : unknown) {
            String named = Printable.of(setting.name()) + " (" + setting.origin() + ")";
            if (asksForSecurity(setting)) {
                throw new SettingException("Brooklet has no TLS, SASL or ACLs, so it cannot honour " + named
                        + ": remove it to run without them.");
            }
            if (kafkaNames.contains(setting.name())) {
                kafkas.add(setting.name());
                continue;
            }
            String meant = meant(setting.name());
            if (meant != null) {
                throw new SettingException("There is no setting " + named + ": did you mean " + meant + "?");
            }
            warnings.accept("Ignoring " + named + ", which is a setting of neither Brooklet nor Kafka.");
        }
        if (!kafkas.isEmpty()) {
            warnings.accept(
                    "Ignoring these Kafka settings, which have no meaning here: " + String.join(", ", kafkas) + ".");
        }
    }

    private static boolean asksForSecurity(GivenSetting setting) {
        return !setting.value().isBlank() && SECURITY.matcher(setting.name()).matches();
    }

    /** A topic's setting in the broker's file is a common slip. */
    private static @Nullable String meant(String name) {
        TopicSetting topic = TopicSetting.named(name);
        return topic != null && !topic.brokerDefaults().isEmpty()
                ? topic.brokerDefaults().get(0).setting().name()
                : Spelling.nearest(name, BrokerSettings.KNOWN.keySet());
    }

    private static Set<String> readKafkaNames() {
        try (InputStream in = requireNonNull(UnknownSettings.class.getResourceAsStream("kafka-setting-names.txt"))) {
            return new String(in.readAllBytes(), UTF_8).lines().collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
