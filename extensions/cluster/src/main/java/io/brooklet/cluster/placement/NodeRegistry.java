package io.brooklet.cluster.placement;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The operations on the metadata that add a node to a cluster, and remove one. */
public record NodeRegistry(GroupPlacer placer, int baseEpoch) {
    /**
     * Stores a node's directory id, address and rack. The cluster's first registration also places the topics that are
     * there already.
     *
     * @param wanted its {@code firstNewGroup} is decided here
     */
    public Result<Integer> register(
            MetadataStateMachine machine, Step step, int nodeId, ClusterLayout.Registration wanted) {
        ClusterLayout layout =
                machine.layout().baseEpoch() == baseEpoch ? machine.layout() : placeExisting(machine, step);
        List<Integer> nodeIds = placer.nodeIds(layout);
        if (!nodeIds.contains(nodeId) && nodeIds.size() >= QuorumVoters.MAX_NODES) {
            return Result.failed(
                    ErrorCode.POLICY_VIOLATION, "A cluster can have at most " + QuorumVoters.MAX_NODES + " nodes.");
        }
        ClusterLayout.Registration before = layout.nodes().get(nodeId);
        int firstNewGroup = before != null && before.directoryId().equals(wanted.directoryId())
                ? before.firstNewGroup()
                : layout.nextGroup();
        machine.changeLayout(
                step,
                layout.withNode(
                        nodeId,
                        new ClusterLayout.Registration(
                                wanted.directoryId(), firstNewGroup, wanted.host(), wanted.port(), wanted.rack())));
        return Result.ok(nodeId);
    }

    /** Its dynamic settings go too, so that a later node with its id does not begin cordoned. */
    public Result<Integer> unregister(MetadataStateMachine machine, Step step, int nodeId) {
        if (placer.voters().contains(nodeId)) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST,
                    "Node " + nodeId
                            + " is in controller.quorum.voters, which is fixed: it can be drained or replaced, but not removed.");
        }
        if (machine.layout()
                        .retainingGroups(group -> machine.partitionCountOf(group) > 0)
                        .groupCountOf(nodeId)
                > 0) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST,
                    "Node " + nodeId + " still has replicas: move them with brooklet cluster drain " + nodeId + ".");
        }
        GroupPlacer.dropEmptyGroups(machine, step);
        machine.changeLayout(step, machine.layout().withNode(nodeId, null));
        machine.configureBroker(step, Integer.toString(nodeId), Map.of());
        return Result.ok(nodeId);
    }

    /**
     * Topics from data format 1, or from a single broker, are on every voter. Their Raft groups exist already: one for each
     * voter, over which a topic's partitions go round robin from the hash of its name. The layout must be appended after them.
     */
    private ClusterLayout placeExisting(MetadataStateMachine machine, Step step) {
        ClusterLayout layout = ClusterLayout.empty(baseEpoch);
        var ring = new ArrayList<>(placer.voters());
        for (int i = 0; !machine.topics().isEmpty() && i < ring.size(); i++) {
            layout = layout.withGroup(ring);
            Collections.rotate(ring, -1);
        }
        for (Topic topic : machine.topics()) {
            var placements = new ArrayList<Placement>();
            for (long index = 0; index < topic.partitionCount(); index++) {
                int group = 1 + Math.floorMod(topic.name().hashCode() + index, ring.size());
                placements.add(
                        Placement.in(group, requireNonNull(layout.groups().get(group))));
            }
            step.append(new MetadataRecord.TopicPut(topic.placed(
                            placements.stream().map(Placement::replicas).toList(), placements))
                    .encode());
        }
        return layout;
    }
}
