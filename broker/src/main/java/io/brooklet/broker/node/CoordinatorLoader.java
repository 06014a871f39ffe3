package io.brooklet.broker.node;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataPublisher;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.metadata.StreamsTopicCreator;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.PartitionLifecycle;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.DynamicBrokerSettings;
import io.brooklet.broker.settings.GroupConfigs;
import io.brooklet.broker.settings.TopicSetting;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.broker.share.DeadLetterWriter;
import io.brooklet.broker.share.LocalShareLogs;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupSettings;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.coordinator.sharepartition.ShareCoordinator;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.coordinator.transaction.TransactionSettings;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Loads the metadata and the group, transaction and share coordinators from their logs when a broker starts. */
record CoordinatorLoader(
        Partitions partitions,
        DynamicBrokerSettings settings,
        GroupConfigs groupConfigs,
        SecurityPolicies policies,
        Controller controller,
        Coordinators coordinators,
        ReplicationMode.CoordinatorClients routes) {

    // Each kind of state may take about an eighth of the heap.
    private static final long MAX_GROUPS = Runtime.getRuntime().maxMemory() / (8 * 1024);
    private static final long MAX_OFFSETS = Runtime.getRuntime().maxMemory() / (2 * 1024);
    private static final long MAX_SHARE_OFFSETS = Runtime.getRuntime().maxMemory() / (4 * 1024);
    private static final long MAX_TRANSACTIONAL_IDS = Runtime.getRuntime().maxMemory() / (4 * 1024);

    /** The coordinator thread, and the threads that the coordinators hand work to. */
    record Threads(Scheduler coordinator, Scheduler publisher, Executor worker) {}

    static CoordinatorLoader load(
            BrokerSettings settings,
            BrokerEnvironment environment,
            BrokerStorage storage,
            ReplicationMode replicationMode,
            Threads threads)
            throws IOException {
        Clock clock = environment.clock();
        Scheduler thread = threads.coordinator;
        var partitions = new Partitions();
        var current = new DynamicBrokerSettings(settings);
        var lifecycle = new PartitionLifecycle(
                partitions,
                storage.store(),
                current,
                replicationMode,
                (id, log) -> new Partition(id, log, replicationMode, replicationMode, clock));
        var configs = new GroupConfigs(current);
        var policies = new SecurityPolicies();
        MetadataShard metadata = replicationMode.openMetadata(new ReplicationMode.Metadata(
                openMetadata(settings, storage),
                storage.store(),
                partitions,
                new MetadataPublisher(lifecycle, current, configs, policies),
                () -> new MetadataStateMachine(environment.random())));
        var controller = new Controller(metadata, current, replicationMode);
        var stateTopics = new InternalTopicLogs(partitions, settings);
        stateTopics.createMissing(controller);
        controller.skipProducerIds(producerIdsIn(storage)).join();

        var groups = new GroupCoordinator(
                stateTopics.logsOf(InternalTopicLogs.OFFSETS, clock),
                groupSettings(settings, configs),
                partitions,
                new StreamsTopicCreator(controller),
                thread,
                clock,
                environment.random());
        var transactions = new TransactionCoordinator(
                stateTopics.logsOf(InternalTopicLogs.TRANSACTIONS, clock),
                transactionSettings(settings),
                replicationMode.participants(new MarkerWriter(partitions, groups), controller),
                thread,
                clock);
        var deadLetters = new DeadLetterWriter(
                partitions, current, configs, controller, replicationMode::leaderClient, threads.worker, clock);
        var shareCoordinator = new ShareCoordinator(
                stateTopics.logsOf(InternalTopicLogs.SHARES, clock),
                id -> configs.of(id).shareCoordinator().withStrict(settings.isStrict()),
                partitions,
                new LocalShareLogs(partitions, deadLetters, clock),
                MAX_SHARE_OFFSETS,
                thread,
                clock);
        var coordinators = new Coordinators(partitions, groups, transactions, shareCoordinator);
        return new CoordinatorLoader(
                partitions, current, configs, policies, controller, coordinators, replicationMode.serve(coordinators));
    }

    private static Log openMetadata(BrokerSettings settings, BrokerStorage storage) throws IOException {
        try {
            return storage.store().openMetadata(metadataConfig(settings));
        } catch (IOException e) {
            throw MetadataPublisher.unreadable(e);
        }
    }

    /** Everything in the metadata log is synced before its response, unless nobody will want it after a loss of power. */
    private static LogConfig metadataConfig(BrokerSettings settings) {
        var own = Map.of(
                TopicSetting.CLEANUP_POLICY.key(), "compact",
                TopicSetting.FLUSH_MESSAGES.key(),
                        Long.toString(settings.flag(BrokerSetting.EPHEMERAL) ? Long.MAX_VALUE : 1),
                TopicSetting.SEGMENT_BYTES.key(), Integer.toString(1 << 20));
        return new TopicSettings(own, settings).logConfig();
    }

    /** A log that was copied in has another broker's producers. A new one with the same id would be taken for a retry. */
    private static List<Long> producerIdsIn(BrokerStorage storage) {
        var ids = new ArrayList<Long>();
        for (Log log : storage.store().openLogs()) {
            for (ProducerState producer : log.producers()) {
                ids.add(producer.id());
            }
        }
        return ids;
    }

    private static TransactionSettings transactionSettings(BrokerSettings settings) {
        return new TransactionSettings(
                settings.integer(BrokerSetting.TRANSACTION_MAX_TIMEOUT_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_EXPIRATION_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_CLEANUP_INTERVAL_MS),
                MAX_TRANSACTIONAL_IDS,
                settings.isStrict());
    }

    private static GroupSettings groupSettings(BrokerSettings settings, GroupConfigs configs) {
        var classic = new ClassicSettings(
                settings.integer(BrokerSetting.GROUP_MIN_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SESSION_TIMEOUT_MS),
                settings.integer(BrokerSetting.GROUP_INITIAL_REBALANCE_DELAY_MS),
                settings.integer(BrokerSetting.GROUP_MAX_SIZE),
                settings.isStrict());
        return new GroupSettings(
                classic,
                id -> configs.of(id).consumer(),
                id -> configs.of(id).streams(),
                id -> configs.of(id).shareTiming(),
                settings.integer(BrokerSetting.OFFSET_METADATA_MAX_BYTES),
                Integer.parseInt(new TopicSettings(Map.of(), settings).text(TopicSetting.MAX_MESSAGE_BYTES)),
                TimeUnit.MINUTES.toMillis(settings.number(BrokerSetting.OFFSETS_RETENTION_MINUTES)),
                settings.number(BrokerSetting.OFFSETS_RETENTION_CHECK_INTERVAL_MS),
                MAX_GROUPS,
                MAX_OFFSETS);
    }
}
