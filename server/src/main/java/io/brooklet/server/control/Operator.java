package io.brooklet.server.control;

import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.server.node.Plan;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.Quorum;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.LogRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a person can see and change in any broker. Any thread may call it. Every method may throw {@link ControlException}.
 */
public final class Operator implements AutoCloseable {
    final ControlThread thread = new ControlThread();

    private final Host host;

    private final @Nullable Rig rig;

    /** A reading of the broker's state. It must be bounded, since others wait for it. */
    public interface Look<S, T> {
        T at(S subject) throws IOException;
    }

    public Operator(Host host) {
        this(host, null);
    }

    Operator(Host host, @Nullable Rig rig) {
        this.host = host;
        this.rig = rig;
    }

    public Host host() {
        return host;
    }

    public <T> T look(Look<Node, T> look) {
        return thread.call(() -> look.at(node()));
    }

    /** For what the coordinators must be asked. */
    public <T> T ask(Function<Node, CompletableFuture<Result<T>>> question) {
        return look(node -> Outcomes.valueOf(question.apply(node)));
    }

    public <T> T lookAtTopic(String name, Look<HostedTopic, T> look) {
        return look(node -> look.at(new Topics(node).find(name)));
    }

    public <T> T lookAtPartition(String topic, int index, Look<Partition, T> look) {
        return lookAtTopic(topic, hosted -> look.at(Topics.partition(hosted, index)));
    }

    /** For use within a look. It refuses a partition that is missing or offline. */
    public static Partition partitionOf(HostedTopic topic, int index) {
        return Topics.partition(topic, index);
    }

    /** The number of partitions of each topic but the internal ones, by name. */
    public SortedMap<String, Integer> topics() {
        return look(node -> {
            var counts = new TreeMap<String, Integer>();
            new Topics(node)
                    .all()
                    .forEach(hosted ->
                            counts.put(hosted.topic().name(), hosted.topic().partitionCount()));
            return counts;
        });
    }

    public void createTopic(Plan.WantedTopic topic) {
        change(node -> new Topics(node).create(topic));
    }

    public void deleteTopic(String name) {
        change(node -> new Topics(node).delete(name));
    }

    public void growTopic(String name, int partitionCount) {
        change(node -> new Topics(node).grow(name, partitionCount));
    }

    /** See {@link Topics#configure}. */
    public void configureTopic(String name, Map<String, @Nullable String> changes) {
        change(node -> new Topics(node).configure(name, changes));
    }

    /** See {@link Writes#write}. */
    public List<PlacedRecord> write(String topic, List<PlacedRecord> records) {
        return signalled(node -> new Writes(nodeWithRoom(), host.clock()).write(topic, records));
    }

    /** The first committed records from an offset on, of one partition or else of each in turn. */
    public List<PlacedRecord> read(String topic, @Nullable Integer partition, long fromOffset, Allowance allowance) {
        return lookAtTopic(topic, hosted -> {
            int last = partition != null ? partition : hosted.topic().partitionCount() - 1;
            var records = new ArrayList<PlacedRecord>();
            for (int index = partition != null ? partition : 0; index <= last && allowance.hasRoom(); index++) {
                var committed = new CommittedRecords(Topics.partition(hosted, index), fromOffset);
                for (LogRecord record : committed.list(allowance)) {
                    records.add(new PlacedRecord(index, record));
                }
            }
            return records;
        });
    }

    /** Refuses a group that another node coordinates, and says which. */
    public void requireCoordinatorOf(String groupId) {
        new Groups(node()).requireCoordinatorOf(groupId);
    }

    /** See {@link Groups#pendingCommits}. */
    public Set<TopicPartition> pendingCommits(String groupId, Set<TopicPartition> partitions) {
        return look(node -> new Groups(node).pendingCommits(groupId, partitions));
    }

    /** Returns where the group stands afterwards, or would stand. */
    public List<OffsetReset.Move> resetOffsets(String groupId, OffsetReset reset) {
        return signalled(node -> reset.apply(new Groups(node), groupId));
    }

    /** Returns once the Raft group's leader has handed it to this node. */
    public void lead(String raftGroup) {
        look(node -> {
            Quorum quorum = node.quorum();
            if (quorum == null
                    || quorum.groups().stream().noneMatch(group -> group.name().equals(raftGroup))) {
                throw ControlException.unknown("name", "There is no Raft group " + Printable.of(raftGroup) + ".");
            }
            if (!Outcomes.of(quorum.moveLeader(raftGroup, node.leadership().localNodeId()))) {
                throw ControlException.unable(
                        "This node is not in sync with a leader of " + raftGroup + ": try again.");
            }
            return raftGroup;
        });
    }

    public void deleteGroup(String groupId) {
        change(node -> new Groups(node).delete(groupId));
    }

    /** Waits for the operations under way, and refuses later ones. */
    @Override
    public void close() {
        thread.close();
    }

    /** Its files must be read only within a look, where no interrupt can close them. */
    public Node node() {
        Node node = host.node();
        if (node == null) {
            throw ControlException.unable("The broker has crashed: restart it first.");
        }
        return node;
    }

    Node nodeWithRoom() {
        requireRoom();
        return node();
    }

    void requireRoom() {
        if (rig != null && rig.disk.isFull()) {
            throw ControlException.unable("The disk is full: free it first.");
        }
    }

    private void change(Consumer<Node> action) {
        signalled(node -> {
            action.accept(node);
            return true;
        });
    }

    /** A test may be waiting for what has changed. */
    private <T> T signalled(Look<Node, T> work) {
        T result = look(work);
        if (rig != null) {
            rig.journal.signal();
        }
        return result;
    }
}
