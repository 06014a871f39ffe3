package io.brooklet.admin.operation;

import io.brooklet.admin.schema.RecordDecoder;
import io.brooklet.admin.schema.RecordSchemas;
import io.brooklet.broker.coordinator.TopicDeletion;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.schema.RegisteredSchemas;
import io.brooklet.wire.Printable;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The operations on topics, records and groups that the admin API and the test controls offer. Any thread may call it.
 * Every method may throw {@link OperationException}.
 */
public final class AdminOperations implements AutoCloseable {
    private final OperationThread thread = new OperationThread();

    private final BrokerInstance instance;

    private final Listener listener;
    private final Supplier<RecordSchemas> schemas;

    /** Is told of the changes that are made here, on the operations' thread. */
    public interface Listener {
        Listener NONE = new Listener() {};

        /** May refuse the write by throwing {@link OperationException}. */
        default void beforeWrite() {}

        default void afterChange() {}
    }

    /** A function that reads the broker's state. It must be bounded, since other operations wait for it. */
    public interface Inspection<S, T> {
        T at(S subject) throws IOException;
    }

    /** The supplier loads the schema registry, so it is called only when that is needed. */
    public AdminOperations(BrokerInstance instance, Listener listener, Supplier<RecordSchemas> schemas) {
        this.schemas = schemas;
        this.instance = instance;
        this.listener = listener;
    }

    public BrokerInstance instance() {
        return instance;
    }

    public RecordSchemas schemas() {
        return schemas.get();
    }

    /** Whether there may be any schemas. Asking does not load the registry. */
    public boolean hasSchemas() {
        return node().partitions().topic(RecordSchemas.TOPIC) != null;
    }

    /** See {@link RegisteredSchemas#idsOf}. */
    public CompletableFuture<Set<Integer>> schemaIdsOf(String subject) {
        return thread.submit(() -> hasSchemas() ? schemas().idsOf(subject) : Set.of());
    }

    public RecordDecoder decoderOf(String topic) {
        return new RecordDecoder(topic, inspect(node -> hasSchemas()) ? schemas : null);
    }

    /** See {@link RecordDecoder}. */
    public List<PartitionedRecord> decode(String topic, List<PartitionedRecord> records) {
        RecordDecoder decoder = decoderOf(topic);
        return inspect(node -> records.stream()
                .map(each -> new PartitionedRecord(each.partition(), decoder.decode(each.record())))
                .toList());
    }

    public <T> T inspect(Inspection<BrokerServer, T> inspect) {
        return thread.call(() -> inspect.at(node()));
    }

    public Leaders leaders() {
        return new Leaders(this);
    }

    public ClusterGroups groups() {
        return new ClusterGroups(this);
    }

    public <T> T inspectTopic(String name, Inspection<HostedTopic, T> inspect) {
        return inspect(node -> inspect.at(topicAdmin().find(name)));
    }

    public <T> T inspectPartition(String topic, int index, Inspection<Partition, T> inspect) {
        return inspectTopic(topic, hosted -> inspect.at(TopicAdmin.partition(hosted, index)));
    }

    /** For use on the operations' thread. It throws for a partition that is missing or offline. */
    public static Partition partitionOf(HostedTopic topic, int index) {
        return TopicAdmin.partition(topic, index);
    }

    /** The number of partitions of each topic but the internal ones, by name. */
    public SortedMap<String, Integer> topics() {
        return inspect(node -> {
            var counts = new TreeMap<String, Integer>();
            topicAdmin()
                    .all()
                    .forEach(hosted ->
                            counts.put(hosted.topic().name(), hosted.topic().partitionCount()));
            return counts;
        });
    }

    public void createTopic(BrokerSpec.TopicSpec topic) {
        change(node -> topicAdmin().create(topic));
    }

    public void createTopicIfAbsent(BrokerSpec.TopicSpec topic) {
        change(node -> topicAdmin().createIfAbsent(topic));
    }

    public void deleteTopic(String name) {
        change(node -> topicAdmin().delete(name));
    }

    public void growTopic(String name, int partitionCount) {
        change(node -> topicAdmin().grow(name, partitionCount));
    }

    /** See {@link TopicAdmin#configure}. */
    public void configureTopic(String name, Map<String, @Nullable String> changes) {
        change(node -> topicAdmin().configure(name, changes));
    }

    /** See {@link RecordWriter#write}. */
    public List<PartitionedRecord> write(String topic, List<PartitionedRecord> records) {
        return runAndNotify(node -> {
            listener.beforeWrite();
            return new RecordWriter(
                            topicAdmin(), node.replication().leaderClient(), this::schemaIdsOf, instance.clock())
                    .write(topic, records);
        });
    }

    /** The first committed records from an offset on, of one partition or else of each in turn. */
    public List<PartitionedRecord> read(
            String topic, @Nullable Integer partition, long fromOffset, ReadLimit readLimit) {
        return inspect(node -> {
            var records = new ArrayList<PartitionedRecord>();
            for (TopicPartition id : topicAdmin().partitionsOf(topic, partition)) {
                for (LogRecord record : readLimit.readFrom(leaders(), id, fromOffset)) {
                    records.add(new PartitionedRecord(id.partition(), record));
                }
            }
            return records;
        });
    }

    /** Refuses a group that another node coordinates, and says which. */
    public void requireCoordinatorOf(String groupId) {
        groupAdmin().requireCoordinatorOf(groupId);
    }

    /** Returns once the Raft group's leader has handed it to this node. */
    public void lead(String raftGroup) {
        inspect(node -> {
            Quorum quorum = node.cluster().quorum();
            if (quorum == null
                    || quorum.groups().stream().noneMatch(group -> group.name().equals(raftGroup))) {
                throw OperationException.unknown("name", "There is no Raft group " + Printable.of(raftGroup) + ".");
            }
            if (!Await.of(
                    quorum.moveLeader(raftGroup, node.cluster().leadership().localNodeId()))) {
                throw OperationException.unable(
                        "This node has no replica of " + raftGroup + " that is in sync with a leader.");
            }
            return raftGroup;
        });
    }

    /** Waits for the operations under way, and refuses later ones. */
    @Override
    public void close() {
        thread.close();
    }

    /** The running broker. Read its files only on the operations' thread, where no interrupt can close them. */
    public BrokerServer node() {
        BrokerServer node = instance.node();
        if (node == null) {
            throw OperationException.unable("The broker has crashed: restart it first.");
        }
        return node;
    }

    /** The thread that runs the operations. Whatever stops and starts the broker must use it too. */
    public OperationThread thread() {
        return thread;
    }

    /** For use on the operations' thread. */
    public TopicAdmin topicAdmin() {
        BrokerServer node = node();
        return new TopicAdmin(
                node.partitions(),
                node.controller(),
                new TopicDeletion(node.controller(), node.coordinators(), node.settings()),
                node.settings());
    }

    /** For use on the operations' thread. */
    public GroupAdmin groupAdmin() {
        BrokerServer node = node();
        return new GroupAdmin(
                node.coordinators().groups(), node.shares(), node.cluster().leadership(), topicAdmin(), leaders());
    }

    private void change(Consumer<BrokerServer> action) {
        runAndNotify(node -> {
            action.accept(node);
            return true;
        });
    }

    <T> T runAndNotify(Inspection<BrokerServer, T> work) {
        T result = inspect(work);
        listener.afterChange();
        return result;
    }
}
