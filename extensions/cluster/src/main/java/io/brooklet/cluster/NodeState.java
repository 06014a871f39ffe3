package io.brooklet.cluster;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.placement.Reassigner;
import io.brooklet.cluster.raft.RaftGroups;
import io.brooklet.cluster.raft.RaftServices;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.time.SchedulerThread;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes each change of the metadata, of this node's leadership or of another node's status to the parts that depend on
 * it, and gives the other nodes this one's status. It is thread-safe.
 */
final class NodeState implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NodeState.class);

    private final RaftServices services;
    private final RaftGroups groups;
    private final Leadership.Node self;
    private final SchedulerThread thread = new SchedulerThread("brooklet-node-state");
    private final AtomicBoolean isDue = new AtomicBoolean();

    private volatile @Nullable Serving serving;
    private ClusterLayout layout = ClusterLayout.NONE;

    private record Serving(LeadershipFollower follower, Reassigner reassigner) {}

    NodeState(RaftServices services, RaftGroups groups, Leadership.Node self) {
        this.services = services;
        this.groups = groups;
        this.self = self;
    }

    void start() {
        services.replicas().metadata().afterChange(() -> {
            if (isDue.compareAndSet(false, true)) {
                thread.execute(this::afterMetadataChange);
            }
        });
        services.peerStatus().start(() -> status(/* withPositions= */ true), this::updateLeaders);
    }

    /** From now on this node is a broker to the others, and its coordinators follow its leadership. */
    void serve(LeadershipFollower follower, Reassigner reassigner) {
        serving = new Serving(follower, reassigner);
        // A log that is repaired, or a leader that another node's status deposes, is not announced.
        thread.repeat(0, services.peerStatus().intervalMs(), follower::updateShards);
        reassigner.wake();
        services.peerStatus().announceChange();
    }

    /** See {@link RaftServices}. */
    void afterLeaderChange(int group) {
        updateLeaders();
        services.peerStatus().announceChange();
        Serving current = serving;
        if (current != null) {
            current.follower.updateShards();
            current.follower.wakeFetches(group);
            current.reassigner.wake();
        }
    }

    @Override
    public void close() {
        thread.close();
    }

    private void afterMetadataChange() {
        isDue.set(false);
        // Until it has registered, a node may replay its own earlier removal.
        boolean hasRegistered = groups.hasStartedDataGroups();
        ClusterLayout published = services.replicas().metadata().layout();
        if (hasRegistered
                && groups.ownRegistrationIn(published) == null
                && !services.peers().isClosed()) {
            leave(published);
        }
        if (!published.equals(layout)) {
            followLayout(published);
        }
        updateLeaders();
        Serving current = serving;
        if (current != null) {
            current.follower.updateShards();
            current.follower.wakeFetchesOfSealed();
            current.reassigner.wake();
        }
    }

    /** It must not go on voting under an id that is free, or that another process has taken. */
    private void leave(ClusterLayout published) {
        LOG.warn(
                "This node has been {}, and has left the cluster: stop it.",
                published.nodes().containsKey(self.id()) ? "replaced by another with its id" : "unregistered");
        services.peers().close();
    }

    private void followLayout(ClusterLayout published) {
        layout = published;
        var addresses = new HashMap<Integer, Endpoint>();
        published.nodes().forEach((id, node) -> addresses.put(id, new Endpoint(node.host(), node.port())));
        services.peers().setRegistered(addresses);
        services.peerStatus().followPeers();
        groups.followLayout();
    }

    private synchronized void updateLeaders() {
        Map<Integer, NodeStatus> statuses = services.peerStatus().reachable();
        statuses.put(self.id(), status(/* withPositions= */ false));
        services.leaders()
                .update(
                        services.definitions(),
                        statuses,
                        services.replicas().metadata().publishedOffset());
    }

    private NodeStatus status(boolean withPositions) {
        return new NodeStatus(
                serving != null && !self.endpoints().isEmpty() ? Optional.of(self) : Optional.empty(),
                groups.isLeaving(),
                groups.status(withPositions));
    }
}
