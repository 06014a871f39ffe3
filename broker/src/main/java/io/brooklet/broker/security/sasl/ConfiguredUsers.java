package io.brooklet.broker.security.sasl;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecuritySetting;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the users whose passwords are in the settings. */
public final class ConfiguredUsers {
    private static final String JAAS_PREFIX = "user_";
    private static final String VALUE =
            "(?:(?<quote>[\"'])(?<quoted>(?:\\\\.|(?!\\k<quote>)[^\\\\])*+)\\k<quote>|(?<bare>[^\\s\"';]++))";

    /** YAML folds a value's lines into one, and leaves the backslashes that continued them. */
    private static final String SPACE = "(?:\\\\?\\s)";

    private static final Pattern JAAS_START =
            Pattern.compile(SPACE + "*+([\\w.$]+)" + SPACE + "++(?i:required|requisite|sufficient|optional)");
    private static final Pattern JAAS_OPTION = Pattern.compile("\\G" + SPACE + "*+([^\\s=;\"]+)\\s*=\\s*" + VALUE);

    private ConfiguredUsers() {}

    /** The passwords in {@code brooklet.sasl.users}. The mechanism's JAAS entry is checked too. */
    static Map<String, String> listed(ListenerSettings settings) {
        jaasOptions(settings);
        var passwords = new HashMap<String, String>();
        for (String item : settings.list(SecuritySetting.USERS)) {
            int colon = item.indexOf(':');
            if (colon < 1 || colon == item.length() - 1) {
                throw settings.refusal(
                        SecuritySetting.USERS, "write each user as name:password, with commas between them");
            }
            passwords.put(item.substring(0, colon), item.substring(colon + 1));
        }
        return passwords;
    }

    /** The passwords in {@code brooklet.sasl.users} and in the JAAS entry. */
    static Map<String, String> listedOrInJaas(ListenerSettings settings) {
        Map<String, String> passwords = listed(settings);
        jaasOptions(settings).forEach((option, password) -> {
            if (option.startsWith(JAAS_PREFIX)) {
                passwords.put(option.substring(JAAS_PREFIX.length()), password);
            }
        });
        return passwords;
    }

    /** The options of the one login module, which must be one of Kafka's own, since no other could be run. */
    public static Map<String, String> jaasOptions(ListenerSettings settings) {
        String text = settings.text(SecuritySetting.JAAS_CONFIG);
        if (text == null) {
            return Map.of();
        }
        Matcher start = JAAS_START.matcher(text);
        String rest = start.lookingAt() ? text.substring(start.end()) : "";
        var options = new HashMap<String, String>();
        int end = 0;
        for (Matcher option = JAAS_OPTION.matcher(rest); option.find(); end = option.end()) {
            options.put(
                    option.group(1),
                    option.group("bare") != null
                            ? option.group("bare")
                            : option.group("quoted").replaceAll("\\\\(.)", "$1"));
        }
        if (!rest.substring(end).matches(SPACE + "*+;" + SPACE + "*+")) {
            throw settings.refusal(
                    SecuritySetting.JAAS_CONFIG,
                    "write it as the login module, required, options such as user_alice=\"password\", and a semicolon");
        }
        if (!start.group(1).startsWith("org.apache.kafka.common.security.")) {
            throw settings.refusal(
                    SecuritySetting.JAAS_CONFIG, "Brooklet cannot run a login module that is not one of Kafka's");
        }
        return options;
    }
}
