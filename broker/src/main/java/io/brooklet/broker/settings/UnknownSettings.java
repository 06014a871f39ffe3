package io.brooklet.broker.settings;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Handles setting names that Brooklet does not act on: each is rejected, or logged as ignored.
 *
 * @param toleratesTypos whether a likely typo of a setting's name gets a warning, and not an error
 */
record UnknownSettings(BrokerSettings settings, boolean toleratesTypos) {
    /** Anything else may be a piece of a secret whose line lacks a backslash. */
    private static final Pattern PLAUSIBLE = Pattern.compile("[\\w-]{1,40}(\\.[\\w-]{0,40})+|[a-z]{1,30}");

    void report(List<GivenSetting> unknown, Consumer<String> warnings) {
        var kafkas = new ArrayList<String>();
        for (GivenSetting each : unknown) {
            ScopedName name = ScopedName.of(each.name());
            Setting kafkasSetting = BrokerSettings.namedByClient(name.setting());
            if (kafkasSetting == null) {
                warnings.accept(warningOfUnknown(each, name));
            } else if (new SecurityRules(settings).isWeakenedWithout(name, each.value())) {
                throw new SettingException("Brooklet cannot honour the security setting " + shown(each)
                        + ": remove it to run without it.");
            } else if (kafkasSetting.type().normalize(each.value()) == null) {
                warnings.accept("Ignoring a value that Kafka would refuse: "
                        + kafkasSetting.refusalOf(each.value(), " (" + each.origin() + ")"));
            } else if (each.name().equals(Cordon.KEY) && settings.isCluster()) {
                warnings.accept(Cordon.STATIC_WARNING);
            } else if (!new SimulationSettings(settings).uses(each.name())) {
                kafkas.add(each.name());
            }
        }
        if (!kafkas.isEmpty()) {
            warnings.accept(
                    "Ignoring these Kafka settings, which have no meaning here: " + String.join(", ", kafkas) + ".");
        }
    }

    /**
     * Throws if the name is a typo that is not tolerated, or if ignoring it would leave a listener less protected than
     * was meant.
     */
    private String warningOfUnknown(GivenSetting given, ScopedName name) {
        String meant = meant(name);
        if (meant == null) {
            return "Ignoring " + shown(given) + ", which is a setting of neither Brooklet nor Kafka.";
        }
        boolean isOwn = BrokerSettings.KNOWN.containsKey(meant);
        if (isOwn && (!toleratesTypos || new SecurityRules(settings).isWeakenedByTypo(name.as(meant), given.value()))) {
            throw new SettingException("There is no setting " + shown(given) + ": did you mean " + meant + "?");
        }
        return "Ignoring " + shown(given) + ", which is a broker setting of neither Brooklet nor Kafka: did you mean "
                + meant + "?";
    }

    private static String shown(GivenSetting setting) {
        String name = setting.name();
        return (PLAUSIBLE.matcher(name).matches() ? Printable.of(name) : "an entry") + " (" + setting.origin() + ")";
    }

    /** A topic setting in the broker's file is a common mistake. */
    private static @Nullable String meant(ScopedName name) {
        TopicSetting topic = TopicSetting.named(name.setting());
        if (topic != null && !topic.brokerDefaults().isEmpty()) {
            return topic.brokerDefaults().get(0).setting().name();
        }
        if (name.setting().startsWith("authorizer.class")) {
            return BrokerSetting.AUTHORIZER.key();
        }
        if (name.setting().startsWith(SecuritySetting.CLIENT_AUTH.key())) {
            return SecuritySetting.CLIENT_AUTH.key();
        }
        var names = new ArrayList<>(BrokerSettings.KNOWN.keySet());
        names.addAll(UnusedSettings.names());
        return Spelling.nearest(name.setting(), names);
    }
}
