package io.brooklet.broker.settings;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The dynamic settings of each group id, kept up to date from the metadata log. Any thread may read them. */
public final class GroupConfigs {
    private final Supplier<BrokerSettings> broker;
    private final Map<String, Map<String, String>> byGroup = new ConcurrentHashMap<>();

    public GroupConfigs(Supplier<BrokerSettings> broker) {
        this.broker = broker;
    }

    public GroupConfig of(String groupId) {
        return new GroupConfig(byGroup.getOrDefault(groupId, Map.of()), broker.get());
    }

    /** The ids for which anything is set, in order. */
    public List<String> groupIds() {
        return byGroup.keySet().stream().sorted().toList();
    }

    public void put(String groupId, Map<String, String> settings) {
        byGroup.compute(groupId, (id, old) -> settings.isEmpty() ? null : Map.copyOf(settings));
    }
}
