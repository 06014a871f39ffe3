package io.brooklet.server.node;

import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.delivery.DeliveryCoordinator;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupSettings;
import io.brooklet.coordinator.metadata.MetadataMachine;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.coordinator.transaction.TransactionSettings;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.GroupConfigs;
import io.brooklet.server.settings.TopicSetting;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.server.share.DeadLetterWriter;
import io.brooklet.server.share.LocalSources;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.MetadataShard;
import io.brooklet.server.topic.Publisher;
import io.brooklet.server.topic.StreamsTopics;
import io.brooklet.server.transaction.Markers;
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

/** The state machines, loaded from their logs and ready to serve. */
record Coordinators(
        Partitions partitions,
        GroupConfigs groupConfigs,
        Policies policies,
        Controller controller,
        Machines machines,
        Role.Routes routes) {

    // Each kind of state may take about an eighth of the heap.
    private static final long MAX_GROUPS = Runtime.getRuntime().maxMemory() / (8 * 1024);
    private static final long MAX_OFFSETS = Runtime.getRuntime().maxMemory() / (2 * 1024);
    private static final long MAX_SHARE_OFFSETS = Runtime.getRuntime().maxMemory() / (4 * 1024);
    private static final long MAX_TRANSACTIONAL_IDS = Runtime.getRuntime().maxMemory() / (4 * 1024);

    /** The threads that they run on, and that they hand work to. */
    record Threads(Scheduler coordinator, Executor publisher, Executor worker) {}

    static Coordinators load(BrokerSettings settings, Surroundings world, Storage storage, Role role, Threads threads)
            throws IOException {
        Clock clock = world.clock();
        Scheduler thread = threads.coordinator;
        var partitions =
                new Partitions(storage.store(), settings, (id, log) -> new Partition(id, log, role, role, clock));
        var configs = new GroupConfigs(partitions::settings);
        var policies = new Policies();
        boolean ignoresCase = storage.folders().ignoreCase();
        MetadataShard metadata = role.openMetadata(new Role.Metadata(
                openMetadata(settings, storage),
                storage.store(),
                new Publisher(partitions, configs, policies),
                () -> new MetadataMachine(world.random(), ignoresCase)));
        var controller = new Controller(metadata, partitions::settings, role);
        var stateTopics = new StateTopics(partitions, settings);
        stateTopics.createMissing(controller);
        controller.passOverProducerIds(producerIdsIn(storage)).join();

        var groups = new GroupCoordinator(
                stateTopics.logsOf(StateTopics.OFFSETS, clock),
                groupSettings(settings, configs),
                partitions,
                new StreamsTopics(controller),
                thread,
                clock,
                world.random());
        var transactions = new TransactionCoordinator(
                stateTopics.logsOf(StateTopics.TRANSACTIONS, clock),
                transactionSettings(settings),
                role.participants(new Markers(partitions, groups), controller),
                thread,
                clock);
        var deadLetters =
                new DeadLetterWriter(partitions, configs, controller, role::appendAtLeader, threads.worker, clock);
        var delivery = new DeliveryCoordinator(
                stateTopics.logsOf(StateTopics.SHARES, clock),
                id -> configs.of(id).delivery(),
                partitions,
                new LocalSources(partitions, deadLetters, clock),
                MAX_SHARE_OFFSETS,
                thread,
                clock);
        var machines = new Machines(partitions, groups, transactions, delivery);
        return new Coordinators(partitions, configs, policies, controller, machines, role.serve(machines));
    }

    private static Log openMetadata(BrokerSettings settings, Storage storage) throws IOException {
        try {
            return storage.store().openMetadata(metadataConfig(settings));
        } catch (IOException e) {
            throw Publisher.unreadable(e);
        }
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

    private static TransactionSettings transactionSettings(BrokerSettings settings) {
        return new TransactionSettings(
                settings.integer(BrokerSetting.TRANSACTION_MAX_TIMEOUT_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_EXPIRATION_MS),
                settings.number(BrokerSetting.TRANSACTIONAL_ID_CLEANUP_INTERVAL_MS),
                MAX_TRANSACTIONAL_IDS);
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
                settings.number(BrokerSetting.OFFSETS_RETENTION_CHECK_INTERVAL_MS),
                MAX_GROUPS,
                MAX_OFFSETS);
    }
}
