package io.brooklet.testkit;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecurityProtocol;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the client properties for a broker's first listener: security protocol, trust store and login. */
record ClientAccess(Credentials credentials, BrokerSpec spec) {
    /** A new map. With a null user, it logs in as the first. */
    Map<String, Object> clientProperties(String bootstrapServers, @Nullable String user) {
        Listener listener = spec.listeners().get(0);
        List<String> mechanisms = new ListenerSettings(spec.settings(), listener.name(), "").mechanisms();
        Map<String, Object> properties = credentials.forClient(user, mechanisms);
        properties.put("bootstrap.servers", bootstrapServers);
        if (listener.protocol() != SecurityProtocol.PLAINTEXT) {
            properties.put("security.protocol", listener.protocol().name());
        }
        return properties;
    }
}
