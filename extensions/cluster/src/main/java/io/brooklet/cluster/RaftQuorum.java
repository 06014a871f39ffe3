package io.brooklet.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.raft.RaftGroups;
import io.brooklet.cluster.raft.RaftServices;
import io.brooklet.cluster.raft.ReplicatedGroup;
import io.brooklet.cluster.route.LeaderRouter;
import io.brooklet.time.Futures;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Describes the Raft groups for the admin API and tests, transfers their leadership, removes nodes, and carries admin requests. */
final class RaftQuorum implements Quorum {
    private static final PeerApi<Transfer, Boolean> TRANSFER_LEADERSHIP = new PeerApi<>(
            PeerMessageType.TRANSFER_LEADERSHIP, Codec.ofRecord(Transfer.class, Codec.INT, Codec.INT), Codec.FLAG);
    private static final PeerApi<AdminRequest, Bytes> ADMIN_REQUEST = new PeerApi<>(
            PeerMessageType.ADMIN_REQUEST, Codec.ofRecord(AdminRequest.class, Codec.LONG, Codec.BYTES), Codec.BYTES);
    private static final int RETRY_MS = 20;
    private static final int ADMIN_TIMEOUT_MS = 30_000;
    private static final Executor NEXT_REACHABILITY_CHECK =
            CompletableFuture.delayedExecutor(100, MILLISECONDS, Runnable::run);

    private final RaftServices services;
    private final RaftGroups groups;
    private final PartitionLeaders leaders;
    private final LeaderRouter router;
    private final IntFunction<CompletableFuture<Result<Integer>>> unregister;

    private record Transfer(int group, int newLeader) {}

    private record AdminRequest(long metadataOffset, Bytes body) {}

    RaftQuorum(
            RaftServices services,
            RaftGroups groups,
            PartitionLeaders leaders,
            LeaderRouter router,
            IntFunction<CompletableFuture<Result<Integer>>> unregister) {
        this.services = services;
        this.groups = groups;
        this.leaders = leaders;
        this.router = router;
        this.unregister = unregister;
        services.peers()
                .handle(
                        TRANSFER_LEADERSHIP,
                        (peerId, transfer) -> LeaderRouter.await(
                                transferHere(transfer), services.peers().requestTimeoutMs()));
    }

    @Override
    public List<RaftGroup> groups() {
        return services.definitions().stream().map(this::describe).toList();
    }

    @Override
    public String nameOfGroup(TopicPartition partition) {
        return RaftGroupDefinition.nameOf(leaders.groupOf(partition));
    }

    @Override
    public CompletableFuture<Boolean> moveLeader(String name, int nodeId) {
        Optional<RaftGroupDefinition> found = services.definitions().stream()
                .filter(group -> group.name().equals(name) && group.replicas().contains(nodeId))
                .findAny();
        int leaderId = found.map(group -> services.leaders().of(group.number()).nodeId())
                .orElse(Leadership.NOBODY);
        if (leaderId == Leadership.NOBODY) {
            return completedFuture(false);
        }
        var transfer = new Transfer(found.orElseThrow().number(), nodeId);
        Optional<ReplicatedGroup> pinned = Optional.ofNullable(nodeId == self() ? groups.get(transfer.group) : null);
        pinned.ifPresent(group -> group.setPinned(true));
        CompletableFuture<Boolean> moved = leaderId == self()
                ? transferHere(transfer)
                : router.send(leaderId, TRANSFER_LEADERSHIP, () -> transfer)
                        .thenApply(response -> response.orElse(false));
        return moved.thenApply(hasMoved -> {
            pinned.filter(group -> !hasMoved).ifPresent(group -> group.setPinned(false));
            return hasMoved;
        });
    }

    @Override
    public boolean isReachable(int nodeId) {
        PeerStatusTracker.Report report = services.peerStatus().of(nodeId);
        return nodeId == self() || (report != null && report.isReachable());
    }

    @Override
    public CompletableFuture<Result<Integer>> unregister(int nodeId) {
        return unregister.apply(nodeId);
    }

    @Override
    public CompletableFuture<Result<Bytes>> ask(int nodeId, Bytes request) {
        var response = new CompletableFuture<Result<Bytes>>();
        failWhenUnreachable(nodeId, response);
        if (!response.isDone()) {
            var framed = new AdminRequest(services.replicas().metadata().knownOffset(), request);
            SharedThreadPool.start("brooklet-admin-request", () -> {
                try {
                    response.complete(
                            Result.ok(services.peers().get(nodeId).call(ADMIN_REQUEST, framed, ADMIN_TIMEOUT_MS)));
                } catch (IOException e) {
                    response.complete(noAnswer(nodeId, String.valueOf(e.getMessage())));
                } catch (RuntimeException | Error e) {
                    response.completeExceptionally(e);
                }
            });
        }
        return response;
    }

    @Override
    public void answerWith(UnaryOperator<Bytes> handler) {
        services.peers().handle(ADMIN_REQUEST, (peerId, request) -> {
            if (!services.replicas()
                    .metadata()
                    .awaitPublished(request.metadataOffset, services.peers().timeoutMs())) {
                throw new PeerRefusedException("its list of topics is behind");
            }
            return handler.apply(request.body);
        });
    }

    @Override
    public void setIsolated(boolean isolated) {
        services.peers().setIsolated(isolated);
    }

    /** Returns when this node leads no group that others can take over, or two election timeouts have passed. */
    void transferAllLeadership() {
        int timeoutMs = services.peers().timeoutMs();
        long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(2L * timeoutMs);
        while (System.nanoTime() - deadlineNanos < 0) {
            List<ReplicatedGroup> led = groups.all().stream()
                    .filter(group -> group.isLeader() && majorityStays(group.definition()))
                    .toList();
            if (led.isEmpty()) {
                return;
            }
            Futures.all(led, group -> group.transferLeadership(Leadership.NOBODY))
                    .completeOnTimeout(List.of(), timeoutMs, MILLISECONDS)
                    .join();
            LockSupport.parkNanos(MILLISECONDS.toNanos(RETRY_MS));
        }
    }

    /** A search may take many seconds, so a timeout alone would be slow to notice a node that hangs. */
    private void failWhenUnreachable(int nodeId, CompletableFuture<Result<Bytes>> response) {
        if (!isReachable(nodeId)) {
            response.complete(noAnswer(nodeId, "it cannot be reached"));
        } else if (!response.isDone()) {
            NEXT_REACHABILITY_CHECK.execute(() -> failWhenUnreachable(nodeId, response));
        }
    }

    private static Result<Bytes> noAnswer(int nodeId, String reason) {
        return Result.failed(ErrorCode.BROKER_NOT_AVAILABLE, "Node " + nodeId + " did not answer (" + reason + ").");
    }

    private CompletableFuture<Boolean> transferHere(Transfer transfer) {
        ReplicatedGroup group = groups.get(transfer.group);
        return group == null ? completedFuture(false) : group.transferLeadership(transfer.newLeader);
    }

    private boolean majorityStays(RaftGroupDefinition group) {
        return group.others(self()).stream()
                        .flatMap(id -> Stream.ofNullable(services.peerStatus().of(id)))
                        .filter(report -> report.isServing() && !report.status().isLeaving())
                        .count()
                >= group.majority();
    }

    private RaftGroup describe(RaftGroupDefinition group) {
        var applied = new TreeMap<Integer, Long>();
        for (int id : group.replicas()) {
            PeerStatusTracker.Report report = services.peerStatus().of(id);
            applied.put(
                    id,
                    id == self()
                            ? groups.appliedIndexOf(group.number())
                            : report == null
                                    ? -1
                                    : report.status().in(group.number()).appliedIndex());
        }
        long furthest = Collections.max(applied.values());
        var replicas = new ArrayList<ReplicaProgress>();
        applied.forEach((id, index) -> replicas.add(new ReplicaProgress(id, isReachable(id), index, furthest - index)));
        Leadership.Leader leader = services.leaders().of(group.number());
        return new RaftGroup(
                group.name(),
                new Leadership.Leader(leader.nodeId(), leader.epoch(), group.replicas(), leader.inSync()),
                replicas);
    }

    private int self() {
        return services.membership().nodeId();
    }
}
