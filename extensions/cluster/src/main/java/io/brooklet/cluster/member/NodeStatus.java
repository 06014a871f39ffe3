package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.cluster.peer.Codec;
import java.util.List;
import java.util.Optional;

/**
 * A node's response to the periodic status request.
 *
 * @param broker its advertised listeners, once it serves clients
 * @param groups its state in each Raft group, by group number
 */
public record NodeStatus(Optional<Leadership.Node> broker, boolean isLeaving, List<Group> groups) {
    private static final Codec<Endpoint> ENDPOINT =
            Codec.of(Codec.TEXT, Endpoint::host, Codec.INT, Endpoint::port, Endpoint::new);
    private static final Codec<Leadership.Node> NODE = Codec.of(
            Codec.INT,
            Leadership.Node::id,
            Codec.TEXT.optional(),
            node -> Optional.ofNullable(node.rack()),
            Codec.map(Codec.TEXT, ENDPOINT),
            Leadership.Node::endpoints,
            (id, rack, endpoints) -> new Leadership.Node(id, rack.orElse(null), endpoints));
    private static final Codec<Group> GROUP = Codec.of(
            Codec.LONG, Group::appliedIndex, Codec.INT, Group::epoch, Codec.INT.list(), Group::inSync, Group::new);

    static final Codec<NodeStatus> CODEC = Codec.of(
            NODE.optional(),
            NodeStatus::broker,
            Codec.FLAG,
            NodeStatus::isLeaving,
            GROUP.list(),
            NodeStatus::groups,
            NodeStatus::new);

    /** A node's state in one Raft group. {@code inSync} is the ISR, and is empty unless it leads in that epoch. */
    public record Group(long appliedIndex, int epoch, List<Integer> inSync) {}
}
