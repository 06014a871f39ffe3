package io.brooklet.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.ReplicationMode;
import io.brooklet.broker.node.ShutdownSequence;
import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.replication.Replica;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.RaftGroupLayout;
import io.brooklet.cluster.member.StoredMembership;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.peer.MembershipState;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.cluster.raft.RaftServices;
import io.brooklet.cluster.raft.ReplicatedGroup;
import io.brooklet.cluster.replica.DiskReserve;
import io.brooklet.cluster.replica.LogSnapshotSender;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.cluster.route.LeaderRouter;
import io.brooklet.cluster.route.ReplicatedMetadata;
import io.brooklet.cluster.route.RoutedAppends;
import io.brooklet.cluster.route.RoutedShareCoordinator;
import io.brooklet.cluster.route.RoutedTransactions;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.storage.DataFolders;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.SchedulerThread;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The replication mode of a cluster's node: wires up its Raft groups, replicas and request routing for one run. */
final class ClusterMode implements ReplicationMode {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterMode.class);
    private static final int RETRY_MS = 20;

    private final BrokerSettings settings;
    private final BrokerEnvironment environment;
    private final DataFolders folders;
    private final Node self;
    private final StoredMembership membership;
    private final Peers peers;
    private final RaftGroupLayout layout;
    private final PeerStatusTracker peerStatus;
    private final DiskReserve reserve;
    private final ShutdownSequence shutdown = new ShutdownSequence();
    private final List<ReplicatedGroup> groups = new CopyOnWriteArrayList<>();
    private volatile @Nullable Parts parts;
    private volatile boolean isServing;
    private volatile boolean isLeaving;

    private record Parts(MetadataReplica metadata, LeaderRouter router, RoutedAppends appends, RaftQuorum quorum) {}

    ClusterMode(
            BrokerSettings settings,
            BrokerEnvironment environment,
            DataFolders folders,
            Node self,
            StoredMembership membership,
            Peers peers) {
        this.settings = settings;
        this.environment = environment;
        this.folders = folders;
        this.self = self;
        this.membership = membership;
        this.peers = peers;
        layout = new RaftGroupLayout(membership.voters());
        peerStatus = new PeerStatusTracker(peers);
        reserve = new DiskReserve(environment.disk(), folders.paths());
    }

    @Override
    public MetadataShard openMetadata(Metadata found) throws IOException {
        Clock clock = environment.clock();
        var metadata = new MetadataReplica(found, log -> new Partition(METADATA, log, this, this, clock), clock);
        var replicas = new Replicas(
                layout,
                metadata,
                found.partitions(),
                found.publisher().partitions(),
                found.store(),
                environment.disk());
        var background = new SchedulerThread("brooklet-checkpointer");
        var services = new RaftServices(
                settings,
                folders.clusterId(),
                membership,
                StoredMembership.folderIn(environment.disk(), folders),
                peers,
                peerStatus,
                replicas,
                background);
        shutdown.add((AutoCloseable) this::closeGroups);
        for (int number = 0; number < layout.groupCount(); number++) {
            groups.add(new ReplicatedGroup(services, number));
        }
        shutdown.add(background);
        LeaderRouter router = shutdown.add(new LeaderRouter(peers, this, metadata, environment.random()));
        ReplicatedMetadata shared =
                shutdown.add(new ReplicatedMetadata(router, metadata, found.newMachine(), environment));
        parts = new Parts(
                metadata,
                router,
                new RoutedAppends(
                        router,
                        replicas.partitions(),
                        partition -> groupOf(partition).announceCommit()),
                new RaftQuorum(groups, layout, peerStatus, router, peers));
        shutdown.add(peerStatus).start(this::status, () -> groups.forEach(ReplicatedGroup::refreshSoon));

        // Metadata first, since a log that cannot be repaired may belong to a deleted topic.
        groups.get(RaftGroupLayout.METADATA_GROUP).repairLogs(groups);
        metadata.publishAll();
        new LogSnapshotSender(
                        replicas,
                        number -> groups.get(number).status().appliedIndex(),
                        id -> ReplicatedGroup.syncedEndOffset(groups, id),
                        clock)
                .serve(peers);
        ReplicatedGroup.serve(groups, peers);
        groups.get(RaftGroupLayout.METADATA_GROUP).start();
        for (ReplicatedGroup group : groups.subList(1, groups.size())) {
            group.repairLogs(groups);
            group.start();
        }
        var reserveThread = shutdown.add(new SchedulerThread("brooklet-disk-space-monitor"));
        reserveThread.repeat(0, peers.timeoutMs(), reserve::measure);
        peers.setMembershipState(this::membershipState);
        background.repeat(peers.timeoutMs(), peers.timeoutMs(), this::storeEpoch);
        awaitMetadata(shared);
        return shared;
    }

    @Override
    public long metadataEndOffset() {
        return parts().metadata.publishedOffset();
    }

    @Override
    public TransactionParticipants participants(MarkerWriter markers, Controller controller) {
        return new RoutedTransactions(parts().router, markers, controller);
    }

    @Override
    public CompletableFuture<Result<AppendInfo>> appendAtLeader(Partition replica, RecordBatch batch) {
        return parts().appends.append(replica, batch);
    }

    @Override
    public CompletableFuture<ErrorCode> appendIfNextAtLeader(Partition replica, RecordBatch batch) {
        return parts().appends.appendIfNext(replica, batch);
    }

    @Override
    public CompletableFuture<Long> leaderEndOffset(Partition replica) {
        return parts().appends.endOffset(replica);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A shard that cannot be loaded says so, and refuses its requests.
    public CoordinatorClients serve(Coordinators coordinators) {
        LeaderRouter router = parts().router;
        parts().metadata.afterDeletion(coordinators::dropDeletedTopics);
        for (ReplicatedGroup group : groups) {
            Predicate<TopicPartition> isInGroup =
                    partition -> groupOf(partition).equals(group);
            group.watch(leads -> {
                if (leads) {
                    coordinators.load(isInGroup);
                } else {
                    coordinators.unload(isInGroup);
                    // The fetches that are waiting here must fail, so that their clients look for the new leader.
                    coordinators.partitions().all().stream()
                            .flatMap(topic -> topic.open().stream())
                            .filter(partition -> isInGroup.test(partition.id()))
                            .forEach(partition -> partition.highWatermark().wake());
                }
            });
        }
        var routes = new CoordinatorClients(
                RoutedTransactions.coordinatorClient(router, coordinators.transactions()),
                new RoutedShareCoordinator(
                        router,
                        coordinators.shareCoordinator(),
                        coordinators.partitions(),
                        partition -> groupOf(partition).announceCommit()));
        isServing = true;
        return routes;
    }

    @Override
    public Quorum quorum() {
        return parts().quorum;
    }

    @Override
    public CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command) {
        if (reserve.isReached()
                && command instanceof LogCommand.Append append
                && !append.batch().isControl()
                && !replica.id().equals(METADATA)
                && !Topic.isInternal(replica.id().topic())) {
            return completedFuture(ErrorCode.KAFKA_STORAGE_ERROR);
        }
        return groupOf(replica.id())
                .commit(new TopicIdPartition(replica.topicId(), replica.id().partition()), command);
    }

    @Override
    public int localNodeId() {
        return membership.nodeId();
    }

    /** Falls back to this node: any node accepts metadata changes, so clients always have a controller. */
    @Override
    public int controllerId() {
        int leaderId = leaderOf(METADATA).nodeId();
        return peerStatus.isServing(leaderId) ? leaderId : localNodeId();
    }

    @Override
    public List<Integer> nodeIds() {
        return membership.voters();
    }

    @Override
    public List<Node> nodes() {
        return Stream.concat(Stream.of(self), peerStatus.brokers())
                .sorted(Comparator.comparingInt(Node::id))
                .toList();
    }

    @Override
    public Leader leaderOf(TopicPartition partition) {
        return groupOf(partition).leader();
    }

    /** Controlled shutdown: transfers leadership to other nodes, so that no client waits for an election. */
    @Override
    public void retire() {
        isLeaving = true;
        groups.forEach(ReplicatedGroup::beginLeaving);
        parts().quorum.transferAllLeadership();
        groups.forEach(ReplicatedGroup::checkpoint);
        storeEpoch();
    }

    @Override
    public void close() {
        peers.close();
        shutdown.run();
    }

    /** In parallel, because Ratis takes up to a second for each. */
    private void closeGroups() {
        Futures.all(
                        groups,
                        group -> CompletableFuture.runAsync(
                                group::close, task -> SharedThreadPool.start("brooklet-raft-shutdown", task)))
                .join();
    }

    private Parts parts() {
        return requireNonNull(parts);
    }

    private ReplicatedGroup groupOf(TopicPartition partition) {
        return groups.get(layout.groupOf(partition));
    }

    private NodeStatus status() {
        return new NodeStatus(
                isServing && !self.endpoints().isEmpty() ? Optional.of(self) : Optional.empty(),
                isLeaving,
                groups.stream().map(ReplicatedGroup::status).toList());
    }

    private MembershipState membershipState() {
        List<RaftPosition> positions = groups.stream()
                .flatMap(group -> Stream.ofNullable(group.position()))
                .toList();
        return new MembershipState(
                MembershipState.Kind.MEMBERSHIP,
                folders.clusterId(),
                membership.baseEpoch(),
                positions.size() == groups.size() ? positions : List.of());
    }

    /** Waits for the metadata to catch up, so that clients never see stale topics or ACLs. */
    private void awaitMetadata(ReplicatedMetadata shared) throws IOException {
        var waiting = new WaitLogger(LOG);
        while (leaderOf(METADATA).nodeId() == NOBODY || !shared.catchUp()) {
            List<Peer> foreign = peers.all().stream()
                    .filter(peer -> peer.foreignClusterId() != null)
                    .toList();
            if (foreign.size() >= peers.voters().majority()) {
                throw new IOException(
                        "This node has the data of the cluster " + folders.clusterId() + ", and " + foreign.get(0)
                                + " that of the cluster " + foreign.get(0).foreignClusterId()
                                + ": give this one its own data directory back, or an empty one.");
            }
            List<String> problems = peerStatus.problems();
            waiting.report(
                    problems.isEmpty()
                            ? "Waiting for the list of topics."
                            : "Waiting for a majority of the nodes. There is no response from "
                                    + String.join(" or ", problems) + ".");
            peers.pause(RETRY_MS);
        }
    }

    /** Persists the highest leader epoch, so that this folder starts above it if it is ever run standalone. */
    private synchronized void storeEpoch() {
        int epoch =
                groups.stream().mapToInt(group -> group.leader().epoch()).max().orElse(0);
        try {
            if (epoch >= folders.leaderEpoch()) {
                folders.raiseLeaderEpochAbove(epoch);
            }
        } catch (IOException e) {
            LOG.debug("The leader epoch could not be stored, and will be tried again: {}", e.toString());
        }
    }
}
