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
            "(?i)listener\\.name\\..*|(ssl|sasl|security|authorizer|super|principal)\\..*|allow\\.everyone\\..*"
                    + "|delegation\\.token\\.(secret|master)\\.key|client\\.quota\\.callback\\.class|.*\\.policy\\.class\\.name|max\\.connection.*");

    /** What a broker needs only to call another broker, or to reload its keys. */
    private static final Pattern OUTGOING =
            Pattern.compile("(listener\\.name\\..*\\.)?(security\\.inter\\.broker\\.protocol|ssl\\.allow\\..*"
                    + "|sasl\\.(mechanism|login|client)\\..*|sasl\\.oauthbearer\\.(token|client|assertion|scope|jwt\\.retriever).*"
                    + "|sasl\\.oauthbearer\\.jwks\\.endpoint\\.retry\\..*|num\\.network\\.threads)");

    /** Anything else may be a piece of a secret whose line lacks a backslash. */
    private static final Pattern PLAUSIBLE = Pattern.compile("[\\w-]{1,40}(\\.[\\w-]{0,40})+|[a-z]{1,30}");

    private final Set<String> kafkaNames = readKafkaNames();

    void report(List<GivenSetting> unknown, boolean forgivesSlips, Consumer<String> warnings) {
        var kafkas = new ArrayList<String>();
        for (GivenSetting setting : unknown) {
            String name = setting.name();

            boolean idle = OUTGOING.matcher(name).matches() || IdleTuning.named(name) != null;
            boolean guards = !idle
                    && !setting.value().isBlank()
                    && SECURITY.matcher(name).matches();
            if (!guards && (idle || kafkaNames.contains(name))) {
                kafkas.add(name);
            } else {
                warnings.accept(warningOrRefusal(setting, guards, forgivesSlips));
            }
        }
        if (!kafkas.isEmpty()) {
            warnings.accept(
                    "Ignoring these Kafka settings, which have no meaning here: " + String.join(", ", kafkas) + ".");
        }
    }

    /** Throws if the broker would run unprotected without the setting, or if its name is a slip that is not forgiven. */
    private String warningOrRefusal(GivenSetting setting, boolean guards, boolean forgivesSlips) {
        String name = setting.name();
        String named =
                (PLAUSIBLE.matcher(name).matches() ? Printable.of(name) : "an entry") + " (" + setting.origin() + ")";
        String meant = kafkaNames.contains(name) ? null : meant(name);
        if (meant != null
                && (guards || !forgivesSlips || SECURITY.matcher(meant).matches())) {
            throw new SettingException("There is no setting " + named + ": did you mean " + meant + "?");
        }
        if (guards) {
            throw new SettingException(
                    "Brooklet cannot honour the security setting " + named + ": remove it to run without it.");
        }
        return "Ignoring " + named + ", which is a setting of neither Brooklet nor Kafka"
                + (meant == null ? "." : ": did you mean " + meant + "?");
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
