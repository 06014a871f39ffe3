package io.brooklet.server.node;

import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Listener;
import java.util.List;
import java.util.Map;

/**
 * What to start.
 *
 * @param topics those that must exist before the first client is served
 * @param embedded whether it runs inside a test's JVM, and so has controls whatever its settings say
 */
public record Plan(BrokerSettings settings, List<Listener> listeners, List<WantedTopic> topics, boolean embedded) {
    /** Stands for {@code num.partitions}. */
    public static final int DEFAULT_PARTITIONS = -1;

    /** A topic to create unless it exists. */
    public record WantedTopic(String name, int partitionCount, Map<String, String> settings) {}

    public boolean hasControls() {
        return embedded || settings.flag(BrokerSetting.TEST_CONTROLS);
    }
}
