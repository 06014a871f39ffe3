package io.brooklet.broker.request;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.settings.Endpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's id, brokers and leaders, as Metadata and similar responses report them.
 *
 * @param quorum null for a single broker
 */
public record ClusterView(
        String id, Leadership leadership, @Nullable Quorum quorum) {

    /** A node, and where a client of one listener reaches it. */
    public record BrokerEndpoint(
            int id, String host, int port, @Nullable String rack) {}

    /** The nodes that have the listener on which the request came in. */
    public List<BrokerEndpoint> nodesFor(Request request) {
        return endpointsOf(leadership.nodes(), request);
    }

    /** The same of the nodes that are fenced. */
    public List<BrokerEndpoint> fencedNodesFor(Request request) {
        var fenced = new ArrayList<>(endpointsOf(leadership.fencedNodes(), request));
        var unheard = new ArrayList<>(leadership.nodeIds());
        leadership.nodes().forEach(node -> unheard.remove((Integer) node.id()));
        leadership.fencedNodes().forEach(node -> unheard.remove((Integer) node.id()));
        // A cluster knows a node's listeners only while it serves.
        unheard.forEach(id -> fenced.add(new BrokerEndpoint(id, "", -1, null)));
        return fenced;
    }

    private static List<BrokerEndpoint> endpointsOf(List<Leadership.Node> all, Request request) {
        var nodes = new ArrayList<BrokerEndpoint>();
        for (Leadership.Node node : all) {
            Endpoint endpoint = node.endpoints().get(request.connection().listener());
            if (endpoint != null) {
                nodes.add(new BrokerEndpoint(node.id(), endpoint.host(), endpoint.port(), node.rack()));
            }
        }
        return nodes;
    }
}
