package io.brooklet.cli.container;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.server.node.Plan;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.GivenSetting;
import io.brooklet.server.settings.SecuritySetting;
import io.brooklet.server.settings.SettingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of a broker in a container.
 *
 * @param jaasFile the one that {@code java.security.auth.login.config} names
 */
public record Container(
        Map<String, String> environment, @Nullable String jaasFile) {
    private static final String ORIGIN = "the image's default";
    private static final Pattern LISTENER = Pattern.compile("([\\w-]+)://(.*):(\\d+)");
    private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "[::]");

    /** Testcontainers' modules each wait for one of these phrases. */
    public static String readyLine(int nodeId) {
        return "For tools that watch Kafka's log: [KafkaServer id=" + nodeId
                + "] started, Kafka Server started, Transitioning from RECOVERY to RUNNING.";
    }

    public List<GivenSetting> variables(Consumer<String> warnings) {
        return ImageVariables.read(environment, warnings);
    }

    public List<Plan.WantedTopic> topics() {
        return StartTopics.read(environment);
    }

    /** Adds what the given settings leave open. In both lists, a later entry beats an earlier one. */
    public List<GivenSetting> complete(List<GivenSetting> given) {
        var values = new HashMap<String, String>();
        given.forEach(setting -> values.put(setting.name(), setting.value().strip()));
        requireBroker(values);

        List<String> advertised = items(values.get(BrokerSetting.ADVERTISED_LISTENERS.key()));
        List<String> listeners = items(values.get(BrokerSetting.LISTENERS.key()));
        if (listeners.isEmpty()) {
            listeners = advertised.isEmpty()
                    ? List.of("PLAINTEXT://:9092")
                    : advertised.stream().map(Container::withoutHost).toList();
        }

        var all = new ArrayList<GivenSetting>();
        add(all, BrokerSetting.LISTENERS.key(), String.join(",", listeners));
        add(all, BrokerSetting.HTTP_HOST.key(), "0.0.0.0");
        if (!values.containsKey(BrokerSetting.LOG_DIR.key())
                && !Boolean.parseBoolean(values.get(BrokerSetting.EPHEMERAL.key()))) {
            add(all, BrokerSetting.LOG_DIRS.key(), DataPlaces.here().choose().toString());
        }
        if (values.containsKey(SecuritySetting.USERS.key())) {
            add(all, SecuritySetting.MECHANISMS.key(), "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512");
        }
        if (jaasFile != null) {
            all.addAll(new JaasFile(Path.of(jaasFile))
                    .settingsFor(listeners.stream().map(Container::nameOf).toList()));
        }
        all.addAll(given);
        advertiseHostName(all, listeners, advertised);
        return all;
    }

    /** The brokers that go with a controller would otherwise each be alone, with topics that the others lack. */
    private static void requireBroker(Map<String, String> values) {
        if ("controller".equals(values.get("process.roles"))) {
            throw new SettingException(
                    "Every node of Brooklet's is a broker: remove this controller, and list the brokers in controller.quorum.voters.");
        }
    }

    /** An empty host stands for the machine's name. */
    private static void advertiseHostName(
            List<GivenSetting> settings, List<String> listeners, List<String> advertised) {
        Set<String> named = advertised.stream().map(Container::nameOf).collect(Collectors.toSet());
        List<String> missing = listeners.stream()
                .filter(listener -> !named.contains(nameOf(listener))
                        && EVERY_INTERFACE.contains(LISTENER.matcher(listener).replaceFirst("$2")))
                .map(Container::withoutHost)
                .toList();
        if (!missing.isEmpty()) {
            add(
                    settings,
                    BrokerSetting.ADVERTISED_LISTENERS.key(),
                    Stream.concat(advertised.stream(), missing.stream()).collect(Collectors.joining(",")));
        }
    }

    /** An entry that makes no sense is left as it is, for the broker to refuse. */
    private static String withoutHost(String listener) {
        return LISTENER.matcher(listener).replaceFirst("$1://:$3");
    }

    private static String nameOf(String listener) {
        return LISTENER.matcher(listener).replaceFirst("$1").toUpperCase(Locale.ROOT);
    }

    private static List<String> items(@Nullable String list) {
        return Stream.of(requireNonNullElse(list, "").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static void add(List<GivenSetting> settings, String name, String value) {
        settings.add(new GivenSetting(name, value, ORIGIN));
    }
}
