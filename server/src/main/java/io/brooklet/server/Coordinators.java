package io.brooklet.server;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupSettings;
import io.brooklet.coordinator.metadata.MetadataMachine;
import io.brooklet.coordinator.metadata.MetadataMachine.Shape;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.PartitionShardLog;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.replication.SingleNode;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.TopicSetting;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.PublishedLog;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The state machines, loaded from their logs and ready to serve. */
record Coordinators(Partitions partitions, Controller controller, GroupCoordinator groups) {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinators.class);
    private static final TopicPartition METADATA = new TopicPartition(LogStore.METADATA_FOLDER, 0);

    /** Everything in the metadata log is synced before its reply. */
    private static final Map<String, String> METADATA_SETTINGS = Map.of(
            TopicSetting.CLEANUP_POLICY.key(), "compact",
            TopicSetting.FLUSH_MESSAGES.key(), "1",
            TopicSetting.SEGMENT_BYTES.key(), Integer.toString(1 << 20));

    static Coordinators load(
            BrokerSettings settings,
            Surroundings world,
            Storage storage,
            SingleNode node,
            Scheduler thread,
            Executor publisher)
            throws IOException {
        Clock clock = world.clock();
        BiFunction<TopicPartition, Log, Partition> newPartition =
                (id, log) -> new Partition(id, log, node, node, clock);
        var partitions = new Partitions(storage.store(), settings, newPartition);
        Shard<MetadataMachine> metadata;
        try {
            Log log = storage.store().openMetadata(new TopicSettings(METADATA_SETTINGS, settings).logConfig());
            var shardLog = new PublishedLog(
                    new PartitionShardLog(Result.ok(newPartition.apply(METADATA, log)), clock), partitions, publisher);
            boolean ignoresCase = storage.folders().ignoreCase();
            metadata = new Shard<>(
                    "the metadata log",
                    () -> new MetadataMachine(world.random(), ignoresCase),
                    shardLog,
                    thread,
                    clock);
            metadata.load().join();
        } catch (IOException | CompletionException e) {
            String cause = (e instanceof CompletionException ? requireNonNull(e.getCause()) : e).getMessage();
            throw new IOException(
                    "The list of topics cannot be read (" + cause
                            + "): run brooklet verify on the data folder, or choose another with --data-dir.",
                    e);
        }
        var controller = new Controller(metadata, partitions::settings, node);
        List<ShardLog> logs = new ArrayList<>();
        for (Result<Partition> partition :
                offsetsTopic(partitions, controller, settings).partitions()) {
            logs.add(new PartitionShardLog(partition, clock));
        }
        var groups = new GroupCoordinator(logs, groupSettings(settings), partitions, thread, clock, world.random());
        for (int shard = 0; shard < logs.size(); shard++) {
            loadGroups(groups, shard);
        }
        return new Coordinators(partitions, controller, groups);
    }

    private static void loadGroups(GroupCoordinator groups, int shard) {
        try {
            groups.load(shard).join();
        } catch (CompletionException e) {
            LOG.error(
                    "The groups in {}-{} are out of service: {}",
                    Topic.CONSUMER_OFFSETS,
                    shard,
                    requireNonNull(e.getCause()).getMessage());
        }
    }

    /** Groups are placed by the number of partitions, so the first start fixes it. */
    private static HostedTopic offsetsTopic(Partitions partitions, Controller controller, BrokerSettings settings)
            throws IOException {
        int wanted = settings.integer(BrokerSetting.OFFSETS_TOPIC_NUM_PARTITIONS);
        if (partitions.topic(Topic.CONSUMER_OFFSETS) == null) {
            var shape = new Shape(
                    wanted,
                    Map.of(
                            TopicSetting.CLEANUP_POLICY.key(), "compact",
                            TopicSetting.COMPRESSION_TYPE.key(), "producer",
                            TopicSetting.SEGMENT_BYTES.key(),
                                    Integer.toString(settings.integer(BrokerSetting.OFFSETS_TOPIC_SEGMENT_BYTES))));
            controller
                    .create(List.of(new Controller.NewTopic(Topic.CONSUMER_OFFSETS, Result.ok(shape), 1)), false)
                    .join();
        }
        if (!(partitions.find(Topic.CONSUMER_OFFSETS) instanceof Result.Ok<HostedTopic> hosted)) {
            throw new IOException(
                    "The data folder cannot be written to: make room on its disk, or choose another with --data-dir.");
        }
        int actual = hosted.value().topic().partitionCount();
        if (actual != wanted && settings.isGiven(BrokerSetting.OFFSETS_TOPIC_NUM_PARTITIONS)) {
            LOG.warn("offsets.topic.num.partitions has no effect: this data folder was started with {}.", actual);
        }
        return hosted.value();
    }

    private static GroupSettings groupSettings(BrokerSettings settings) {
        var classic = new ClassicSettings(
                settings.integer(BrokerSetting.GROUP_MIN_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_INITIAL_REBALANCE_DELAY_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SIZE));
        return new GroupSettings(
                classic,
                settings.integer(BrokerSetting.OFFSET_METADATA_MAX_BYTES),
                Integer.parseInt(new TopicSettings(Map.of(), settings).text(TopicSetting.MAX_MESSAGE_BYTES)),
                TimeUnit.MINUTES.toMillis(settings.number(BrokerSetting.OFFSETS_RETENTION_MINUTES)),
                settings.number(BrokerSetting.OFFSETS_RETENTION_CHECK_INTERVAL_MS));
    }
}
