package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.ReadLimit;
import io.brooklet.broker.network.NettyStartupOptions;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.schema.RecordPart;
import io.brooklet.harness.chaos.ChaosRun;
import io.brooklet.harness.control.RecordWait;
import io.brooklet.harness.control.TestControls;
import io.brooklet.harness.control.WaitCondition;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.harness.match.MatchedRecords;
import io.brooklet.harness.match.RecordPattern;
import io.brooklet.server.BrookletServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A running broker, on real files and a real port, that a test controls. Any thread may use it, and many can run at once.
 *
 * <pre>{@code
 * try (var kafka = Brooklet.start()) {
 *     // Point any Kafka client at kafka.bootstrapServers().
 * }
 * }</pre>
 *
 * <p>A method throws {@link IllegalArgumentException} if it is given something wrong or unknown, and {@link
 * IllegalStateException} if the broker is in no state to do it. Either way it has changed nothing. A wait that runs out
 * throws {@link AssertionError}, with the {@link #report()} in its message.
 */
public final class Brooklet implements AutoCloseable {
    private final BrookletServer broker;
    private final TestControls controls;

    private final ClientAccess access;

    Brooklet(BrookletServer broker, ClientAccess access) {
        this.broker = broker;
        this.access = access;
        controls = requireNonNull(broker.controls());
    }

    /** Starts a broker on a free loopback port, with a temporary data folder. It serves by the time this returns. */
    public static Brooklet start() {
        return builder().start();
    }

    public static BrookletBuilder builder() {
        NettyStartupOptions.preload(/* embedded= */ true);
        return new BrookletBuilder();
    }

    /** The value for a client's {@code bootstrap.servers}. */
    public String bootstrapServers() {
        return broker.instance().bootstrapServers();
    }

    /** A new map with the settings that a Java client needs to connect, including TLS and SASL. */
    public Map<String, Object> clientProperties() {
        return access.clientProperties(bootstrapServers(), null);
    }

    /** The same with your own settings, and shorter heartbeats, fetches and back-offs where you have set none. */
    public Map<String, Object> clientProperties(Map<String, ?> own) {
        return access.withShortcuts(bootstrapServers(), own);
    }

    /** Like {@link #clientProperties()}, for one of the users that {@link BrookletBuilder#sasl} added. */
    public Map<String, Object> clientProperties(String user) {
        return access.clientProperties(bootstrapServers(), requireNonNull(user, "user"));
    }

    /**
     * The value for a serializer's {@code schema.registry.url}. The first call opens the registry's port. If the broker
     * needs a login, the URL has one in it.
     */
    public String schemaRegistryUrl() {
        return Exceptions.call(broker::openRegistryPort).urlWithLogin();
    }

    /** Registers a schema of the type {@code AVRO}, {@code PROTOBUF} or {@code JSON} unless it exists, and returns its id. */
    public int registerSchema(String subject, String type, String schema) {
        return Exceptions.call(() -> controls.operations().schemas().register(subject, type, schema));
    }

    /** The broker's data folder. */
    public Path dataDir() {
        return broker.dataFolders().get(0);
    }

    public void createTopic(String name, int partitions) {
        createTopic(name, partitions, Map.of());
    }

    /** Creates a topic, which must not exist. The settings have Kafka's names, such as {@code cleanup.policy}. */
    public void createTopic(String name, int partitions, Map<String, ?> settings) {
        BrokerSpec.TopicSpec topic = BrookletBuilder.topicSpec(name, partitions, settings);
        Exceptions.run(() -> controls.operations().createTopic(topic));
    }

    /** Has each later reset create this topic again, with the partitions and settings that it has now. So does a restore. */
    public void keepTopic(String name) {
        Exceptions.run(() -> controls.keepTopic(name));
    }

    /** The number of partitions of each topic but the internal ones, by name. */
    public SortedMap<String, Integer> topics() {
        return Exceptions.call(controls.operations()::topics);
    }

    /** Writes one record of text, and returns it as it was stored. A null value is a tombstone. */
    public KafkaRecord write(String topic, @Nullable String key, @Nullable String value) {
        return write(topic, List.of(KafkaRecord.of(key, value))).get(0);
    }

    /**
     * Writes records without a client, and returns them with their partitions and offsets. If one is refused, none is
     * written. A topic that does not exist is created, as it would be for a producer.
     */
    public List<KafkaRecord> write(String topic, List<KafkaRecord> records) {
        AdminOperations operations = controls.operations();
        return KafkaRecord.all(
                topic,
                Exceptions.call(() -> operations.write(
                        topic,
                        records.stream()
                                .map(record -> record.toPartitionedRecord(operations::schemas))
                                .toList())));
    }

    /** Writes one record whose value is the JSON, serialized with the latest schema of the subject {@code TOPIC-value}. */
    public KafkaRecord writeJson(String topic, @Nullable String key, String json) {
        return write(topic, List.of(KafkaRecord.of(key, json).withValueSubject(RecordPart.VALUE.subjectOf(topic))))
                .get(0);
    }

    /** All that a {@code read_committed} consumer would get from the topic now, by partition and then by offset. */
    public List<KafkaRecord> read(String topic) {
        return KafkaRecord.all(
                topic, Exceptions.call(() -> controls.operations().read(topic, null, 0, ReadLimit.unlimited())));
    }

    /** Like {@link #read}, but each key and value that was serialized with a schema in the registry is given as JSON. */
    public List<KafkaRecord> readJson(String topic) {
        AdminOperations operations = controls.operations();
        return KafkaRecord.all(
                topic,
                Exceptions.call(
                        () -> operations.decode(topic, operations.read(topic, null, 0, ReadLimit.unlimited()))));
    }

    /**
     * Ages all stored data by this duration, and returns once the work that becomes due has run: segment rolls,
     * retention, compaction, tombstone removal, transaction timeouts, share lock timeouts, and the expiry of offsets
     * and idle producers. Timestamps do not change, later records are not aged, and group sessions are not affected.
     */
    public void advance(Duration by) {
        Exceptions.run(() -> controls.advance(by));
    }

    /**
     * A clock in UTC for the application under test: the real time plus all that was advanced, here or over HTTP. A
     * reset or restore does not put it back. Records may be stamped with it: they are accepted, and age as new ones.
     */
    public Clock clock() {
        return new AdvancedClock(controls, ZoneOffset.UTC);
    }

    /**
     * Runs the listener in each advance from now on, after the broker's own work and on the thread that advances, which
     * gets what it throws. The listener may call this broker.
     */
    public Registration onAdvance(Runnable listener) {
        return controls.advanceListeners().add(requireNonNull(listener, "listener"))::run;
    }

    /**
     * Compacts all of a compacted topic now, up to its first open transaction. Its tombstones stay for their {@code
     * delete.retention.ms}, which {@link #advance} can pass.
     */
    public void compact(String topic) {
        Exceptions.run(() -> controls.compact(topic));
    }

    /** Applies the fault to matching requests from now on. If several faults match, only the oldest applies. */
    public InjectedFault inject(Fault fault) {
        FaultInjector faults = Exceptions.call(controls::faults);
        return new InjectedFault(faults, faults.add(fault.rule()));
    }

    /** The same for the requests that reach one of the {@link #brokers()}. */
    public InjectedFault inject(int nodeId, Fault fault) {
        Exceptions.run(() -> controls.brokers().requireKnown(nodeId));
        return inject(fault.atBroker(nodeId));
    }

    /** The controls of the brokers that {@link BrookletBuilder#brokers} asked for. */
    public Brokers brokers() {
        return new Brokers(controls.brokers());
    }

    /** Removes every fault that was injected. */
    public void clearFaults() {
        Exceptions.call(controls::faults).clear();
    }

    /** Starts chaos on the running broker, or starts it again. See {@link BrookletBuilder#chaos}. */
    public void startChaos(long seed) {
        Exceptions.run(() -> controls.chaos().start(seed, null, null));
    }

    public void stopChaos() {
        Exceptions.run(() -> controls.chaos().stop());
    }

    /** Empty while chaos is off. */
    public OptionalLong chaosSeed() {
        ChaosRun run = Exceptions.call(controls::chaos).run();
        return run == null ? OptionalLong.empty() : OptionalLong.of(run.seed());
    }

    /**
     * Runs a group's only consumer on a new thread. Under chaos it is interrupted at one of its first commits, as if its
     * process had died there, and then run again.
     */
    public RunningConsumer runConsumer(String group, RunningConsumer.Task task) {
        return Exceptions.call(
                () -> new RunningConsumer(controls, requireNonNull(group, "group"), requireNonNull(task, "task")));
    }

    /** The clients' mistakes that their requests prove, since the start or the last reset. Close the producers first. */
    public List<Finding> findings() {
        return Finding.all(Exceptions.call(controls::findings).findings());
    }

    /** Likely mistakes, for which there may also be an innocent reason. */
    public List<Finding> suspicions() {
        return Finding.all(Exceptions.call(controls::findings).suspicions());
    }

    /** Throws {@link AssertionError}, with the {@link #report()}, if there are {@link #findings()}. */
    public void assertNoFindings() {
        List<String> kinds = findings().stream().map(Finding::kind).distinct().toList();
        if (!kinds.isEmpty()) {
            throw new AssertionError("The broker found " + String.join(", ", kinds) + ".\n" + report());
        }
    }

    /** Removes a group member, named by {@code client.id} or member id, as if its session had timed out. */
    public void expireMember(String group, String member) {
        Exceptions.run(() -> controls.expireMember(group, member));
    }

    /** Has every write to the data folder fail until {@link #freeDisk}. Records can still be read. */
    public void fillDisk() {
        Exceptions.run(() -> controls.setDiskFull(true));
    }

    public void freeDisk() {
        Exceptions.run(() -> controls.setDiskFull(false));
    }

    /** Stops the broker as {@code kill -9} would. Its port refuses connections until {@link #restart}. */
    public void crash() {
        Exceptions.run(controls::crash);
    }

    /**
     * Starts the broker again on the same port, recovering its files. If it is running, it is stopped cleanly first. The
     * disk must not be full.
     */
    public void restart() {
        Exceptions.run(controls::restart);
    }

    /** Whether it serves: it has not been closed, and has been restarted since any crash. */
    public boolean isRunning() {
        return controls.isRunning();
    }

    /**
     * Deletes all records, topics, groups and faults, even in a persistent data folder, and creates the builder's
     * topics and loads its seed again. The registered schemas stay. It also recovers a broker that has crashed or has a full disk.
     *
     * <p>Clients reconnect by themselves. A member rejoins at its next heartbeat, which {@link #awaitAssigned(String)}
     * waits for. An open transaction can only be aborted. A running Streams application finds its internal topics
     * empty.
     */
    public void reset() {
        Exceptions.run(() -> controls.reset(/* keepsTopics= */ false));
    }

    /** Like {@link #reset}, but every topic stays, with its partitions and settings and only the seed's records. */
    public void resetKeepingTopics() {
        Exceptions.run(() -> controls.reset(/* keepsTopics= */ true));
    }

    /** Copies all that the broker has stored. Its clients see a quick restart. */
    public Snapshot snapshot() {
        return new Snapshot(controls, Exceptions.call(() -> controls.snapshot(null)));
    }

    /** The same under a name, for {@link #restore(String)}. It replaces an earlier snapshot of that name. */
    public Snapshot snapshot(String name) {
        return new Snapshot(controls, Exceptions.call(() -> controls.snapshot(requireNonNull(name, "name"))));
    }

    /** Returns to the newest snapshot. See {@link #restore(Snapshot)}. */
    public void restore() {
        Exceptions.run(() -> controls.restore(null));
    }

    /** Like {@link #reset}, but to what was stored at the snapshot. Transactions that were open then are aborted. */
    public void restore(Snapshot snapshot) {
        Exceptions.run(() -> snapshot.restoreInto(controls));
    }

    public void restore(String name) {
        Exceptions.run(() -> controls.restoreNamed(name));
    }

    /** Restores a file that {@link Snapshot#saveTo} wrote, on any broker. Its schemas are added to this broker's. */
    public void restore(Path file) {
        Exceptions.run(() -> controls.restoreFile(file));
    }

    /** Waits up to 30 seconds for a group with at least one member. See {@link #awaitAssigned(String, int, Duration)}. */
    public void awaitAssigned(String group) {
        awaitAssigned(group, 1, TestControls.DEFAULT_WAIT);
    }

    /**
     * Waits until a group has so many members, all partitions of those of its topics that exist are assigned, and each
     * is being fetched from. No record that is sent to them afterwards can be missed, whatever
     * {@code auto.offset.reset} is. The members must be polling meanwhile, with no partition paused.
     */
    public void awaitAssigned(String group, int members, Duration limit) {
        Exceptions.await(() -> controls.await(new WaitCondition.Assigned(group, members), limit));
    }

    /** Waits up to 30 seconds. See {@link #awaitCommitted(String, Duration)}. */
    public void awaitCommitted(String group) {
        awaitCommitted(group, TestControls.DEFAULT_WAIT);
    }

    /** Waits until a group has committed, or a share group acknowledged, every committed record of its topics. */
    public void awaitCommitted(String group, Duration limit) {
        Exceptions.await(() -> controls.await(new WaitCondition.Committed(group), limit));
    }

    /** Waits up to 30 seconds. See {@link #awaitRecords(String, int, Duration)}. */
    public List<KafkaRecord> awaitRecords(String topic, int count) {
        return awaitRecords(topic, count, TestControls.DEFAULT_WAIT);
    }

    /** Waits until a topic has at least so many committed records, and then returns what {@link #read} does. */
    public List<KafkaRecord> awaitRecords(String topic, int count, Duration limit) {
        Exceptions.await(() -> controls.await(
                new RecordWait(topic, List.of(), false, RecordPattern.ANY, new RecordWait.AtLeast(count)),
                new MatchedRecords(0, 0),
                limit));
        return read(topic);
    }

    /** The waits for a record that matches, for exactly so many, and for no more. The topic need not exist yet. */
    public TopicWaits topic(String name) {
        return new TopicWaits(controls, name);
    }

    /** The group's committed offsets and lag as they are now. */
    public GroupOffsets group(String id) {
        return new GroupOffsets(id, Exceptions.call(() -> controls.positions(id)));
    }

    /** A diagnostic text: likely mistakes, topics, groups, lag, faults and recent requests. Its wording may change. */
    public String report() {
        return Exceptions.call(controls::report);
    }

    /** Stops the broker, and deletes its data unless the folder was the test's own. A second call does nothing. */
    @Override
    public void close() {
        broker.close();
    }

    @Override
    public String toString() {
        return "Brooklet at " + bootstrapServers();
    }
}
