package io.brooklet.broker.settings;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of {@code listener.name.<listener>.<mechanism>.<setting>}, whether or not such a listener or setting exists.
 *
 * @param listener as it was written, or empty for a setting of the whole broker
 * @param mechanism in upper case, or empty
 */
record ScopedName(String listener, String mechanism, String setting) {
    private static final String MECHANISM = "(?:(plain|scram.sha.256|scram.sha.512|oauthbearer|gssapi)\\.)?";
    private static final Pattern ANY = Pattern.compile("listener\\.name\\.([^.]+)\\." + MECHANISM + "(.+)");

    /** A variable turns the underscore of a name such as SASL_SSL into a dot, so the listener is found from the end. */
    static ScopedName of(String name) {
        Matcher parts = ANY.matcher(name);
        if (!parts.matches()) {
            return new ScopedName("", "", name);
        }
        for (int dot = parts.end(1); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            String setting = name.substring(dot + 1);
            if (BrokerSettings.KNOWN.containsKey(setting) || UnusedSettings.named(setting) != null) {
                return dot <= parts.start(3)
                        ? new ScopedName(parts.group(1), mechanismIn(parts), setting)
                        : new ScopedName(name.substring(parts.start(1), dot), "", setting);
            }
        }
        return new ScopedName(parts.group(1), mechanismIn(parts), parts.group(3));
    }

    ScopedName as(String otherSetting) {
        return new ScopedName(listener, mechanism, otherSetting);
    }

    private static String mechanismIn(Matcher parts) {
        return parts.group(2) == null ? "" : parts.group(2).replace('.', '-').toUpperCase(Locale.ROOT);
    }
}
