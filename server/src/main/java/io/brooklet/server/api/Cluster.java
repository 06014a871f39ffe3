package io.brooklet.server.api;

import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.Quorum;
import io.brooklet.server.settings.Endpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as clients are told of it.
 *
 * @param quorum null for a broker that is alone
 */
public record Cluster(
        String id, Leadership leadership, @Nullable Quorum quorum) {

    /** A node, and where a client of one listener reaches it. */
    public record Reachable(
            int id, String host, int port, @Nullable String rack) {}

    /** The nodes that have the listener on which the request came in. */
    public List<Reachable> nodesFor(Request request) {
        var nodes = new ArrayList<Reachable>();
        for (Leadership.Node node : leadership.nodes()) {
            Endpoint endpoint = node.endpoints().get(request.caller().listener());
            if (endpoint != null) {
                nodes.add(new Reachable(node.id(), endpoint.host(), endpoint.port(), node.rack()));
            }
        }
        return nodes;
    }
}
