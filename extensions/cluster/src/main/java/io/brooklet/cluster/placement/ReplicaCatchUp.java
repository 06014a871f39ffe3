package io.brooklet.cluster.placement;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.partition.Partition;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.raft.RaftGroups;
import io.brooklet.cluster.raft.ReplicatedGroup;
import io.brooklet.cluster.replica.LogSnapshotFetcher;
import io.brooklet.cluster.replica.ReplicaOffsets;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has a node get and sync the logs of partitions that are moving to a Raft group that it is in. It is thread-safe. */
public final class ReplicaCatchUp implements AutoCloseable {
    /** The response is whether the node has all that the request names. If it is still working, ask again. */
    static final PeerApi<Request, Boolean> API = new PeerApi<>(
            PeerMessageType.CATCH_UP,
            Codec.ofRecord(
                    Request.class,
                    Codec.ofRecord(Move.class, Codec.INT, Codec.INT),
                    Codec.LONG,
                    Codec.LONG,
                    Codec.map(Codec.PARTITION_ID, ReplicaOffsets.CODEC)),
            Codec.FLAG);

    private static final Logger LOG = LoggerFactory.getLogger(ReplicaCatchUp.class);
    private static final int POLL_MS = 2;

    private final Replicas replicas;
    private final RaftGroups groups;
    private final Peers peers;
    private final Map<Move, CompletableFuture<Boolean>> underWay = new HashMap<>();

    private volatile String lastProblem = "";

    /** From one Raft group to another. */
    record Move(int group, int targetGroup) {
        boolean includes(@Nullable Placement placement) {
            return placement != null && placement.group() == group && placement.targetGroup() == targetGroup;
        }
    }

    /** What the leader of the old group had, and the metadata that it had acted on. */
    record Request(Move move, long metadataOffset, long appliedIndex, Map<TopicIdPartition, ReplicaOffsets> logs) {}

    public ReplicaCatchUp(Replicas replicas, RaftGroups groups, Peers peers) {
        this.replicas = replicas;
        this.groups = groups;
        this.peers = peers;
        peers.handle(API, (leaderId, request) -> start(leaderId, request).join());
    }

    /** The result comes within an election timeout. A copy that takes longer goes on, and the move's next request is refused meanwhile. */
    synchronized CompletableFuture<Boolean> start(int leaderId, Request request) {
        underWay.values().removeIf(CompletableFuture::isDone);
        if (underWay.containsKey(request.move) || peers.isClosed()) {
            return completedFuture(false);
        }
        CompletableFuture<Boolean> work = CompletableFuture.supplyAsync(
                () -> tryCatchUp(leaderId, request), task -> SharedThreadPool.start("brooklet-replica-copy", task));
        underWay.put(request.move, work);
        return work.copy().completeOnTimeout(false, peers.timeoutMs(), MILLISECONDS);
    }

    /** Close the peer connections first. */
    @Override
    public synchronized void close() {
        underWay.values().forEach(CompletableFuture::join);
    }

    private boolean tryCatchUp(int leaderId, Request request) {
        try {
            return catchUp(leaderId, request);
        } catch (IOException | CompletionException e) {
            String problem = String.valueOf(e.getMessage());
            if (!peers.isClosed() && !problem.equals(lastProblem)) {
                LOG.warn(
                        "Could not copy reassigned partitions from node {} ({}). It will be tried again.",
                        leaderId,
                        problem);
            }
            lastProblem = problem;
            return false;
        }
    }

    private boolean catchUp(int leaderId, Request request) throws IOException {
        if (!replicas.metadata().awaitPublished(request.metadataOffset, peers.timeoutMs())) {
            return false;
        }
        Move move = request.move;
        List<Integer> oldReplicas = replicas.metadata().layout().groups().getOrDefault(move.group, List.of());
        if (!oldReplicas.contains(peers.voters().self())) {
            new LogSnapshotFetcher(replicas, peers, id -> move.includes(replicas.placementOf(id)))
                    .catchUp(move.group, peers.get(leaderId), request.logs);
        } else if (!awaitApplied(request)) {
            return false;
        }
        var flushes = new ArrayList<CompletableFuture<Void>>();
        for (Map.Entry<TopicIdPartition, ReplicaOffsets> theirs : request.logs.entrySet()) {
            Partition own = replicas.find(theirs.getKey());
            if (own == null || own.log().endOffset() < theirs.getValue().endOffset()) {
                return false;
            }
            flushes.add(own.log().flush());
        }
        flushes.forEach(CompletableFuture::join);
        return true;
    }

    /** A node of the old group gets the records through Raft. */
    private boolean awaitApplied(Request request) throws IOException {
        for (int waitedMs = 0; waitedMs < peers.timeoutMs(); waitedMs += POLL_MS) {
            ReplicatedGroup group = groups.get(request.move.group);
            if (group != null && group.appliedIndex() >= request.appliedIndex) {
                group.settled().join();
                return true;
            }
            peers.pause(POLL_MS);
        }
        return false;
    }
}
