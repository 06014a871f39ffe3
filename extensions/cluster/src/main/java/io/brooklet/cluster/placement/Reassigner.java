package io.brooklet.cluster.placement;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.raft.RaftGroups;
import io.brooklet.cluster.raft.RaftServices;
import io.brooklet.cluster.raft.ReplicatedGroup;
import io.brooklet.cluster.replica.ReplicaOffsets;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.cluster.route.LeaderRouter;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.time.Futures;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves partitions out of the Raft groups that this node leads, in the steps that this package describes. */
public final class Reassigner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reassigner.class);

    /** They are sealed together, and each must be synced before any serves again. */
    private static final int MAX_BATCH_PARTITIONS = 100;

    private static final int RETRY_MS = 100;

    private final RaftServices services;
    private final Replicas replicas;
    private final RaftGroups groups;
    private final LeaderRouter router;
    private final MetadataShard metadata;
    private final ReplicaCatchUp own;
    private final SchedulerThread thread = new SchedulerThread("brooklet-reassigner");
    private final AtomicBoolean isDue = new AtomicBoolean();

    /** Partitions that make the same move, with their placements. Either all are sealed or none is. */
    private record Batch(ReplicaCatchUp.Move move, Map<TopicIdPartition, Placement> placements) {
        boolean isSealed() {
            return placements.values().iterator().next().isSealed();
        }

        Batch sealed() {
            var sealed = new HashMap<>(placements);
            sealed.replaceAll((id, placement) -> placement.sealed());
            return new Batch(move, sealed);
        }
    }

    private interface Change {
        Placement apply(TopicIdPartition id, Placement placement, List<Integer> assigned);
    }

    public Reassigner(
            RaftServices services, RaftGroups groups, LeaderRouter router, MetadataShard metadata, ReplicaCatchUp own) {
        this.services = services;
        this.groups = groups;
        this.router = router;
        this.metadata = metadata;
        this.own = own;
        replicas = services.replicas();
    }

    /** Call it when the metadata or this node's leadership has changed. */
    public void wake() {
        runAfter(0);
    }

    /** Close the peer connections first. */
    @Override
    public void close() {
        thread.close();
    }

    private void runAfter(int delayMs) {
        if (isDue.compareAndSet(false, true)) {
            thread.schedule(delayMs, this::run);
        }
    }

    private void run() {
        isDue.set(false);
        List<Batch> batches = nextBatches();
        try {
            for (Batch batch : batches) {
                ReplicatedGroup group = groups.get(batch.move.group());
                if (group != null && group.isLeader() && !services.peers().isClosed()) {
                    advance(group, batch);
                }
            }
        } catch (IOException e) {
            LOG.debug("A reassignment failed, and will be tried again: {}", e.toString());
        } finally {
            if (!batches.isEmpty()) {
                runAfter(RETRY_MS);
            }
        }
    }

    /** One batch for each move. Sealed partitions serve nobody, so they come first. */
    private List<Batch> nextBatches() {
        var batches = new HashMap<ReplicaCatchUp.Move, Batch>();
        replicas.metadata().moving().forEach((id, placement) -> {
            ReplicatedGroup group = groups.get(placement.group());
            if (group != null && group.isLeader()) {
                add(id, placement, batches);
            }
        });
        return batches.values().stream()
                .sorted(Comparator.comparing(batch -> !batch.isSealed()))
                .toList();
    }

    private static void add(TopicIdPartition id, Placement placement, Map<ReplicaCatchUp.Move, Batch> batches) {
        var move = new ReplicaCatchUp.Move(placement.group(), placement.targetGroup());
        Batch batch = batches.get(move);
        if (batch == null || (placement.isSealed() && !batch.isSealed())) {
            batches.put(move, new Batch(move, new HashMap<>(Map.of(id, placement))));
        } else if (placement.isSealed() == batch.isSealed() && batch.placements.size() < MAX_BATCH_PARTITIONS) {
            batch.placements.put(id, placement);
        }
    }

    /** A batch is sealed only after its new replicas have caught up within one request, so that little is left to copy. */
    private void advance(ReplicatedGroup group, Batch batch) throws IOException {
        if (batch.isSealed()) {
            finish(group, batch);
        } else if (services.leaders().of(batch.move.targetGroup()).nodeId() != Leadership.NOBODY
                && haveCaughtUp(group, batch.move, offsetsOf(batch))) {
            change(batch, (id, placement, assigned) -> placement.sealed());
            Batch sealed = batch.sealed();
            sealed.placements.entrySet().removeIf(each -> !each.getValue().equals(replicas.placementOf(each.getKey())));
            if (!sealed.placements.isEmpty()) {
                finish(group, sealed);
            }
        }
    }

    private void finish(ReplicatedGroup group, Batch batch) throws IOException {
        OptionalLong term = LeaderRouter.await(
                group.barrier(batch.placements.keySet().iterator().next()),
                services.peers().requestTimeoutMs());
        if (term.isEmpty()) {
            return;
        }
        Map<TopicIdPartition, ReplicaOffsets> ends = offsetsOf(batch);
        if (!haveCaughtUp(group, batch.move, ends)) {
            change(batch, (id, placement, assigned) -> placement.unsealed());
        } else if (change(
                batch,
                (id, placement, assigned) -> placement.moved(
                        assigned, term.getAsLong(), requireNonNull(ends.get(id)).endOffset()))) {
            LOG.info(
                    "Moved {} partition(s) from {} to {}.",
                    ends.size(),
                    group.name(),
                    RaftGroupDefinition.nameOf(batch.move.targetGroup()));
        }
    }

    private Map<TopicIdPartition, ReplicaOffsets> offsetsOf(Batch batch) throws IOException {
        var offsets = new HashMap<TopicIdPartition, ReplicaOffsets>();
        for (TopicIdPartition id : batch.placements.keySet()) {
            Partition partition = replicas.find(id);
            if (partition == null || partition.log().endOffset() < replicas.minEndOffsetOf(id)) {
                throw new IOException(replicas.nameOf(id) + " is not whole on this node");
            }
            offsets.put(id, ReplicaOffsets.of(partition.log()));
        }
        return offsets;
    }

    /** Every node of the new group must have the logs, since any of them may lead it, and its Raft log will not have them. */
    private boolean haveCaughtUp(
            ReplicatedGroup group, ReplicaCatchUp.Move move, Map<TopicIdPartition, ReplicaOffsets> offsets) {
        int self = services.membership().nodeId();
        List<Integer> targets = replicas.metadata().layout().groups().getOrDefault(move.targetGroup(), List.of());
        if (targets.isEmpty()
                || !targets.stream()
                        .allMatch(id -> id == self || services.peerStatus().isServing(id))) {
            return false;
        }
        var request =
                new ReplicaCatchUp.Request(move, replicas.metadata().knownOffset(), group.appliedIndex(), offsets);
        group.announceCommit();
        return !Futures.all(
                        targets,
                        id -> id == self
                                ? own.start(self, request)
                                : router.send(id, ReplicaCatchUp.API, () -> request)
                                        .thenApply(response -> response.orElse(false)))
                .join()
                .contains(false);
    }

    /** Changes the placements that are still those of the batch. Returns whether there were any. */
    private boolean change(Batch batch, Change change) {
        Set<Uuid> topicIds = batch.placements.keySet().stream()
                .map(TopicIdPartition::topicId)
                .collect(Collectors.toSet());
        return metadata.<Boolean>submit(error -> false, (machine, step) -> {
                    boolean hasChanged = false;
                    for (Uuid topicId : topicIds) {
                        if (machine.find(topicId) instanceof Result.Ok<Topic> found) {
                            hasChanged |= change(found.value(), batch, change, step);
                        }
                    }
                    GroupPlacer.dropEmptyGroups(machine, step);
                    return hasChanged;
                })
                .join();
    }

    private static boolean change(Topic topic, Batch batch, Change change, Step step) {
        var placements = new ArrayList<>(topic.placements());
        batch.placements.forEach((id, expected) -> {
            int index = id.partition();
            if (id.topicId().equals(topic.id()) && placements.get(index).equals(expected)) {
                placements.set(
                        index, change.apply(id, expected, topic.replicas().get(index)));
            }
        });
        boolean hasChanged = !placements.equals(topic.placements());
        if (hasChanged) {
            step.append(new MetadataRecord.TopicPut(topic.placed(topic.replicas(), placements)).encode());
        }
        return hasChanged;
    }
}
