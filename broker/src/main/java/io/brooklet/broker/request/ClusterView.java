package io.brooklet.broker.request;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.settings.Endpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as clients are told of it.
 *
 * @param quorum null for a broker that is alone
 */
public record ClusterView(
        String id, Leadership leadership, @Nullable Quorum quorum) {

    /** A node, and where a client of one listener reaches it. */
    public record BrokerEndpoint(
            int id, String host, int port, @Nullable String rack) {}

    /** The nodes that have the listener on which the request came in. */
    public List<BrokerEndpoint> nodesFor(Request request) {
        var nodes = new ArrayList<BrokerEndpoint>();
        for (Leadership.Node node : leadership.nodes()) {
            Endpoint endpoint = node.endpoints().get(request.caller().listener());
            if (endpoint != null) {
                nodes.add(new BrokerEndpoint(node.id(), endpoint.host(), endpoint.port(), node.rack()));
            }
        }
        return nodes;
    }
}
