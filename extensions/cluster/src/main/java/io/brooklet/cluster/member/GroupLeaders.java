package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The leader of every Raft group, from what the nodes say of themselves. So a node knows the leaders of the groups that it
 * is not in, too. It is thread-safe.
 */
public final class GroupLeaders {
    private final int self;
    private final int baseEpoch;
    private volatile Map<Integer, Leadership.Leader> byGroup = Map.of();

    public GroupLeaders(int self, int baseEpoch) {
        this.self = self;
        this.baseEpoch = baseEpoch;
    }

    /** A group that is not known yet has no leader and no replicas. */
    public Leadership.Leader of(int group) {
        Leadership.Leader leader = byGroup.get(group);
        return leader != null ? leader : new Leadership.Leader(Leadership.NOBODY, baseEpoch, List.of(), List.of());
    }

    public int highestEpoch() {
        return byGroup.values().stream()
                .mapToInt(Leadership.Leader::epoch)
                .max()
                .orElse(baseEpoch);
    }

    /**
     * One thread at a time may call it.
     *
     * @param statuses of this node and those that it can reach, by id
     * @param metadataOffset how much of the metadata this node has published
     */
    public void update(List<RaftGroupDefinition> groups, Map<Integer, NodeStatus> statuses, long metadataOffset) {
        var updated = new HashMap<Integer, Leadership.Leader>();
        groups.forEach(group -> updated.put(group.number(), leaderOf(group, statuses, metadataOffset)));
        byGroup = updated;
    }

    /**
     * A partition's leader must be serving, since Metadata responses list no other broker. A term does not count until
     * this node has the metadata that its leader began it with: a partition may have left the group in an earlier one.
     */
    private Leadership.Leader leaderOf(
            RaftGroupDefinition group, Map<Integer, NodeStatus> statuses, long metadataOffset) {
        Leadership.Leader newest = null;
        for (int id : group.replicas()) {
            NodeStatus status = statuses.get(id);
            NodeStatus.Lead lead = status == null ? null : status.leadOf(group.number());
            if (lead != null
                    && (id == self
                            || group.isMetadata()
                            || (isServing(status) && lead.metadataOffset() <= metadataOffset))
                    && (newest == null || lead.epoch() > newest.epoch())) {
                newest = new Leadership.Leader(id, lead.epoch(), group.replicas(), lead.inSync());
            }
        }
        if (newest != null) {
            return newest;
        }
        Leadership.Leader last = of(group.number());
        return new Leadership.Leader(
                Leadership.NOBODY,
                last.epoch(),
                group.replicas(),
                last.inSync().stream().filter(id -> isServing(statuses.get(id))).toList());
    }

    private static boolean isServing(@Nullable NodeStatus status) {
        return status != null && status.broker().isPresent();
    }
}
