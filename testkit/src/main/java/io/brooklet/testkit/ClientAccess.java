package io.brooklet.testkit;

import io.brooklet.server.node.Plan;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.settings.ListenerSettings;
import io.brooklet.server.settings.SecurityProtocol;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a client needs, besides an address, to get in through the first listener of a plan. */
record ClientAccess(Credentials credentials, Plan plan) {
    /** A new map. With a null user, it logs in as the first. */
    Map<String, Object> clientProperties(String bootstrapServers, @Nullable String user) {
        Listener listener = plan.listeners().get(0);
        List<String> mechanisms = new ListenerSettings(plan.settings(), listener.name(), "").mechanisms();
        Map<String, Object> properties = credentials.forClient(user, mechanisms);
        properties.put("bootstrap.servers", bootstrapServers);
        if (listener.protocol() != SecurityProtocol.PLAINTEXT) {
            properties.put("security.protocol", listener.protocol().name());
        }
        return properties;
    }
}
