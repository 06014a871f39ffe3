package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.partition.HighWatermark;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.share.ShareSessions.Member;
import io.brooklet.cluster.peer.PeerCall;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.sharepartition.Acknowledgement;
import io.brooklet.coordinator.sharepartition.AcquireRequest;
import io.brooklet.coordinator.sharepartition.ShareAcquiredRecords;
import io.brooklet.coordinator.sharepartition.ShareCoordinator;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Forwards share-partition requests to the group's share coordinator. That node manages all of the group's acquisition
 * locks, from the batch headers in its own replicas, and each partition's leader sends the records.
 */
public final class RoutedShareCoordinator implements ShareCoordinatorClient {
    private static final Failure UNAVAILABLE =
            new Failure(ErrorCode.COORDINATOR_NOT_AVAILABLE, "No node can serve the share group's positions now.");

    private final LeaderRouter router;
    private final ShareCoordinator local;
    private final Partitions partitions;
    private final Consumer<TopicPartition> announceCommit;
    private final Map<Member, Runnable> waiters = new ConcurrentHashMap<>();
    private final Map<Member, CompletableFuture<?>> acquiring = new ConcurrentHashMap<>();
    private final LeaderRouter.Route<ShareCalls.OfGroup<List<Uuid>>, Result<String>> initialize;
    private final LeaderRouter.Route<ShareCalls.Acquire, Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire;
    private final LeaderRouter.Route<ShareCalls.Acknowledge, Map<TopicIdPartition, Result<TopicIdPartition>>>
            acknowledge;
    private final LeaderRouter.Route<ShareCalls.GiveBack, Result<String>> releaseUnsent;
    private final LeaderRouter.Route<ShareCalls.Release, Result<String>> release;
    private final LeaderRouter.Route<String, Result<Map<TopicIdPartition, SharePartitionOffset>>> describe;
    private final LeaderRouter.Route<ShareCalls.OfGroup<Map<TopicIdPartition, Long>>, Result<String>> reset;
    private final LeaderRouter.Route<ShareCalls.OfGroup<List<Uuid>>, Result<Set<Uuid>>> delete;

    /** {@code announceCommit} has a partition's followers apply what is committed without waiting for a heartbeat. */
    public RoutedShareCoordinator(
            LeaderRouter router,
            ShareCoordinator local,
            Partitions partitions,
            Consumer<TopicPartition> announceCommit) {
        this.router = router;
        this.local = local;
        this.partitions = partitions;
        this.announceCommit = announceCommit;
        initialize = route(ShareCalls.INITIALIZE, topics -> local.initialize(topics.groupId(), topics.value()));
        acquire = router.route(ShareCalls.ACQUIRE, this::acquireHere, grants -> false);
        acknowledge = router.route(
                ShareCalls.ACKNOWLEDGE,
                (caller, sent) -> local.acknowledge(
                        sent.member().groupId(), sent.member().id(), sent.sent(), sent.mayHaveRenewals()),
                results -> false);
        releaseUnsent = route(
                ShareCalls.GIVE_BACK,
                given -> local.releaseUnsent(
                        given.member().groupId(), given.member().id(), given.partition(), given.unsent()));
        release = route(
                ShareCalls.RELEASE,
                held -> local.release(held.member().groupId(), held.member().id(), held.partitions()));
        describe = route(ShareCalls.DESCRIBE, local::describe);
        reset = route(ShareCalls.RESET, starts -> local.reset(starts.groupId(), starts.value()));
        delete = route(
                ShareCalls.DELETE, topics -> local.delete(topics.groupId(), Set.copyOf(topics.value())::contains));
        router.peers().answer(ShareCalls.WAKE, (caller, member) -> wake(member));
    }

    @Override
    public CompletableFuture<Result<String>> initialize(String groupId, Collection<Uuid> topicIds) {
        return ask(initialize, groupId, new ShareCalls.OfGroup<>(groupId, List.copyOf(topicIds)));
    }

    @Override
    public CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquire(
            String groupId, AcquireRequest demand) {
        var refusals = new LinkedHashMap<TopicIdPartition, Result<ShareAcquiredRecords>>();
        var highWatermarks = new LinkedHashMap<TopicIdPartition, Long>();
        var leaderEpochs = new LinkedHashMap<TopicIdPartition, Integer>();
        for (TopicIdPartition id : demand.partitions()) {
            Result<Partition> found = partitions.leader(id);
            if (found instanceof Result.Ok<Partition> led) {
                highWatermarks.put(id, led.value().highWatermark().offset());
                leaderEpochs.put(id, led.value().epochIfLeader());
                announceCommit.accept(led.value().id());
            } else {
                refusals.put(id, Result.failed(((Result.Failed<Partition>) found).failure()));
            }
        }
        var member = new Member(groupId, demand.memberId());
        waiters.put(member, demand.waiter());
        AcquireRequest led = demand.with(List.copyOf(highWatermarks.keySet()), demand.waiter());
        CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> asked = acquire.ask(
                local.partitionOf(groupId),
                new ShareCalls.Acquire(groupId, led, highWatermarks, leaderEpochs),
                ShareCoordinator.failAll(led.partitions()));
        acquiring.put(member, asked);
        return asked.whenComplete((grants, bug) -> acquiring.remove(member, asked))
                .thenApply(grants -> {
                    refusals.putAll(grants);
                    return refusals;
                });
    }

    @Override
    public CompletableFuture<Map<TopicIdPartition, Result<TopicIdPartition>>> acknowledge(
            String groupId,
            String memberId,
            Map<TopicIdPartition, List<Acknowledgement>> sent,
            boolean mayHaveRenewals) {
        return sent.isEmpty()
                ? completedFuture(Map.of())
                : acknowledge.ask(
                        local.partitionOf(groupId),
                        new ShareCalls.Acknowledge(new Member(groupId, memberId), sent, mayHaveRenewals),
                        ShareCoordinator.failAll(sent.keySet()));
    }

    @Override
    public CompletableFuture<Result<String>> releaseUnsent(
            String groupId, String memberId, TopicIdPartition partition, List<AcquiredRecords> unsent) {
        return ask(releaseUnsent, groupId, new ShareCalls.GiveBack(new Member(groupId, memberId), partition, unsent));
    }

    /** Waits for the member's last fetch, and skips partitions that it may now be reading from another leader. */
    @Override
    public CompletableFuture<Result<String>> release(
            String groupId, String memberId, Collection<TopicIdPartition> held) {
        var member = new Member(groupId, memberId);
        wake(member);
        return acquiring.getOrDefault(member, completedFuture(null)).thenCompose(acquired -> {
            List<TopicIdPartition> led = held.stream()
                    .filter(id -> partitions.leader(id) instanceof Result.Ok)
                    .toList();
            return ask(release, groupId, new ShareCalls.Release(member, led));
        });
    }

    @Override
    public CompletableFuture<Result<Map<TopicIdPartition, SharePartitionOffset>>> describe(String groupId) {
        return ask(describe, groupId, groupId);
    }

    @Override
    public CompletableFuture<Result<String>> reset(String groupId, Map<TopicIdPartition, Long> startOffsets) {
        return ask(reset, groupId, new ShareCalls.OfGroup<>(groupId, startOffsets));
    }

    @Override
    public CompletableFuture<Result<Set<Uuid>>> delete(String groupId, Predicate<Uuid> topicIds) {
        return ask(
                delete,
                groupId,
                new ShareCalls.OfGroup<>(
                        groupId,
                        partitions.topics().stream()
                                .map(Topic::id)
                                .filter(topicIds)
                                .toList()));
    }

    private <Q, A> LeaderRouter.Route<Q, Result<A>> route(
            PeerCall<Q, Result<A>> call, Function<Q, CompletableFuture<Result<A>>> work) {
        return router.route(
                call,
                (caller, question) -> work.apply(question),
                result -> result.errorCode() == ErrorCode.NOT_COORDINATOR
                        || result.errorCode() == ErrorCode.COORDINATOR_NOT_AVAILABLE);
    }

    private <Q, A> CompletableFuture<Result<A>> ask(
            LeaderRouter.Route<Q, Result<A>> route, String groupId, Q question) {
        return route.ask(local.partitionOf(groupId), question, Result.failed(UNAVAILABLE));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A fetch that is not woken looks again when its time is up.
    private CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> acquireHere(
            int caller, ShareCalls.Acquire wanted) {
        var member = new Member(wanted.groupId(), wanted.demand().memberId());
        AcquireRequest demand = caller == router.leadership().localNodeId()
                ? wanted.demand()
                : wanted.demand()
                        .with(wanted.demand().partitions(), () -> router.tell(caller, ShareCalls.WAKE, () -> member));
        return Futures.all(wanted.highWatermarks().entrySet(), each -> whenReached(each.getKey(), each.getValue()))
                .thenCompose(reached -> local.acquire(wanted.groupId(), demand, wanted.leaderEpochs()));
    }

    /** Waits only briefly for the local replica, since one that lags only delays delivery. */
    private CompletableFuture<Boolean> whenReached(TopicIdPartition id, long offset) {
        if (!(partitions.replica(id) instanceof Result.Ok<Partition> open)
                || open.value().highWatermark().offset() >= offset) {
            return completedFuture(true);
        }
        HighWatermark watermark = open.value().highWatermark();
        var moved = new CompletableFuture<Boolean>();
        Runnable waiter = () -> moved.complete(true);
        long seen = watermark.offset();
        watermark.await(Math.min(seen, offset - 1), waiter);
        return moved.completeOnTimeout(false, router.peers().timeoutMs() / 2, MILLISECONDS)
                .thenComposeAsync(hasMoved -> {
                    watermark.stopAwaiting(waiter);
                    return hasMoved && watermark.offset() > seen ? whenReached(id, offset) : completedFuture(false);
                });
    }

    private boolean wake(Member member) {
        Runnable waiter = waiters.remove(member);
        if (waiter != null) {
            waiter.run();
        }
        return waiter != null;
    }
}
