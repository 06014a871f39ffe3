package io.brooklet.broker.settings;

import io.brooklet.broker.settings.SettingValue.Resolved;
import io.brooklet.wire.Printable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules for {@code cordoned.log.dirs}, which keeps new partitions off a node of a cluster. Unlike in Kafka, it takes a whole
 * node or nothing, and only at run time. Any node sets and describes it for any other, which may be down.
 */
public final class Cordon {
    public static final String KEY = "cordoned.log.dirs";
    public static final String WHOLE_NODE = "*";
    static final String PURPOSE =
            "In a cluster, * keeps new partitions off this node. It has effect only when set at run time, for one node.";
    static final String STATIC_WARNING =
            KEY + " has no effect at startup: set it on the running node, or use brooklet cluster drain.";

    private Cordon() {}

    /** Null if the value may be set. */
    public static @Nullable String refusalOf(String broker, String value, BrokerSettings settings) {
        if (!settings.isCluster()) {
            return KEY + " cannot change on a single broker, which has nowhere else to put a partition.";
        }
        if (broker.isEmpty()) {
            return KEY + " cannot be set for every broker at once: name one broker's id.";
        }
        return value.isEmpty() || value.equals(WHOLE_NODE)
                ? null
                : KEY + " cannot be " + Printable.of(value) + ": only a whole node can be cordoned, with *.";
    }

    /** A node's value, as any node knows it. */
    public static Resolved describe(String broker, BrokerSettings settings) {
        boolean isCordoned = settings.isCordoned(broker);
        var value = new SettingValue(
                KEY,
                isCordoned ? WHOLE_NODE : "",
                isCordoned ? SettingValue.Source.DYNAMIC_BROKER : SettingValue.Source.DEFAULT);
        return new Resolved(BrokerSettings.namedOrUndefined(KEY), value.value(), value.source(), List.of(value));
    }
}
