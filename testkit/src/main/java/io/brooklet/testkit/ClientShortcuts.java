package io.brooklet.testkit;

import java.util.List;
import java.util.Map;

/** The settings of Kafka's Java clients that shorten the waits that no broker can. */
final class ClientShortcuts {
    /** Settings that a share consumer never has. */
    private static final List<String> NOT_OF_SHARE_CONSUMERS =
            List.of("auto.offset.reset", "enable.auto.commit", "isolation.level", "application.id");

    private ClientShortcuts() {}

    /** Adds those that are not set, and that nothing which is set depends on. */
    static void addTo(Map<String, Object> properties) {
        if (!properties.containsKey("retries")) {
            // A transactional producer sleeps this long at its start, and every client after a retriable error.
            properties.putIfAbsent("retry.backoff.ms", 10);
        }
        // A consumer sees a new topic that matches its pattern, or a new partition, only at a refresh.
        properties.putIfAbsent("metadata.max.age.ms", 500);
        if (!properties.containsKey("fetch.min.bytes")) {
            // After a seek or a resume, a consumer waits for the Fetch that is under way.
            properties.putIfAbsent("fetch.max.wait.ms", 50);
        }
        if (isClassic(properties)) {
            // A member learns of a rebalance at its next heartbeat. In the newer protocols, the client refuses this
            // setting.
            properties.putIfAbsent("heartbeat.interval.ms", 100);
        }
    }

    private static boolean isClassic(Map<String, Object> properties) {
        Object protocol = properties.get("group.protocol");
        return protocol == null
                ? NOT_OF_SHARE_CONSUMERS.stream().anyMatch(properties::containsKey)
                : protocol.toString().equalsIgnoreCase("classic");
    }
}
