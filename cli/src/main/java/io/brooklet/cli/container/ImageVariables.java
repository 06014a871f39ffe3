package io.brooklet.cli.container;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.SecuritySetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Maps the environment variables of the Kafka images to broker settings, and warns of those that it ignores. */
final class ImageVariables {
    private static final String BITNAMI_PREFIX = "KAFKA_CFG_";

    /** For ZooKeeper, JMX, Log4j, Confluent's additions and traffic between brokers. */
    private static final Pattern IGNORED =
            Pattern.compile("KAFKA_(CFG_)?(ZOOKEEPER|CONFLUENT)_.*|KAFKA_(JMX|LOG4J|TOOLS_LOG4J|REST)_.*|KAFKA_PORT"
                    + "|KAFKA_(JVM_PERFORMANCE|GC_LOG)_OPTS"
                    + "|KAFKA_(VERSION|ENABLE_KRAFT|CLIENT_LISTENER_NAME|CONTROLLER_USER|CONTROLLER_PASSWORD)");

    private final Map<String, String> rest;
    private final List<GivenSetting> settings = new ArrayList<>();

    private ImageVariables(Map<String, String> environment) {
        rest = new TreeMap<>(environment);
    }

    static List<GivenSetting> read(Map<String, String> environment, Consumer<String> warnings) {
        var variables = new ImageVariables(environment);
        variables.rest.keySet().removeAll(StartTopics.VARIABLES);
        variables
                .rest
                .keySet()
                .removeIf(name -> CredentialVariables.isOfTls(name) || CredentialVariables.isOfSasl(name));
        variables.takeHostAndPort();
        variables.dropIgnored(warnings);
        for (String name : List.of("KAFKA_KRAFT_CLUSTER_ID", "KAFKA_CLUSTER_ID", "CLUSTER_ID")) {
            variables.take(name, BrokerSetting.CLUSTER_ID.key(), value -> value);
        }
        variables.take("KAFKA_TLS_CLIENT_AUTH", SecuritySetting.CLIENT_AUTH.key(), value -> value);
        for (String name : List.of("KAFKA_INITIAL_CONTROLLERS", "KAFKA_CFG_INITIAL_CONTROLLERS")) {
            variables.take(name, BrokerSetting.VOTERS.key(), ImageVariables::withoutDirectoryIds);
        }
        variables.takeTheRest();
        return variables.settings;
    }

    /** The host and port variables of wurstmeister's image, and of Kafka before it had listeners. */
    private void takeHostAndPort() {
        if (rest.containsKey("KAFKA_ADVERTISED_HOST_NAME")
                && rest.keySet().stream().noneMatch(name -> name.matches("KAFKA_(CFG_)?(ADVERTISED_)?LISTENERS"))) {
            String port = rest.getOrDefault("KAFKA_PORT", "").matches("\\d+") ? rest.remove("KAFKA_PORT") : "9092";
            String advertisedPort = requireNonNullElse(rest.remove("KAFKA_ADVERTISED_PORT"), port);
            settings.add(
                    new GivenSetting(BrokerSetting.LISTENERS.key(), "PLAINTEXT://:" + port, "the variable KAFKA_PORT"));
            take(
                    "KAFKA_ADVERTISED_HOST_NAME",
                    BrokerSetting.ADVERTISED_LISTENERS.key(),
                    host -> "PLAINTEXT://" + host + ":" + advertisedPort);
        }
    }

    private void dropIgnored(Consumer<String> warnings) {
        List<String> names = rest.keySet().stream().filter(this::isIgnored).toList();
        names.forEach(rest::remove);
        if (!names.isEmpty()) {
            warnings.accept("Ignoring these variables, which have no meaning here: " + String.join(", ", names) + ".");
        }
    }

    private boolean isIgnored(String variable) {
        return IGNORED.matcher(variable).matches()
                || (variable.startsWith("KAFKA_")
                        && GivenSetting.isServiceLink(variable, rest.getOrDefault(variable, "")));
    }

    /** Each entry is {@code id@host:port:directory-id}. */
    private static String withoutDirectoryIds(String controllers) {
        return controllers.replaceAll("(:\\d+):[\\w-]{22}", "$1");
    }

    /** A compose file often passes on a variable that is not set, as an empty one. */
    private void take(String variable, String setting, UnaryOperator<String> translation) {
        String value = requireNonNullElse(rest.remove(variable), "");
        if (!value.isBlank()) {
            settings.add(new GivenSetting(setting, translation.apply(value), "the variable " + variable));
        }
    }

    /** KAFKA_CFG_* variables come last and so win. As in Bitnami's image, SASL_SSL and SASL_PLAINTEXT keep "_". */
    private void takeTheRest() {
        List<String> bitnamiVariables = rest.keySet().stream()
                .filter(name -> name.startsWith(BITNAMI_PREFIX))
                .toList();
        for (String variable : rest.keySet()) {
            if (!bitnamiVariables.contains(variable)) {
                takeAs(variable, variable);
            }
        }
        for (String variable : bitnamiVariables) {
            takeAs(
                    variable,
                    variable.replace(BITNAMI_PREFIX, "KAFKA_")
                            .replaceFirst("_NAME_SASL_(SSL|PLAINTEXT)_", "_NAME_SASL__$1_"));
        }
    }

    private void takeAs(String variable, String plainName) {
        String value = rest.getOrDefault(variable, "");
        if (!value.isEmpty()) {
            GivenSetting.fromEnvironment(Map.of(plainName, value))
                    .forEach(setting -> settings.add(
                            new GivenSetting(setting.name(), setting.value(), "the variable " + variable)));
        }
    }
}
