package io.brooklet.server.node;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.delivery.DeliveryCoordinator;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupSettings;
import io.brooklet.coordinator.metadata.MetadataMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.coordinator.transaction.TransactionSettings;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.PartitionShardLog;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.replication.SingleNode;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.server.settings.TopicSetting;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.server.share.DeadLetterWriter;
import io.brooklet.server.share.LocalSources;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.PublishedLog;
import io.brooklet.server.topic.StreamsTopics;
import io.brooklet.server.transaction.LocalParticipants;
import io.brooklet.server.transaction.Markers;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The state machines, loaded from their logs and ready to serve. */
record Coordinators(
        Partitions partitions,
        GroupConfigs groupConfigs,
        Policies policies,
        Log metadataLog,
        Controller controller,
        GroupCoordinator groups,
        TransactionCoordinator transactions,
        DeliveryCoordinator delivery) {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinators.class);
    private static final TopicPartition METADATA = new TopicPartition(LogStore.METADATA_FOLDER, 0);

    /** The threads that they run on, and that they hand work to. */
    record Threads(Scheduler coordinator, Executor publisher, Executor worker) {}

    static Coordinators load(
            BrokerSettings settings, Surroundings world, Storage storage, SingleNode node, Threads threads)
            throws IOException {
        Clock clock = world.clock();
        Scheduler thread = threads.coordinator;
        var partitions =
                new Partitions(storage.store(), settings, (id, log) -> new Partition(id, log, node, node, clock));
        var configs = new GroupConfigs(partitions::settings);
        var policies = new Policies();
        Log metadataLog = openMetadata(settings, storage);
        var published = new PublishedLog(
                new PartitionShardLog(Result.ok(new Partition(METADATA, metadataLog, node, node, clock)), clock),
                partitions,
                configs,
                policies,
                threads.publisher);
        var controller = new Controller(loadMetadata(world, storage, thread, published), partitions::settings, node);
        var stateTopics = new StateTopics(partitions, settings);
        stateTopics.createMissing(controller);
        controller.passOverProducerIds(producerIdsIn(storage)).join();

        List<ShardLog> offsetLogs = stateTopics.logsOf(StateTopics.OFFSETS, clock);
        var groups = new GroupCoordinator(
                offsetLogs,
                groupSettings(settings, configs),
                partitions,
                new StreamsTopics(controller),
                thread,
                clock,
                world.random());
        CompletableFuture<?> groupsLoaded =
                loadShards("groups", Topic.CONSUMER_OFFSETS, offsetLogs.size(), groups::load);

        List<ShardLog> transactionLogs = stateTopics.logsOf(StateTopics.TRANSACTIONS, clock);
        var participants = new LocalParticipants(new Markers(partitions, groups), controller, node);
        var transactions =
                new TransactionCoordinator(transactionLogs, transactionSettings(settings), participants, thread, clock);
        CompletableFuture<?> transactionsLoaded =
                loadShards("transactional ids", Topic.TRANSACTION_STATE, transactionLogs.size(), transactions::load);

        List<ShardLog> shareLogs = stateTopics.logsOf(StateTopics.SHARES, clock);
        var sources = new LocalSources(
                partitions, new DeadLetterWriter(partitions, configs, controller, threads.worker, clock), clock);
        var delivery =
                new DeliveryCoordinator(shareLogs, id -> configs.of(id).delivery(), partitions, sources, thread, clock);
        CompletableFuture<?> sharesLoaded =
                loadShards("share groups", Topic.SHARE_GROUP_STATE, shareLogs.size(), delivery::load);
        CompletableFuture.allOf(groupsLoaded, transactionsLoaded, sharesLoaded).join();
        return new Coordinators(partitions, configs, policies, metadataLog, controller, groups, transactions, delivery);
    }

    private static Log openMetadata(BrokerSettings settings, Storage storage) throws IOException {
        try {
            return storage.store().openMetadata(metadataConfig(settings));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static Shard<MetadataMachine> loadMetadata(
            Surroundings world, Storage storage, Scheduler thread, ShardLog log) throws IOException {
        boolean ignoresCase = storage.folders().ignoreCase();
        var metadata = new Shard<>(
                "the metadata log", () -> new MetadataMachine(world.random(), ignoresCase), log, thread, world.clock());
        try {
            metadata.load().join();
            return metadata;
        } catch (CompletionException e) {
            throw unreadable(requireNonNull(e.getCause()));
        }
    }

    private static IOException unreadable(Throwable cause) {
        return new IOException(
                "The list of topics cannot be read (" + cause.getMessage()
                        + "): run brooklet verify on the data folder, or choose another with --data-dir.",
                cause);
    }

    /** Everything in the metadata log is synced before its reply, unless nobody will want it after a loss of power. */
    private static LogConfig metadataConfig(BrokerSettings settings) {
        var own = Map.of(
                TopicSetting.CLEANUP_POLICY.key(), "compact",
                TopicSetting.FLUSH_MESSAGES.key(),
                        Long.toString(settings.flag(BrokerSetting.EPHEMERAL) ? Long.MAX_VALUE : 1),
                TopicSetting.SEGMENT_BYTES.key(), Integer.toString(1 << 20));
        return new TopicSettings(own, settings).logConfig();
    }

    /** A log that was copied in has another broker's producers. A new one with the same id would be taken for a retry. */
    private static List<Long> producerIdsIn(Storage storage) {
        var ids = new ArrayList<Long>();
        for (Log log : storage.store().openLogs()) {
            for (ProducerState producer : log.producers()) {
                ids.add(producer.id());
            }
        }
        return ids;
    }

    /** Shards load in the order in which they are asked to, so a transaction that is being finished finds its group. */
    private static CompletableFuture<?> loadShards(
            String what, String topic, int count, IntFunction<CompletableFuture<?>> load) {
        var loads = new CompletableFuture<?>[count];
        for (int index = 0; index < count; index++) {
            int shard = index;
            loads[shard] = load.apply(shard).exceptionally(failure -> {
                Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
                LOG.error("The {} in {}-{} are out of service: {}", what, topic, shard, cause.getMessage());
                return null;
            });
        }
        return CompletableFuture.allOf(loads);
    }

    private static TransactionSettings transactionSettings(BrokerSettings settings) {
        return new TransactionSettings(
                settings.integer(BrokerSetting.TRANSACTION_MAX_TIMEOUT_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_EXPIRATION_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_CLEANUP_INTERVAL_MS));
    }

    private static GroupSettings groupSettings(BrokerSettings settings, GroupConfigs configs) {
        var classic = new ClassicSettings(
                settings.integer(BrokerSetting.GROUP_MIN_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_INITIAL_REBALANCE_DELAY_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SIZE));
        return new GroupSettings(
                classic,
                id -> configs.of(id).consumer(),
                id -> configs.of(id).streams(),
                id -> configs.of(id).shareTiming(),
                settings.integer(BrokerSetting.OFFSET_METADATA_MAX_BYTES),
                Integer.parseInt(new TopicSettings(Map.of(), settings).text(TopicSetting.MAX_MESSAGE_BYTES)),
                TimeUnit.MINUTES.toMillis(settings.number(BrokerSetting.OFFSETS_RETENTION_MINUTES)),
                settings.number(BrokerSetting.OFFSETS_RETENTION_CHECK_INTERVAL_MS));
    }
}
