package io.brooklet.harness.control;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Await;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.schema.SchemaDraft;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.node.DataFolderTask;
import io.brooklet.broker.node.InitialTopics;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.harness.seed.SeedLoader;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.LogRecord;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of a broker's data, restores them, and resets the broker. All is checked before anything is deleted. */
final class StateSnapshots implements Closeable {
    final KeptTopics keptTopics = new KeptTopics();
    final SnapshotStore store;
    final AtomicInteger rewinds = new AtomicInteger();

    private final AdminOperations operations;
    private final BrokerInstance instance;
    private final TestHooks hooks;

    private interface Filling {
        void run(DataFolderCopier copies) throws IOException;
    }

    StateSnapshots(AdminOperations operations, TestHooks hooks) {
        this.operations = operations;
        this.hooks = hooks;
        instance = operations.instance();
        store = new SnapshotStore(hooks.real);
    }

    /** Stops the node while it copies its files. */
    int snapshot(@Nullable String name) throws IOException {
        SnapshotStore.checkName(name);
        BrokerServer old = requireNonNull(instance.node());
        if (old.partitions().topics().stream().anyMatch(TopicSettings::isTiered)) {
            throw OperationException.unable(
                    "A snapshot cannot hold the remote tier: take it before any topic is tiered.");
        }
        List<LogRecord> schemas = RetainedSchemas.of(old).records();
        Path folder = store.nextFolder();
        var taken = new AtomicReference<StoredSnapshot>();
        var failure = new AtomicReference<IOException>();
        instance.stopNode(/* cleanly= */ true);
        instance.start(
                folders -> {
                    try {
                        copiesOf(old, folders).copyTo(folder);
                        taken.set(new StoredSnapshot(
                                folder,
                                hooks.clock.wallMsOncePassed(),
                                folders.leaderEpoch(),
                                hooks.clock.history(),
                                schemas));
                    } catch (IOException e) {
                        failure.set(e); // The broker's own files are untouched, so it still starts.
                    }
                },
                node -> {});
        if (failure.get() != null) {
            throw failure.get();
        }
        return store.add(name, requireNonNull(taken.get()));
    }

    /** With no id, the newest. */
    void restore(@Nullable Integer id) throws IOException {
        restore(store.get(id), node -> {});
    }

    /** The snapshot's schemas are added to this broker's, so that its records can be read. */
    void restoreForeign(StoredSnapshot snapshot) throws IOException {
        if (snapshot.schemas().isEmpty()) {
            restore(snapshot, node -> {});
            return;
        }
        running();
        SchemaDraft schemas = operations.schemas().draft();
        schemas.merge(snapshot.schemas());
        restore(snapshot, node -> schemas.commit());
    }

    void restoreFile(Path file) throws IOException {
        Path folder = store.nextFolder();
        try {
            restoreForeign(SnapshotArchive.read(file, folder));
        } finally {
            WholeFiles.deleteTree(hooks.real.disk(), folder);
        }
    }

    void reset(boolean keepsTopics) throws IOException {
        BrokerServer old = running();
        KeptTopics kept =
                keptTopics.with(keepsTopics ? Lists.map(operations.topicAdmin().all(), HostedTopic::topic) : List.of());
        BrokerSpec spec = instance.spec();
        try (SeedLoader seed =
                spec.settings().hasSeed() ? SeedLoader.check(operations, spec.settings(), kept.all()) : null) {
            rewind(old, AgeingClock.History.NONE, kept, copies -> {}, node -> {
                if (seed != null) {
                    seed.store();
                }
                new InitialTopics(spec.topics().stream()
                                .filter(topic -> node.partitions().topic(topic.name()) == null)
                                .toList())
                        .run(node);
            });
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private void restore(StoredSnapshot snapshot, BrokerInstance.Preparation then) throws IOException {
        rewind(
                running(),
                snapshot.agesAsOf(hooks.clock.wallMs()),
                keptTopics,
                copies -> {
                    if (copies.folders().leaderEpoch() <= snapshot.leaderEpoch()) {
                        copies.folders().raiseLeaderEpochAbove(snapshot.leaderEpoch());
                    }
                    copies.copyFrom(snapshot.folder());
                },
                node -> {
                    forgetClients(node);
                    then.run(node);
                });
    }

    /** Recovers the broker from a crash or a full disk. */
    private BrokerServer running() throws IOException {
        hooks.disk.setFull(false);
        if (instance.node() == null) {
            instance.start(DataFolderTask.NONE, node -> {});
        }
        return requireNonNull(instance.node());
    }

    private void rewind(
            BrokerServer old,
            AgeingClock.History ages,
            KeptTopics kept,
            Filling filling,
            BrokerInstance.Preparation then)
            throws IOException {
        hooks.faults.clear();
        instance.sockets().dropClients();
        RetainedClientState retained = RetainedClientState.of(old);
        RetainedSchemas schemas = RetainedSchemas.of(old);
        hooks.formerMembers.add(retained.groups());
        hooks.rewoundTransactions.replaceWith(retained.transactionalIds());
        instance.stopNode(/* cleanly= */ false);
        rewinds.incrementAndGet();
        hooks.journal.clear();
        hooks.findings.clear();
        hooks.assignedGroups.clear();
        hooks.chaos.restart();
        hooks.clock.restore(ages);
        instance.start(
                folders -> {
                    folders.raiseLeaderEpoch();
                    DataFolderCopier copies = copiesOf(old, folders);
                    copies.deleteAll();
                    filling.run(copies);
                },
                node -> {
                    retained.reapplyTo(node);
                    kept.with(retained.streamsTopics()).createMissing(node);
                    schemas.reapplyTo(node);
                    then.run(node);
                });
    }

    private DataFolderCopier copiesOf(BrokerServer stopped, DataFolders folders) {
        var names = new HashSet<>(Set.of(LogStore.METADATA_FOLDER));
        for (Topic topic : stopped.partitions().topics()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                names.add(new TopicPartition(topic.name(), index).toString());
            }
        }
        return new DataFolderCopier(hooks.real.disk(), folders, names);
    }

    /** The snapshot's members have moved on or gone, and its producers' sequence numbers are behind. */
    private static void forgetClients(BrokerServer node) {
        for (GroupView group : Await.valueOf(node.coordinators().groups().views())) {
            group.members()
                    .forEach(member -> Await.of(node.coordinators().groups().expire(group.id(), member.memberId())));
        }
        node.logs().forEach(log -> log.trimmer().expireProducers(0));
    }
}
