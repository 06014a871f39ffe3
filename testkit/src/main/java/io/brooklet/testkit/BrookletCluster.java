package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.server.HttpAddress;
import io.brooklet.wire.TopicPartition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Several brokers in the test's JVM, which replicate every partition and elect real leaders. Any thread may use it.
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
    private final ClusterNodes nodes = new ClusterNodes();
    private final ClientAccess access;

    BrookletCluster(List<BrokerSpec> specs, ClientAccess access) {
        this.access = access;
        try {
            specs.forEach(nodes::add);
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

    /** Creates a topic, which must not exist. Every node gets a replica of each partition. */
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
     * Moves a partition's leadership to the node, where it stays until the node fails or it is moved again. With n
     * nodes, every nth partition is in the same Raft group as this one, and moves too.
     */
    public synchronized void moveLeader(String topic, int partition, int nodeId) {
        TopicPartition id = existing(topic, partition);
        Quorum newLeader = requireNonNull(nodes.running(nodeId).cluster().quorum());
        if (!nodes.majority().containsKey(nodeId)) {
            throw new IllegalStateException("Node " + nodeId + " is isolated.");
        }
        nodes.awaitTrue(
                "node " + nodeId + " to lead " + id,
                () -> newLeader.moveLeader(newLeader.nameOfGroup(id), nodeId).join() && awaitLeader(id) == nodeId);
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

    /** Waits until every partition has a leader, and its in-sync replicas are just the nodes that are running and not isolated. */
    public synchronized void awaitInSync() {
        Set<Integer> expected = nodes.majority().keySet();
        nodes.awaitTrue(
                "the nodes " + expected + " to be in sync",
                () -> leaders()
                        .allMatch(leader ->
                                expected.contains(leader.nodeId()) && expected.equals(Set.copyOf(leader.inSync()))));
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

    private BrokerServer anyNode() {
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
