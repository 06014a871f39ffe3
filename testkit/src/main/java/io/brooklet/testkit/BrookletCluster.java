package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.server.HttpAddress;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Several brokers in the test's JVM, which replicate partitions and elect real leaders. Any thread may use it.
 *
 * <pre>{@code
 * try (var cluster = Brooklet.builder().topic("orders", 3).startCluster(3)) {
 *     cluster.crash(cluster.leaderOf("orders", 0));
 * }
 * }</pre>
 *
 * <p>It throws as {@link Brooklet} does. A method that waits does so for up to a minute.
 */
public final class BrookletCluster implements AutoCloseable {
    private final ClusterNodes nodes;
    private final IntFunction<BrokerSpec> specs;
    private final ClientAccess access;

    private int lastNodeId;

    BrookletCluster(int voterCount, IntFunction<BrokerSpec> specs, ClientAccess access) {
        this.specs = specs;
        this.access = access;
        nodes = new ClusterNodes(voterCount);
        try {
            while (lastNodeId < voterCount) {
                nodes.add(specs.apply(++lastNodeId));
            }
            nodes.restart(nodes.ids());
            awaitInSync();
            nodes.awaitTrue("the leaders to be spread over the nodes", this::areLeadersSpread);
        } catch (RuntimeException | Error e) {
            nodes.close();
            throw e;
        }
    }

    public List<Integer> nodeIds() {
        return nodes.ids();
    }

    /** The value for a client's {@code bootstrap.servers}, with every node in it. */
    public String bootstrapServers() {
        return nodeIds().stream().map(this::addressOf).collect(Collectors.joining(","));
    }

    /** The host and port of one node. They stay the same when it restarts. */
    public String addressOf(int nodeId) {
        return nodes.instance(nodeId).listeners().get(0).advertised().toString();
    }

    /** See {@link Brooklet#clientProperties()}. */
    public Map<String, Object> clientProperties() {
        return access.clientProperties(bootstrapServers(), null);
    }

    /** See {@link Brooklet#clientProperties(Map)}. */
    public Map<String, Object> clientProperties(Map<String, ?> own) {
        return access.withShortcuts(bootstrapServers(), own);
    }

    /** See {@link Brooklet#clientProperties(String)}. */
    public Map<String, Object> clientProperties(String user) {
        return access.clientProperties(bootstrapServers(), requireNonNull(user, "user"));
    }

    /** The folder that has a node's logs. */
    public Path dataDir(int nodeId) {
        return nodes.instance(nodeId).dataFolders().get(0);
    }

    public void createTopic(String name, int partitions) {
        createTopic(name, partitions, Map.of());
    }

    /** Creates a topic, which must not exist. Each partition gets three replicas, or {@code default.replication.factor} if that is more. */
    public synchronized void createTopic(String name, int partitions, Map<String, ?> settings) {
        BrokerSpec.TopicSpec topic = BrookletBuilder.topicSpec(name, partitions, settings);
        Exceptions.run(
                () -> nodes.controls(nodes.majority().firstKey()).operations().createTopic(topic));
    }

    /** The id of a partition's leader. Waits until the running, connected nodes agree that one of them leads. */
    public synchronized int leaderOf(String topic, int partition) {
        return awaitLeader(existing(topic, partition));
    }

    /** The same for the coordinator of a group of any kind. */
    public synchronized int coordinatorOf(String group) {
        return awaitLeader(anyNode().coordinators().groups().partitionOf(group));
    }

    /** The same for the coordinator of a transactional id. */
    public synchronized int transactionCoordinatorOf(String transactionalId) {
        return awaitLeader(anyNode().coordinators().transactions().partitionOf(transactionalId));
    }

    /**
     * Moves a partition's leadership to the node, where it stays until the node fails or it is moved again. The other
     * partitions of its Raft group move too. A node that has no replica of it first takes the place of its last replica.
     */
    public synchronized void moveLeader(String topic, int partition, int nodeId) {
        TopicPartition id = existing(topic, partition);
        Quorum newLeader = requireNonNull(nodes.running(nodeId).cluster().quorum());
        if (!nodes.majority().containsKey(nodeId)) {
            throw new IllegalStateException("Node " + nodeId + " is isolated.");
        }
        var replicas = new ArrayList<>(replicasOf(topic, partition));
        if (!replicas.contains(nodeId)) {
            replicas.set(replicas.size() - 1, nodeId);
            reassign(topic, partition, replicas);
        }
        nodes.awaitTrue(
                "node " + nodeId + " to lead " + id,
                () -> newLeader.moveLeader(newLeader.nameOfGroup(id), nodeId).join() && awaitLeader(id) == nodeId);
    }

    /** The nodes that have a partition, its preferred leader first. */
    public synchronized List<Integer> replicasOf(String topic, int partition) {
        return anyNode()
                .cluster()
                .leadership()
                .leaderOf(existing(topic, partition))
                .replicas();
    }

    /** Moves a partition to the nodes, and returns once it has a leader there. The first is its preferred leader. */
    public synchronized void reassign(String topic, int partition, List<Integer> nodeIds) {
        TopicPartition id = existing(topic, partition);
        Controller controller = anyNode().controller();
        Failure refusal = controller.refusalOfReassignment(
                nodeIds, replicasOf(topic, partition).size());
        if (refusal != null) {
            throw new IllegalArgumentException(refusal.message());
        }
        requireSuccess(controller
                .<String, Topic>each(
                        List.of(topic),
                        (machine, step, name) -> machine.find(name).flatMap(found -> {
                            var replicas = new ArrayList<>(found.replicas());
                            replicas.set(partition, List.copyOf(nodeIds));
                            return machine.reassign(step, found, replicas);
                        }))
                .join()
                .get(0));
        nodes.awaitTrue(
                id + " to be on the nodes " + nodeIds,
                () -> nodes.majority().values().stream()
                        .map(node -> node.cluster().leadership())
                        .allMatch(view -> view.assignments().reassignmentOf(id) == null
                                && view.leaderOf(id).replicas().equals(nodeIds)));
        awaitLeader(id);
    }

    /** Starts one more node, which has no vote on the metadata, and returns its id. It gets replicas of new partitions, and those that are reassigned to it. */
    public synchronized int addNode() {
        nodes.majority();
        int id = ++lastNodeId;
        nodes.add(specs.apply(id));
        nodes.restart(List.of(id));
        nodes.awaitTrue(
                "the others to see node " + id,
                () -> nodes.majority().values().stream()
                        .allMatch(node ->
                                node.cluster().leadership().nodes().stream().anyMatch(each -> each.id() == id)));
        return id;
    }

    /** Removes and closes a node that {@link #addNode} started. Reassign its replicas first. */
    public synchronized void removeNode(int nodeId) {
        nodes.server(nodeId);
        requireSuccess(
                requireNonNull(anyNode().cluster().quorum()).unregister(nodeId).join());
        nodes.remove(nodeId);
    }

    /** Stops a node as SIGTERM would: it first transfers its leadership to the other nodes. */
    public synchronized void stop(int nodeId) {
        nodes.stop(nodeId, /* cleanly= */ true);
    }

    /** Stops a node as {@code kill -9} would. The others elect new leaders about a second later. */
    public synchronized void crash(int nodeId) {
        nodes.stop(nodeId, /* cleanly= */ false);
    }

    /**
     * Starts nodes again, and returns once they serve. Any that are running are stopped first. With those that are left they
     * must make a majority.
     */
    public synchronized void restart(int... nodeIds) {
        nodes.restart(IntStream.of(nodeIds).boxed().distinct().toList());
    }

    /** Partitions a node from the others, until {@link #heal} or its restart. Clients still reach it. */
    public synchronized void isolate(int nodeId) {
        nodes.setIsolated(nodeId, true);
    }

    public synchronized void heal(int nodeId) {
        nodes.setIsolated(nodeId, false);
    }

    /** Has the fault act on the requests that reach one node. See {@link Brooklet#inject}. */
    public InjectedFault inject(int nodeId, Fault fault) {
        FaultInjector faults = Exceptions.call(nodes.controls(nodeId)::faults);
        return new InjectedFault(faults, faults.add(fault.rule()));
    }

    /** What one node knows of the topics, the groups that it coordinates, and its recent requests. See {@link Brooklet#report()}. */
    public String report(int nodeId) {
        return Exceptions.call(nodes.controls(nodeId)::report);
    }

    /** The address of a node's console and HTTP API. It needs the setting {@code brooklet.http.port=0}. */
    public String httpUrl(int nodeId) {
        HttpAddress http = nodes.server(nodeId).http();
        if (http == null) {
            throw new IllegalStateException("The nodes have no HTTP port: set brooklet.http.port to 0.");
        }
        return http.url();
    }

    /** Like {@link Brooklet#schemaRegistryUrl}, for one node. All the nodes serve the same schemas. */
    public String schemaRegistryUrl(int nodeId) {
        return Exceptions.call(nodes.server(nodeId)::openRegistryPort).urlWithLogin();
    }

    public boolean isRunning(int nodeId) {
        return nodes.instance(nodeId).node() != null;
    }

    /** Waits until every partition has a leader, and its in-sync replicas are just those that are running and not isolated. */
    public synchronized void awaitInSync() {
        Set<Integer> expected = nodes.majority().keySet();
        nodes.awaitTrue(
                "the nodes " + expected + " to be in sync",
                () -> leaders()
                        .allMatch(leader -> expected.contains(leader.nodeId())
                                && leader.inSync()
                                        .equals(leader.replicas().stream()
                                                .filter(expected::contains)
                                                .toList())));
    }

    /** Stops every node, and deletes the data unless the folder was the test's own. A second call does nothing. */
    @Override
    public synchronized void close() {
        nodes.close();
    }

    @Override
    public String toString() {
        return "Brooklet at " + bootstrapServers();
    }

    private static void requireSuccess(Result<?> result) {
        if (result instanceof Result.Failed<?> failed) {
            throw new IllegalStateException(failed.failure().message());
        }
    }

    BrokerServer anyNode() {
        return nodes.majority().values().iterator().next();
    }

    private TopicPartition existing(String name, int partition) {
        Topic topic = anyNode().partitions().topic(name);
        if (topic == null || !topic.hasPartition(partition)) {
            throw new IllegalArgumentException("There is no partition " + name + "-" + partition + ".");
        }
        return new TopicPartition(name, partition);
    }

    private int awaitLeader(TopicPartition partition) {
        SortedMap<Integer, BrokerServer> majority = nodes.majority();
        return nodes.await("a leader of " + partition, () -> {
            Set<Integer> named = majority.values().stream()
                    .map(node -> node.cluster().leadership().leaderOf(partition).nodeId())
                    .collect(Collectors.toSet());
            return named.stream()
                    .filter(id -> named.size() == 1 && majority.containsKey(id))
                    .findAny();
        });
    }

    /** The leader of every Raft group, as each node sees it. */
    private Stream<Leadership.Leader> leaders() {
        return nodes.majority().values().stream()
                .flatMap(node -> requireNonNull(node.cluster().quorum()).groups().stream())
                .map(Quorum.RaftGroup::leader);
    }

    private boolean areLeadersSpread() {
        return nodes.majority().values().stream()
                .flatMap(node -> requireNonNull(node.cluster().quorum()).groups().stream()
                        .skip(1))
                .map(Quorum.RaftGroup::leader)
                .allMatch(leader -> leader.nodeId() == leader.replicas().get(0)
                        && leader.inSync().equals(leader.replicas()));
    }
}
