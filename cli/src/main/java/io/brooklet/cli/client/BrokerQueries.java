package io.brooklet.cli.client;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.NodeApiVersions;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeFeaturesOptions;
import org.apache.kafka.clients.admin.internals.InternalDescribeFeaturesResult;
import org.apache.kafka.common.Node;

/** Asks each broker which API versions it supports. */
public final class BrokerQueries {
    private final Admin admin;

    public BrokerQueries(ClusterConnection connection) {
        admin = connection.admin();
    }

    /** Uses an internal class of kafka-clients, which has no public API for this. The launcher pins its version. */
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
