package io.brooklet.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.cluster.member.Layout;
import io.brooklet.cluster.member.Membership;
import io.brooklet.cluster.member.Roster;
import io.brooklet.cluster.member.Status;
import io.brooklet.cluster.member.Waiting;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.peer.Position;
import io.brooklet.cluster.peer.Standing;
import io.brooklet.cluster.raft.Context;
import io.brooklet.cluster.raft.ReplicatedGroup;
import io.brooklet.cluster.replica.Lender;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.cluster.replica.Reserve;
import io.brooklet.cluster.route.RoutedAppends;
import io.brooklet.cluster.route.RoutedDeliveries;
import io.brooklet.cluster.route.RoutedTransactions;
import io.brooklet.cluster.route.Router;
import io.brooklet.cluster.route.SharedMetadata;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.Participants;
import io.brooklet.server.node.Machines;
import io.brooklet.server.node.Node;
import io.brooklet.server.node.Role;
import io.brooklet.server.node.Surroundings;
import io.brooklet.server.node.Teardown;
import io.brooklet.server.partition.Appended;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.LogCommand;
import io.brooklet.server.replication.Quorum;
import io.brooklet.server.replication.Replica;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.MetadataShard;
import io.brooklet.server.transaction.Markers;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.tier.Leader;
import io.brooklet.time.Carriers;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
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

/** One run of a node of a cluster, put together from its parts. */
final class ClusterRole implements Role {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterRole.class);
    private static final int RETRY_MS = 20;

    private final Site site;
    private final Membership membership;
    private final Peers peers;
    private final Layout layout;
    private final Roster roster;
    private final Reserve reserve;
    private final Teardown teardown = new Teardown();
    private final List<ReplicatedGroup> groups = new CopyOnWriteArrayList<>();
    private volatile @Nullable Parts parts;
    private volatile boolean isServing;
    private volatile boolean isLeaving;

    /** {@code folder} is the node's {@code cluster} folder. */
    record Site(BrokerSettings settings, Surroundings world, DataFolders folders, Path folder, Leadership.Node self) {}

    private record Parts(MetadataReplica metadata, Router router, RoutedAppends appends, RaftQuorum quorum) {}

    ClusterRole(Site site, Membership membership, Peers peers) {
        this.site = site;
        this.membership = membership;
        this.peers = peers;
        layout = new Layout(membership.voters());
        roster = new Roster(peers);
        reserve = new Reserve(site.world.disk(), site.folders.paths());
    }

    @Override
    public MetadataShard openMetadata(Metadata found) throws IOException {
        Clock clock = site.world.clock();
        var metadata = new MetadataReplica(found, log -> new Partition(METADATA, log, this, this, clock), clock);
        var replicas = new Replicas(layout, metadata, found.publisher().partitions(), found.store(), site.world.disk());
        var background = new SchedulerThread("brooklet-checkpointer");
        var context = new Context(
                site.settings, site.folders.clusterId(), membership, site.folder, peers, roster, replicas, background);
        teardown.add((AutoCloseable) this::closeGroups);
        for (int number = 0; number < layout.groupCount(); number++) {
            groups.add(new ReplicatedGroup(context, number));
        }
        teardown.add(background);
        Router router = teardown.add(new Router(peers, this, metadata, site.world.random()));
        SharedMetadata shared = teardown.add(new SharedMetadata(router, metadata, found.newMachine(), site.world));
        parts = new Parts(
                metadata,
                router,
                new RoutedAppends(router, replicas.partitions()),
                new RaftQuorum(groups, layout, roster, router, peers));
        teardown.add(roster).start(this::status, () -> groups.forEach(ReplicatedGroup::reviewSoon));

        // The metadata comes first, since a log that cannot be mended may be that of a topic which has been deleted.
        groups.get(Layout.METADATA_GROUP).mendLogs(groups);
        metadata.publishAll();
        new Lender(
                        replicas,
                        number -> groups.get(number).status().appliedIndex(),
                        id -> ReplicatedGroup.syncedEndOffset(groups, id),
                        clock)
                .serve(peers);
        ReplicatedGroup.serve(groups, peers);
        groups.get(Layout.METADATA_GROUP).start();
        for (ReplicatedGroup group : groups.subList(1, groups.size())) {
            group.mendLogs(groups);
            group.start();
        }
        var gauge = teardown.add(new SchedulerThread("brooklet-reserve"));
        gauge.repeat(0, peers.timeoutMs(), reserve::measure);
        peers.present(this::standing);
        background.repeat(peers.timeoutMs(), peers.timeoutMs(), this::storeEpoch);
        awaitMetadata(shared);
        return shared;
    }

    @Override
    public long metadataEndOffset() {
        return parts().metadata.publishedOffset();
    }

    @Override
    public Participants participants(Markers markers, Controller controller) {
        return new RoutedTransactions(parts().router, markers, controller);
    }

    @Override
    public CompletableFuture<Result<Appended>> appendAtLeader(Partition replica, RecordBatch batch) {
        return parts().appends.append(replica, batch);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A shard that cannot be loaded says so, and refuses its requests.
    public Routes serve(Machines machines) {
        Router router = parts().router;
        parts().metadata.afterDeletion(machines::dropDeletedTopics);
        for (ReplicatedGroup group : groups) {
            Predicate<TopicPartition> its = partition -> groupOf(partition).equals(group);
            group.watch(leads -> {
                if (leads) {
                    machines.load(its);
                } else {
                    machines.unload(its);
                }
            });
        }
        var routes = new Routes(
                RoutedTransactions.enrolments(router, machines.transactions()),
                new RoutedDeliveries(
                        router,
                        machines.delivery(),
                        machines.partitions(),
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

    /** Any node can change the metadata, so a client is never left without one to ask. */
    @Override
    public int controllerId() {
        int leaderId = leaderOf(METADATA).nodeId();
        return roster.isServing(leaderId) ? leaderId : localNodeId();
    }

    @Override
    public List<Integer> nodeIds() {
        return membership.voters();
    }

    @Override
    public List<Node> nodes() {
        return Stream.concat(Stream.of(site.self), roster.brokers())
                .sorted(Comparator.comparingInt(Node::id))
                .toList();
    }

    @Override
    public Leader leaderOf(TopicPartition partition) {
        return groupOf(partition).leader();
    }

    /** Hands over what it leads, so that no client waits for an election. */
    @Override
    public void retire() {
        isLeaving = true;
        groups.forEach(ReplicatedGroup::beginLeaving);
        parts().quorum.handOverAll();
        groups.forEach(ReplicatedGroup::checkpoint);
        storeEpoch();
    }

    @Override
    public void close() {
        peers.close();
        teardown.run();
    }

    /** Side by side, because Ratis takes up to a second over each. */
    private void closeGroups() {
        Futures.all(
                        groups,
                        group -> CompletableFuture.runAsync(
                                group::close, task -> Carriers.start("brooklet-closer", task)))
                .join();
    }

    private Parts parts() {
        return requireNonNull(parts);
    }

    private ReplicatedGroup groupOf(TopicPartition partition) {
        return groups.get(layout.groupOf(partition));
    }

    private Status status() {
        return new Status(
                isServing && !site.self.endpoints().isEmpty() ? Optional.of(site.self) : Optional.empty(),
                isLeaving,
                groups.stream().map(ReplicatedGroup::status).toList());
    }

    private Standing standing() {
        List<Position> positions = groups.stream()
                .flatMap(group -> Stream.ofNullable(group.position()))
                .toList();
        return new Standing(
                Standing.Kind.MEMBERSHIP,
                site.folders.clusterId(),
                membership.baseEpoch(),
                positions.size() == groups.size() ? positions : List.of());
    }

    /** Clients must not be served old topics or old ACLs. */
    private void awaitMetadata(SharedMetadata shared) throws IOException {
        var waiting = new Waiting(LOG);
        while (leaderOf(METADATA).nodeId() == NOBODY || !shared.catchUp()) {
            List<Peer> foreign = peers.all().stream()
                    .filter(peer -> peer.foreignClusterId() != null)
                    .toList();
            if (foreign.size() >= peers.voters().majority()) {
                throw new IOException(
                        "This node has the data of the cluster " + site.folders.clusterId() + ", and " + foreign.get(0)
                                + " that of the cluster " + foreign.get(0).foreignClusterId()
                                + ": give this one its own data folder back, or an empty one.");
            }
            List<String> problems = roster.problems();
            waiting.report(
                    problems.isEmpty()
                            ? "Waiting for the list of topics."
                            : "Waiting for a majority of the nodes. There is no word from "
                                    + String.join(" or ", problems) + ".");
            peers.pause(RETRY_MS);
        }
    }

    /** If the others are lost and this folder is run alone, its epoch must be above those in its logs. */
    private synchronized void storeEpoch() {
        int epoch =
                groups.stream().mapToInt(group -> group.leader().epoch()).max().orElse(0);
        try {
            if (epoch >= site.folders.leaderEpoch()) {
                site.folders.raiseLeaderEpochAbove(epoch);
            }
        } catch (IOException e) {
            LOG.debug("The leader epoch could not be stored, and will be tried again: {}", e.toString());
        }
    }
}
