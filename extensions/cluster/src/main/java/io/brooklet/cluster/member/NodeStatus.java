package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.RaftPosition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node's response to the periodic status request.
 *
 * @param broker its advertised listeners, once it serves clients
 * @param groups its state in each Raft group that it has files of, by group number
 */
public record NodeStatus(Optional<Leadership.Node> broker, boolean isLeaving, Map<Integer, Group> groups) {
    private static final Codec<Map<String, Endpoint>> ENDPOINTS =
            Codec.map(Codec.TEXT, Codec.ofRecord(Endpoint.class, Codec.TEXT, Codec.INT));
    private static final Codec<Leadership.Node> NODE = new Codec<>(
            in -> new Leadership.Node(in.int32(), Codec.TEXT.optional().read(in).orElse(null), ENDPOINTS.read(in)),
            (out, node) -> {
                out.int32(node.id());
                Codec.TEXT.optional().write(out, Optional.ofNullable(node.rack()));
                ENDPOINTS.write(out, node.endpoints());
            });
    private static final Codec<Lead> LEAD = Codec.ofRecord(Lead.class, Codec.INT, Codec.LONG, Codec.INT.list());
    private static final Codec<Group> GROUP =
            Codec.ofRecord(Group.class, Codec.LONG, RaftPosition.CODEC.optional(), LEAD.optional());

    static final Codec<NodeStatus> CODEC =
            Codec.ofRecord(NodeStatus.class, NODE.optional(), Codec.FLAG, Codec.map(Codec.INT, GROUP));

    /** A node's state in one Raft group. It has a position while its Raft server runs. */
    public record Group(long appliedIndex, Optional<RaftPosition> position, Optional<Lead> lead) {
        public static final Group NOT_RUNNING = new Group(-1, Optional.empty(), Optional.empty());
    }

    /** A node's term as a group's leader: its epoch, the metadata offset at its start, and the ISR. */
    public record Lead(int epoch, long metadataOffset, List<Integer> inSync) {}

    public Group in(int group) {
        return groups.getOrDefault(group, Group.NOT_RUNNING);
    }

    @Nullable
    Lead leadOf(int group) {
        return in(group).lead.orElse(null);
    }
}
