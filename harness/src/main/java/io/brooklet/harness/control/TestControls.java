package io.brooklet.harness.control;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Await;
import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.operation.OperationThread;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.DataFolderTask;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.harness.chaos.Chaos;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.harness.finding.Findings;
import io.brooklet.harness.match.MatchedRecords;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The controls that a test has over a broker. Any thread may call them. Every method may throw {@link
 * OperationException}.
 */
public final class TestControls implements AutoCloseable {
    /** How long a wait lasts if it is not told. */
    public static final Duration DEFAULT_WAIT = Duration.ofSeconds(30);

    private static final Duration MAX_ADVANCE = Duration.ofDays(36_500);

    private final AdminOperations operations;
    private final OperationThread thread;
    private final BrokerInstance instance;
    private final TestHooks hooks;
    private final StateSnapshots snapshots;
    private final AdvanceListeners advanceListeners = new AdvanceListeners();

    /** A snapshot's number, from 1, and its name if it has one. */
    public record SnapshotSummary(int snapshot, @Nullable String name) {}

    private interface Action {
        void run() throws IOException;
    }

    /** The operations must have the hooks as their listener. */
    public TestControls(AdminOperations operations, TestHooks hooks) {
        this.operations = operations;
        this.hooks = hooks;
        instance = operations.instance();
        thread = operations.thread();
        snapshots = new StateSnapshots(operations, hooks);
        hooks.attachTo(operations);
    }

    /** The admin operations. They share the controls' thread, so they never see a broker in the middle of a reset. */
    public AdminOperations operations() {
        return operations;
    }

    public BrokerControls brokers() {
        return new BrokerControls(operations, hooks);
    }

    public Chaos chaos() {
        thread.requireOpen();
        requireSingleNode("Chaos");
        return hooks.chaos;
    }

    /** See {@link Chaos#awaitKillPoint}. */
    public boolean awaitKillPoint(String groupId, Duration limit) throws InterruptedException {
        ConditionWaiter.requireWaitable("timeout", limit);
        return chaos().awaitKillPoint(groupId, limit);
    }

    public Findings findings() {
        requireSingleNode("Looking for findings");
        return thread.call(() -> hooks.findings.findings(instance.node()));
    }

    /** See {@link TimeAdvancer#advance}. */
    public void advance(Duration by) {
        if (by.isNegative() || by.compareTo(MAX_ADVANCE) > 0) {
            throw OperationException.invalid("by", "Time can advance by zero to a hundred years, not by " + by + ".");
        }
        change(() -> {
            timeAdvancer().advance(by.toMillis());
            SimulatedBrokers simulated = node().simulatedBrokers();
            if (simulated != null) {
                Await.of(simulated.settleAll());
            }
        });
        advanceListeners.runAll();
    }

    /** The sum of all advances, which no reset or restore lowers. */
    public long advancedMs() {
        return hooks.clock.advancedMs();
    }

    public AdvanceListeners advanceListeners() {
        return advanceListeners;
    }

    /** Compacts all of a topic, up to its first open transaction. */
    public void compact(String topic) {
        change(() -> timeAdvancer().compact(operations.topicAdmin().find(topic)));
    }

    public boolean isRunning() {
        try {
            return thread.call(() -> instance.node() != null);
        } catch (OperationException closed) {
            return false;
        }
    }

    public FaultInjector faults() {
        thread.requireOpen();
        return hooks.faults;
    }

    /** Drops the members of a group that have the given member id or client id. */
    public void expireMember(String groupId, String id) {
        change(() -> {
            List<MemberView> members = membersOf(groupId);
            List<MemberView> named = members.stream()
                    .filter(each ->
                            each.memberId().equals(id) || each.clientId().equals(id))
                    .toList();
            if (named.isEmpty()) {
                throw OperationException.unknown(
                        "member",
                        "Group " + Printable.of(groupId) + " has no member with the member id or client id "
                                + Printable.of(id)
                                + OperationException.guess(
                                        id,
                                        members.stream()
                                                .map(MemberView::clientId)
                                                .toList()));
            }
            GroupCoordinator groups = requireWritableBroker().coordinators().groups();
            named.forEach(member -> Await.of(groups.expire(groupId, member.memberId())));
        });
    }

    /** Drops whatever members a group has. */
    public void expireAllMembers(String groupId) {
        change(() -> {
            GroupCoordinator groups = node().coordinators().groups();
            operations.groupAdmin().progress().groups().stream()
                    .filter(group -> group.id().equals(groupId))
                    .flatMap(group -> group.members().stream())
                    .forEach(member -> Await.of(groups.expire(groupId, member.memberId())));
        });
    }

    /** Has every later reset and restore create the topic as it is defined now. */
    public void keepTopic(String name) {
        change(() -> snapshots.keptTopics.add(operations.topicAdmin().find(name).topic()));
    }

    public void setDiskFull(boolean full) {
        change(() -> hooks.disk.setFull(full));
    }

    public void crash() {
        change(() -> {
            node();
            instance.crash();
        });
    }

    /** A broker that is running is stopped cleanly first. */
    public void restart() {
        change(() -> {
            hooks.beforeWrite();
            instance.stopNode(/* cleanly= */ true);
            instance.start(DataFolderTask.NONE, node -> {});
        });
    }

    public void reset(boolean keepsTopics) {
        requireSingleNode("A reset");
        change(() -> snapshots.reset(keepsTopics));
    }

    /** It replaces an earlier snapshot of that name. */
    public int snapshot(@Nullable String name) {
        requireSingleNode("A snapshot");
        return thread.call(() -> {
            requireWritableBroker();
            return snapshots.snapshot(name);
        });
    }

    public List<SnapshotSummary> snapshots() {
        return thread.call(snapshots.store::list);
    }

    public void saveSnapshot(int id, Path file) {
        change(() -> SnapshotArchive.write(snapshots.store.get(id), file));
    }

    /** With no id, the newest snapshot. */
    public void restore(@Nullable Integer id) {
        requireSingleNode("A restore");
        change(() -> snapshots.restore(id));
    }

    public void restoreNamed(String name) {
        requireSingleNode("A restore");
        change(() -> snapshots.restore(snapshots.store.idOf(name)));
    }

    public void restoreFile(Path file) {
        requireSingleNode("A restore");
        change(() -> snapshots.restoreFile(file));
    }

    /** Restores a snapshot of another broker in this process, which must still be open. */
    public void restoreFrom(TestControls other, int id) {
        requireSingleNode("A restore");
        StoredSnapshot snapshot = other.thread.call(() -> other.snapshots.store.get(id));
        change(() -> snapshots.restoreForeign(snapshot));
    }

    /** Blocks the caller's thread. */
    public void await(WaitCondition condition, Duration limit) throws InterruptedException {
        requireSingleNode("Waiting for a group");
        new ConditionWaiter(operations, hooks).await(condition, limit);
    }

    /** Blocks the caller's thread, on which the pattern runs. */
    public void await(RecordWait wait, MatchedRecords matched, Duration limit) throws InterruptedException {
        new ConditionWaiter(operations, hooks).await(wait, matched, limit);
    }

    public GroupPositions positions(String groupId) {
        requireSingleNode("A group's lag");
        return thread.call(() -> {
            GroupProgress progress = operations.groupAdmin().progress();
            return GroupPositions.of(progress, progress.require(groupId));
        });
    }

    /** How many resets and restores there have been. An offset from before one means nothing after it. */
    public int rewinds() {
        return snapshots.rewinds.get();
    }

    /** Null if there is no such topic. */
    public @Nullable Uuid topicId(String topic) {
        BrokerServer node = instance.node();
        Topic found = node == null ? null : node.partitions().topic(topic);
        return found == null ? null : found.id();
    }

    /** The high watermark of each partition, or none if there is no such topic. */
    public List<Long> endOffsets(String topic) {
        return operations.inspect(node -> node.partitions()
                .find(topic)
                .fold(
                        hosted -> IntStream.range(0, hosted.topic().partitionCount())
                                .mapToObj(index -> AdminOperations.partitionOf(hosted, index)
                                        .highWatermark()
                                        .offset())
                                .toList(),
                        failure -> List.of()));
    }

    public String report() {
        return thread.call(() -> FailureReport.of(operations, hooks, null));
    }

    /** Waits for the operations under way, refuses later ones, and deletes the snapshots. */
    @Override
    public void close() throws IOException {

        thread.close();
        snapshots.close();
    }

    private List<MemberView> membersOf(String groupId) {
        operations.requireCoordinatorOf(groupId);
        return operations.groupAdmin().progress().require(groupId).members();
    }

    private BrokerServer node() {
        return operations.node();
    }

    private BrokerServer requireWritableBroker() {
        hooks.beforeWrite();
        return node();
    }

    private TimeAdvancer timeAdvancer() {
        requireSingleNode("Advancing time or compacting");
        BrokerServer node = requireWritableBroker();
        return new TimeAdvancer(node.coordinators(), node.maintenance(), node::logs, hooks.clock);
    }

    /** One node of a cluster cannot age or rewind what the others also hold, and sees only a part of a group's progress. */
    private void requireSingleNode(String control) {
        if (instance.spec().settings().isCluster()) {
            throw OperationException.unable(control + " needs a single broker, and this is a node of a cluster.");
        }
    }

    private void change(Action action) {
        thread.call(() -> {
            action.run();
            hooks.journal.signal();
            return true;
        });
    }
}
