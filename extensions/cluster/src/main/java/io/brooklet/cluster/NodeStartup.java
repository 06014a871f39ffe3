package io.brooklet.cluster;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.placement.NodeRegistry;
import io.brooklet.cluster.raft.RaftServices;
import io.brooklet.cluster.route.LeaderRouter;
import io.brooklet.cluster.route.ReplicatedMetadata;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of a node's start that wait for the other nodes: catching up with the metadata, and registering in it. */
record NodeStartup(RaftServices services, ReplicatedMetadata shared) {
    private static final Logger LOG = LoggerFactory.getLogger(NodeStartup.class);
    private static final int RETRY_MS = 20;

    /** Waits for the metadata to catch up, so that clients never see stale topics or ACLs. */
    void awaitMetadata() throws IOException {
        Peers peers = services.peers();
        var waiting = new WaitLogger(LOG);
        while (services.leaders().of(RaftGroupDefinition.METADATA).nodeId() == Leadership.NOBODY || !shared.catchUp()) {
            List<Peer> foreign = peers.all().stream()
                    .filter(peer -> peer.foreignClusterId() != null)
                    .toList();
            if (foreign.size() >= peers.voters().majority()) {
                throw new IOException(
                        "This node has the data of the cluster " + services.clusterId() + ", and " + foreign.get(0)
                                + " that of the cluster " + foreign.get(0).foreignClusterId()
                                + ": give this one its own data directory back, or an empty one.");
            }
            List<String> problems = services.peerStatus().problems();
            waiting.report(
                    problems.isEmpty()
                            ? "Waiting for the list of topics."
                            : "Waiting for a majority of the voters. There is no response from "
                                    + String.join(" or ", problems) + ".");
            peers.pause(RETRY_MS);
        }
    }

    /** Refuses to be a second node with one id, since both would vote. {@code hasDataGroups} tells an old directory from a new one. */
    void register(NodeRegistry registry, Uuid directoryId, @Nullable String rack, boolean hasDataGroups)
            throws IOException {
        int self = services.membership().nodeId();
        ClusterLayout.Registration before = layout().nodes().get(self);
        if (before != null && !before.directoryId().equals(directoryId)) {
            var address = new Endpoint(before.host(), before.port());
            if (services.peers().hasTwinAt(address)) {
                throw new IOException("Node " + self + " is running already, at " + address
                        + ": give this one another node.id, and an empty data directory.");
            }
            if (hasDataGroups) {
                throw new IOException(
                        "Node " + self
                                + " has run with another data directory since it used this one: give it that one, or an empty one.");
            }
        }
        Endpoint own = services.peers().advertised();
        var wanted =
                new ClusterLayout.Registration(directoryId, 0, own.host(), own.port(), requireNonNullElse(rack, ""));
        Result<Integer> result;
        do {
            awaitMetadata();
            result = LeaderRouter.await(
                    shared.submit(
                            error -> Result.<Integer>failed(Controller.unavailable(error)),
                            (machine, step) -> registry.register(machine, step, self, wanted)),
                    Long.MAX_VALUE);
        } while (result.errorCode() == ErrorCode.REQUEST_TIMED_OUT);
        if (result instanceof Result.Failed<Integer> refused) {
            throw new IOException(refused.failure().message());
        }
    }

    /** The first topics are placed by rack, so a new cluster briefly waits until every voter has given its own. */
    void awaitRacks() throws IOException {
        Peers peers = services.peers();
        for (int waitedMs = 0;
                waitedMs < peers.requestTimeoutMs()
                        && layout().groups().isEmpty()
                        && !layout().nodes().keySet().containsAll(peers.voters().ids());
                waitedMs += RETRY_MS) {
            peers.pause(RETRY_MS);
        }
    }

    private ClusterLayout layout() {
        return services.replicas().metadata().layout();
    }
}
