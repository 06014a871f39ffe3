package io.brooklet.cli.client;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.NodeApiVersions;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeFeaturesOptions;
import org.apache.kafka.clients.admin.internals.InternalDescribeFeaturesResult;
import org.apache.kafka.common.Node;

/** Asks the brokers about themselves. */
public final class Brokers {
    private final Admin admin;

    public Brokers(Connection connection) {
        admin = connection.admin();
    }

    /** kafka-clients has no public way to these, and the launcher fixes its version. */
    public Map<Node, NodeApiVersions> apiVersions() {
        var versions = new LinkedHashMap<Node, NodeApiVersions>();
        for (Node node : Replies.await(admin.describeCluster().nodes())) {
            var features = (InternalDescribeFeaturesResult)
                    admin.describeFeatures(new DescribeFeaturesOptions().nodeId(node.id()));
            versions.put(node, Replies.await(features.nodeApiVersions()));
        }
        return versions;
    }
}
