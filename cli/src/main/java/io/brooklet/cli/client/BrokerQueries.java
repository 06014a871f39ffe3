package io.brooklet.cli.client;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.NodeApiVersions;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeFeaturesOptions;
import org.apache.kafka.clients.admin.internals.InternalDescribeFeaturesResult;
import org.apache.kafka.common.Node;

/** Asks the brokers about themselves. */
public final class BrokerQueries {
    private final Admin admin;

    public BrokerQueries(ClusterConnection connection) {
        admin = connection.admin();
    }

    /** kafka-clients has no public way to these, and the launcher fixes its version. */
    public Map<Node, NodeApiVersions> apiVersions() {
        var versions = new LinkedHashMap<Node, NodeApiVersions>();
        for (Node node : KafkaFutures.await(admin.describeCluster().nodes())) {
            var features = (InternalDescribeFeaturesResult)
                    admin.describeFeatures(new DescribeFeaturesOptions().nodeId(node.id()));
            versions.put(node, KafkaFutures.await(features.nodeApiVersions()));
        }
        return versions;
    }
}
