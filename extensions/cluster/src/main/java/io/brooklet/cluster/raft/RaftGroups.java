package io.brooklet.cluster.raft;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.member.StoredDirectory;
import io.brooklet.cluster.member.VoteFloor;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.cluster.replica.LogSnapshotSender;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.time.Futures;
import io.brooklet.time.SchedulerThread;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Raft groups that this node is in. It starts and deletes them as the cluster's layout changes. It is thread-safe. */
public final class RaftGroups implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RaftGroups.class);

    private final RaftServices services;
    private final Disk disk;
    private final Map<Integer, ReplicatedGroup> running = new ConcurrentSkipListMap<>();

    /** The partitions' groups that have files here, running or not. */
    private final Set<Integer> stored = ConcurrentHashMap.newKeySet();

    private final SchedulerThread thread = new SchedulerThread("brooklet-raft-groups");
    private final WaitLogger waiting = new WaitLogger(LOG);

    /** The checkpoints depend on the metadata up to here, so a shorter metadata log has lost files. */
    private final long syncedMetadataOffset;

    private volatile StoredDirectory directory;
    private volatile boolean isStarted;
    private volatile boolean isLeaving;
    private boolean isRetryDue;

    public RaftGroups(RaftServices services, StoredDirectory directory) throws IOException {
        this.services = services;
        this.directory = directory;
        disk = services.replicas().disk();
        disk.list(services.folder())
                .forEach(name -> RaftGroupDefinition.ownerOf(name).ifPresent(stored::add));
        long offset = 0;
        for (int number : stored) {
            offset = Math.max(
                    offset,
                    RaftCheckpoint.read(disk, services.folder(), RaftGroupDefinition.nameOf(number))
                            .endOffsetOf(MetadataReplica.ID));
        }
        syncedMetadataOffset = offset;
    }

    /** Null unless it runs on this node. */
    public @Nullable ReplicatedGroup get(int number) {
        return running.get(number);
    }

    public Collection<ReplicatedGroup> all() {
        return running.values();
    }

    /** Whether this node has taken part in any Raft group of partitions with its present data directory. */
    public boolean hasDataGroups() {
        return !stored.isEmpty();
    }

    /** Null unless the node is registered with this data directory. */
    public ClusterLayout.@Nullable Registration ownRegistrationIn(ClusterLayout layout) {
        ClusterLayout.Registration own = layout.nodes().get(services.self());
        return own != null && own.directoryId().equals(directory.id()) ? own : null;
    }

    /** This node's state in each group. Without {@code withPositions}, it takes none of Ratis's locks. */
    public Map<Integer, NodeStatus.Group> status(boolean withPositions) {
        var status = new HashMap<Integer, NodeStatus.Group>();
        stored.forEach(number -> status.put(number, NodeStatus.Group.NOT_RUNNING));
        running.forEach((number, group) -> status.put(
                number,
                new NodeStatus.Group(
                        group.appliedIndex(), withPositions ? group.position() : Optional.empty(), group.lead())));
        return status;
    }

    /** Repairs and publishes the metadata log, begins to serve the other nodes, and on a voter starts the metadata's group. */
    public void startMetadata() throws IOException {
        var definition = new RaftGroupDefinition(
                RaftGroupDefinition.METADATA, services.membership().voters());
        var metadata = new ReplicatedGroup(
                services, definition, services.membership().floors().get(RaftGroupDefinition.METADATA));
        boolean isVoter = services.peers().voters().isVoter();
        if (isVoter) {
            running.put(RaftGroupDefinition.METADATA, metadata);
        }
        metadata.repair().repairAll(syncedMetadataOffset);
        services.replicas().metadata().publishAll();
        servePeers();
        if (isVoter) {
            metadata.start();
        }
        int intervalMs = services.settings().integer(BrokerSetting.CHECKPOINT_INTERVAL_MS);
        services.background().repeat(intervalMs, intervalMs, this::checkpoint);
    }

    /** Starts the partitions' groups, once this node has registered. It throws if one has files that cannot be used. */
    public void startDataGroups() throws IOException {
        reconcile();
        isStarted = true;
        followLayout();
    }

    public boolean hasStartedDataGroups() {
        return isStarted;
    }

    /** Call it when the layout has changed. */
    public void followLayout() {
        if (isStarted) {
            thread.execute(this::reconcileOrRetry);
        }
    }

    /** From now on this node is not a candidate in any election. */
    public synchronized void beginLeaving() {
        isLeaving = true;
        all().forEach(ReplicatedGroup::beginLeaving);
    }

    public boolean isLeaving() {
        return isLeaving;
    }

    public void checkpoint() {
        all().forEach(ReplicatedGroup::checkpoint);
    }

    /** Close the peer connections first. */
    @Override
    public void close() {
        thread.close();
        inParallel(List.copyOf(all()), ReplicatedGroup::close);
    }

    private void servePeers() {
        for (PeerMessageType type : List.of(
                PeerMessageType.REQUEST_VOTE,
                PeerMessageType.APPEND_ENTRIES,
                PeerMessageType.INSTALL_SNAPSHOT,
                PeerMessageType.START_ELECTION)) {
            services.peers().respond(type, (peerId, frame, connection) -> {
                ReplicatedGroup group = get(frame.group());
                if (group == null) {
                    throw new PeerRefusedException("it does not run that Raft group");
                }
                group.requestHandler().respond(peerId, frame, connection);
            });
        }
        new LogSnapshotSender(services.replicas(), this::appliedIndexOf, this::syncedEndOffset, services.clock())
                .serve(services.peers());
    }

    public long appliedIndexOf(int number) {
        ReplicatedGroup group = get(number);
        return group == null ? -1 : group.appliedIndex();
    }

    private long syncedEndOffset(TopicIdPartition id) {
        Placement placement = services.replicas().placementOf(id);
        ReplicatedGroup group = get(placement == null ? RaftGroupDefinition.METADATA : placement.group());
        return group == null
                ? services.replicas().minEndOffsetOf(id)
                : group.repair().syncedEndOffset(id);
    }

    private void reconcileOrRetry() {
        int delayMs = services.peerStatus().intervalMs();
        try {
            if (reconcile()) {
                return;
            }
        } catch (IOException e) {
            LOG.error("This node cannot start a Raft group, and keeps trying. {}", e.getMessage());
            delayMs = services.peers().requestTimeoutMs();
        }
        if (!isRetryDue) {
            isRetryDue = true;
            thread.schedule(delayMs, () -> {
                isRetryDue = false;
                reconcileOrRetry();
            });
        }
    }

    /** Returns whether every group of this node's runs. */
    private boolean reconcile() throws IOException {
        ClusterLayout layout = services.replicas().metadata().layout();
        ClusterLayout.Registration own = ownRegistrationIn(layout);
        boolean allRun = true;
        for (Map.Entry<Integer, List<Integer>> each : layout.groups().entrySet()) {
            if (own != null
                    && each.getValue().contains(services.self())
                    && !running.containsKey(each.getKey())
                    && !services.peers().isClosed()) {
                allRun &= start(new RaftGroupDefinition(each.getKey(), each.getValue()), own);
            }
        }
        delete(stored.stream()
                .filter(number ->
                        number < layout.nextGroup() && !layout.groups().containsKey(number))
                .toList());
        return allRun;
    }

    /** Returns false if the group's floor is not known yet. */
    private boolean start(RaftGroupDefinition definition, ClusterLayout.Registration own) throws IOException {
        RaftPosition floor = directory
                .floors()
                .getOrDefault(
                        definition.number(), definition.number() >= own.firstNewGroup() ? RaftPosition.START : null);
        if (floor == null) {
            floor = VoteFloor.of(
                    definition,
                    definition.others(services.self()).stream()
                            .flatMap(id ->
                                    Stream.ofNullable(services.peerStatus().of(id)))
                            .map(PeerStatusTracker.Report::status)
                            .toList());
            if (floor == null) {
                waiting.report("This node is new to " + definition.name() + ", and waits to hear from "
                        + definition.others(services.self()) + " before it votes there.");
                return false;
            }
            directory = directory.withFloor(definition.number(), floor).write(disk, services.folder());
        }
        var group = new ReplicatedGroup(services, definition, floor);
        stored.add(definition.number());
        synchronized (this) {
            running.put(definition.number(), group);
            if (isLeaving) {
                group.beginLeaving();
            }
        }
        try {
            group.start();
        } catch (IOException e) {
            running.remove(definition.number());
            group.close();
            throw e;
        }
        return true;
    }

    /** A group leaves the layout only once it has no partitions, so nothing needs its files. */
    private void delete(List<Integer> numbers) throws IOException {
        inParallel(
                numbers.stream()
                        .flatMap(number -> Stream.ofNullable(running.remove(number)))
                        .toList(),
                ReplicatedGroup::closeWhenIdle);
        for (int number : numbers) {
            String name = RaftGroupDefinition.nameOf(number);
            disk.delete(RaftCheckpoint.fileIn(services.folder(), name));
            WholeFiles.deleteTree(disk, services.folder().resolve(name));
            stored.remove(number);
        }
    }

    /** Ratis takes up to a second to close a group. */
    private static void inParallel(List<ReplicatedGroup> groups, Consumer<ReplicatedGroup> close) {
        Futures.all(
                        groups,
                        group -> CompletableFuture.runAsync(
                                () -> close.accept(group),
                                task -> SharedThreadPool.start("brooklet-raft-shutdown", task)))
                .join();
    }
}
