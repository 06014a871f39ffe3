package io.brooklet.testkit;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecurityProtocol;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.broker.settings.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the client properties for a broker's first listener: security protocol, trust store and login. */
record ClientAccess(Credentials credentials, BrokerSpec spec) {
    /** A new map. With a null user, it logs in as the first. */
    Map<String, Object> clientProperties(String bootstrapServers, @Nullable String user) {
        Listener listener = spec.listeners().get(0);
        List<String> mechanisms = new ListenerSettings(spec.settings(), listener.name(), "").mechanisms();
        Map<String, Object> properties =
                (listener.protocol().hasSasl() ? withAllUsers() : credentials).forClient(user, mechanisms);
        properties.put("bootstrap.servers", bootstrapServers);
        if (listener.protocol() != SecurityProtocol.PLAINTEXT) {
            properties.put("security.protocol", listener.protocol().name());
        }
        return properties;
    }

    /** The same for the first user, under the given settings, and with {@link ClientShortcuts} unless the broker is strict. */
    Map<String, Object> withShortcuts(String bootstrapServers, Map<String, ?> own) {
        Map<String, Object> properties = clientProperties(bootstrapServers, null);
        properties.putAll(own);
        if (!spec.settings().isStrict()) {
            ClientShortcuts.addTo(properties);
        }
        return properties;
    }

    /** The builder's users come first, and then those of the settings and the seed. */
    private Credentials withAllUsers() {
        var passwords = new LinkedHashMap<>(credentials.passwords());
        for (String user :
                ValueType.items(requireNonNullElse(spec.settings().given(SecuritySetting.USERS.key()), ""))) {
            int colon = user.indexOf(':');
            passwords.putIfAbsent(user.substring(0, colon), user.substring(colon + 1));
        }
        return new Credentials(credentials.identity(), passwords);
    }
}
