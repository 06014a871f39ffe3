package io.brooklet.broker.simulation;

import static io.brooklet.broker.simulation.PartitionState.ANY_LEADER;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.ReplicaAssignments;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SimulationSettings;
import io.brooklet.broker.settings.TopicSetting;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the brokers are live or held, and the state of every partition that follows from that. Any thread may use it. A
 * change returns once leaders and ISRs have settled, with a future that completes when the moved coordinators have loaded.
 */
public final class SimulatedBrokers implements ReplicaAssignments {

    private final List<Leadership.Node> brokers;
    private final List<Integer> ids;
    private final ReplicaPlacer placer;
    private final Store store;
    private final Clock clock;
    private final Scheduler timers;
    private final long maxLagMs;
    private final int firstEpoch;
    private final Map<TopicPartition, Tracked> partitions = new ConcurrentHashMap<>();
    private final Map<Integer, Long> heldSinceMs = new ConcurrentHashMap<>();
    private volatile Set<Integer> live;

    /** The one store that all the brokers serve. */
    public interface Store {
        Partitions partitions();

        BrokerSettings settings();

        /** Called before a client can see the epoch. */
        void recordEpoch(int epoch);

        void truncate(Partition partition, long endOffset);

        /** A coordinator on another broker starts from its log, and one without a leader does not serve. */
        CompletableFuture<?> reloadCoordinator(TopicPartition partition, boolean hasLeader);
    }

    /** A partition's state, and the metadata that it was last settled with. */
    private record Tracked(PartitionState state, Topic topic, BrokerSettings settings) {}

    public SimulatedBrokers(
            List<Leadership.Node> brokers, Store store, int firstEpoch, long maxLagMs, Clock clock, Scheduler timers) {
        this.brokers = brokers;
        this.store = store;
        this.firstEpoch = firstEpoch;
        this.maxLagMs = maxLagMs;
        this.clock = clock;
        this.timers = timers;
        placer = new ReplicaPlacer(brokers);
        ids = brokers.stream().map(Leadership.Node::id).toList();
        live = Set.copyOf(ids);
    }

    public List<Integer> ids() {
        return ids;
    }

    public List<Leadership.Node> liveBrokers() {
        return brokers.stream().filter(broker -> isLive(broker.id())).toList();
    }

    public List<Leadership.Node> stoppedBrokers() {
        return live.size() == brokers.size()
                ? List.of()
                : brokers.stream().filter(broker -> !isLive(broker.id())).toList();
    }

    public boolean isLive(int brokerId) {
        return live.contains(brokerId);
    }

    public boolean isHeld(int brokerId) {
        return heldSinceMs.containsKey(brokerId);
    }

    /** Null if there is no such partition. */
    public Leadership.@Nullable Leader leaderOf(TopicPartition id) {
        PartitionState state = stateOf(id);
        return state == null ? null : state.leader();
    }

    public boolean isOffline(TopicPartition id) {
        return read(id, state -> state.leader().nodeId() == Leadership.NOBODY, false);
    }

    /** See {@link PartitionState#highWatermarkLimit}. The coordinators' logs never wait, since nothing in them may be lost. */
    public long highWatermarkLimit(TopicPartition id) {
        PartitionState state = stateOf(id);
        return state == null || Topic.isInternal(id.topic()) ? Long.MAX_VALUE : state.highWatermarkLimit();
    }

    /** Where a replica's log ends, which is {@code Long.MAX_VALUE} if it has everything. */
    public long endOffsetOf(TopicPartition id, int brokerId) {
        return read(id, state -> state.endOffsetOf(brokerId), Long.MAX_VALUE);
    }

    public synchronized CompletableFuture<?> setLive(int brokerId, boolean isLive) {
        trackAll();
        live = ids().stream()
                .filter(id -> id == brokerId ? isLive : isLive(id))
                .collect(Collectors.toUnmodifiableSet());
        return settleAll();
    }

    /** A held broker fetches nothing as a follower, and goes on serving as a leader. */
    public synchronized CompletableFuture<?> setHeld(int brokerId, boolean isHeld) {
        trackAll();
        long nowMs = clock.wallMs();
        if (!isHeld) {
            heldSinceMs.remove(brokerId);
        } else if (heldSinceMs.putIfAbsent(brokerId, nowMs) == null) {
            checkLagLater(brokerId, nowMs, maxLagMs);
        }
        return settleAll();
    }

    /** Applies the rules to every partition, as after time has passed. */
    public synchronized CompletableFuture<?> settleAll() {
        return Futures.all(trackAll(), id -> settle(id, ANY_LEADER, false).thenApply(loaded -> id));
    }

    /** Null unless the broker is in the partition's ISR. */
    public synchronized @Nullable CompletableFuture<?> moveLeader(TopicPartition id, int brokerId) {
        Leadership.Leader leader = leaderOf(id);
        return leader != null && leader.inSync().contains(brokerId) ? settle(id, brokerId, false) : null;
    }

    /** Makes the state of each partition that has none yet, and returns all partitions. */
    public List<TopicPartition> trackAll() {
        var all = new ArrayList<TopicPartition>();
        for (Topic topic : store.partitions().topics()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                all.add(new TopicPartition(topic.name(), index));
            }
        }
        all.forEach(this::stateOf);
        return all;
    }

    /** Applies what has changed in the metadata: assignments, settings, and deleted topics. */
    @SuppressWarnings({"ReferenceEquality", "FutureReturnValueIgnored"}) // Metadata is replaced whenever it changes.
    public synchronized void refresh() {
        partitions
                .entrySet()
                .removeIf(each -> store.partitions().topic(each.getValue().topic.id()) == null);
        partitions.forEach((id, tracked) -> {
            if (store.partitions().topic(id.topic()) != tracked.topic || store.settings() != tracked.settings) {
                settle(id, ANY_LEADER, false);
            }
        });
    }

    @Override
    public boolean areStored() {
        return true;
    }

    @Override
    public List<List<Integer>> place(
            MetadataStateMachine machine, String topic, int firstPartition, int count, int factor) {
        Set<Integer> now = live;
        return IntStream.range(firstPartition, firstPartition + count)
                .mapToObj(index -> placer.place(topic, index, factor, now))
                .toList();
    }

    @Override
    public List<List<Integer>> of(Topic topic) {
        return IntStream.range(0, topic.partitionCount())
                .mapToObj(index -> replicasOf(topic, index))
                .toList();
    }

    @Override
    public @Nullable Reassignment reassignmentOf(TopicPartition id) {
        return read(id, state -> Optional.ofNullable(state.reassignment()), Optional.<Reassignment>empty())
                .orElse(null);
    }

    @Override
    public List<Integer> eligibleLeadersOf(TopicPartition id) {
        return read(id, PartitionState::eligible, List.of());
    }

    @Override
    public synchronized CompletableFuture<Boolean> elect(TopicPartition id, boolean unclean) {
        Leadership.Leader leader = leaderOf(id);
        CompletableFuture<?> election = leader == null
                ? null
                : unclean
                        ? settle(id, ANY_LEADER, true)
                        : moveLeader(id, leader.replicas().get(0));
        Leadership.Leader elected = leaderOf(id);
        return election == null
                ? completedFuture(false)
                : election.thenApply(loaded -> elected != null && elected.nodeId() != Leadership.NOBODY);
    }

    private <T> T read(TopicPartition id, Function<PartitionState, T> query, T ifUnknown) {
        PartitionState state = stateOf(id);
        if (state == null) {
            return ifUnknown;
        }
        synchronized (state) {
            return query.apply(state);
        }
    }

    /** A topic that was stored with one broker, or with others than these, is spread as a new one would be. */
    private List<Integer> replicasOf(Topic topic, int index) {
        List<Integer> stored =
                index < topic.replicas().size() ? topic.replicas().get(index) : List.of();
        return !stored.isEmpty() && ids().containsAll(stored)
                ? stored
                : placer.place(
                        topic.name(),
                        index,
                        stored.isEmpty() ? SimulationSettings.DEFAULT_REPLICATION_FACTOR : stored.size(),
                        Set.copyOf(ids()));
    }

    /**
     * A state is made at its first use. Every change of the brokers first makes those of all partitions, so one that is made
     * later belongs to a partition that was empty at that change.
     */
    private @Nullable PartitionState stateOf(TopicPartition id) {
        Topic topic = store.partitions().topic(id.topic());
        if (topic == null || !topic.hasPartition(id.partition())) {
            return null;
        }
        Tracked known = partitions.get(id);
        if (known == null || !known.topic.id().equals(topic.id())) {
            BrokerSettings settings = store.settings();
            known = partitions.compute(
                    id,
                    (same, old) -> old != null && old.topic.id().equals(topic.id())
                            ? old
                            : new Tracked(
                                    new PartitionState(
                                            replicasOf(topic, id.partition()), firstEpoch, conditions(topic, 0, false)),
                                    topic,
                                    settings));
        }
        return known.state;
    }

    /** Holds the partition's lock, so that no record is appended between reading the log's end and limiting its high watermark. */
    private CompletableFuture<?> settle(TopicPartition id, int wantedLeader, boolean unclean) {
        PartitionState state = stateOf(id);
        Topic topic = store.partitions().topic(id.topic());
        if (state == null || topic == null || !(store.partitions().replica(id) instanceof Result.Ok<Partition> open)) {
            return completedFuture(null);
        }
        Partition partition = open.value();
        int epochBefore = state.leader().epoch();
        store.recordEpoch(epochBefore + 1);
        partitions.put(id, new Tracked(state, topic, store.settings()));
        synchronized (partition) {
            long logEndOffset = partition.log().endOffset();
            long endOffset;
            synchronized (state) {
                state.reassignTo(replicasOf(topic, id.partition()));
                endOffset = state.settle(conditions(topic, logEndOffset, unclean), wantedLeader);
            }
            if (endOffset < logEndOffset && !Topic.isInternal(id.topic()) && !TopicSettings.isTiered(topic)) {
                store.truncate(partition, endOffset);
            }
            if (store.partitions().replica(id) instanceof Result.Ok<Partition> current) {
                limitHighWatermark(current.value());
            }
        }
        Leadership.Leader leader = state.leader();
        if (leader.epoch() == epochBefore) {
            return completedFuture(null);
        }
        partition.highWatermark().wake();
        return Topic.isInternal(id.topic())
                ? store.reloadCoordinator(id, leader.nodeId() != Leadership.NOBODY)
                : completedFuture(null);
    }

    private void limitHighWatermark(Partition partition) {
        synchronized (partition) {
            partition.limitHighWatermark(highWatermarkLimit(partition.id()));
        }
    }

    private PartitionState.Conditions conditions(Topic topic, long logEndOffset, boolean unclean) {
        var settings = new TopicSettings(topic.settings(), store.settings());
        Map<Integer, Long> held = Topic.isInternal(topic.name()) ? Map.of() : Map.copyOf(heldSinceMs);
        return new PartitionState.Conditions(
                live,
                held.keySet(),
                held.keySet().stream()
                        .filter(id -> clock.ageMs(held.getOrDefault(id, 0L)) >= maxLagMs)
                        .collect(Collectors.toSet()),
                Integer.parseInt(settings.text(TopicSetting.MIN_INSYNC_REPLICAS)),
                unclean || Boolean.parseBoolean(settings.text(TopicSetting.UNCLEAN_LEADER_ELECTION)),
                logEndOffset);
    }

    /** Kafka's leaders look for lagging followers twice in each {@code replica.lag.time.max.ms}. */
    @SuppressWarnings("FutureReturnValueIgnored") // No coordinator moves for a held follower.
    private void checkLagLater(int brokerId, long sinceMs, long delayMs) {
        timers.schedule(delayMs + 1, () -> {
            if (Long.valueOf(sinceMs).equals(heldSinceMs.get(brokerId))) {
                settleAll();
                checkLagLater(brokerId, sinceMs, maxLagMs / 2);
            }
        });
    }
}
