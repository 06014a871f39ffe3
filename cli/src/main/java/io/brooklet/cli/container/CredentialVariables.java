package io.brooklet.cli.container;

import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.broker.settings.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Maps the Kafka images' variables for key stores, passwords and SASL users to settings, if a listener uses them. */
record CredentialVariables(Map<String, String> environment) {
    private static final Path SECRETS = Path.of("/etc/kafka/secrets");
    private static final Map<String, SecuritySetting> OF_TLS = Map.of(
            "KAFKA_SSL_KEYSTORE_FILENAME", SecuritySetting.KEYSTORE_LOCATION,
            "KAFKA_SSL_TRUSTSTORE_FILENAME", SecuritySetting.TRUSTSTORE_LOCATION,
            "KAFKA_SSL_KEYSTORE_CREDENTIALS", SecuritySetting.KEYSTORE_PASSWORD,
            "KAFKA_SSL_KEY_CREDENTIALS", SecuritySetting.KEY_PASSWORD,
            "KAFKA_SSL_TRUSTSTORE_CREDENTIALS", SecuritySetting.TRUSTSTORE_PASSWORD);
    private static final Set<String> OF_SASL = Set.of(
            "KAFKA_CLIENT_USERS", "KAFKA_CLIENT_PASSWORDS", "KAFKA_INTER_BROKER_USER", "KAFKA_INTER_BROKER_PASSWORD");

    /** Bitnami's default user name, used when only a password is given. */
    private static final String DEFAULT_USER = "user";

    static boolean isOfTls(String variable) {
        return OF_TLS.containsKey(variable);
    }

    static boolean isOfSasl(String variable) {
        return OF_SASL.contains(variable);
    }

    List<GivenSetting> forTls() {
        var settings = new ArrayList<GivenSetting>();
        new TreeMap<>(OF_TLS).forEach((variable, setting) -> {
            String file = environment.getOrDefault(variable, "");
            if (!file.isBlank()) {
                Path path = SECRETS.resolve(file);
                String value = setting.setting().isSecret() ? password(variable, path) : path.toString();
                settings.add(new GivenSetting(setting.key(), value, "the variable " + variable));
            }
        });
        return settings;
    }

    /** On Bitnami's image, clients can also log in as the inter-broker user. If names clash, the client's wins. */
    List<GivenSetting> forSasl() {
        var users = new ArrayList<>(users("KAFKA_INTER_BROKER_USER", "KAFKA_INTER_BROKER_PASSWORD"));
        users.addAll(users("KAFKA_CLIENT_USERS", "KAFKA_CLIENT_PASSWORDS"));
        return users.isEmpty()
                ? List.of()
                : List.of(new GivenSetting(
                        SecuritySetting.USERS.key(), String.join(",", users), "the variable KAFKA_CLIENT_USERS"));
    }

    /** The file's name is left out of the message, since people put the password itself there. */
    private static String password(String variable, Path file) {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "").replaceFirst("[\\r\\n]+\\z", "");
        } catch (IOException e) {
            throw new SettingException(variable + " names no readable file: give the name of one in " + SECRETS
                    + " that holds the password in UTF-8.");
        }
    }

    private List<String> users(String namesVariable, String passwordsVariable) {
        List<String> passwords = items(passwordsVariable);
        List<String> named = items(namesVariable);
        List<String> names = named.isEmpty() && passwords.size() == 1 ? List.of(DEFAULT_USER) : named;
        if (names.size() != passwords.size()) {
            throw new SettingException(namesVariable + " has " + names.size() + " entries and " + passwordsVariable
                    + " has " + passwords.size() + ": give each user one password.");
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + ":" + passwords.get(i))
                .toList();
    }

    private List<String> items(String variable) {
        return Pattern.compile("[,; ]")
                .splitAsStream(environment.getOrDefault(variable, ""))
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
