package io.brooklet.server.control;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.node.FolderWork;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogCopies;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.time.AgeingClock;
import io.brooklet.wire.TopicPartition;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Snapshots of all that a broker has stored, and the return to one of them or to nothing. */
final class Rewinds implements Closeable {
    private final Host host;
    private final Rig rig;
    private final Path folder;
    private final List<AgeingClock.History> snapshots = new ArrayList<>();

    Rewinds(Host host, Rig rig) {
        this.host = host;
        this.rig = rig;
        folder = rig.real.temporaryPath();
    }

    /** Stops the node while it copies its files. Snapshots are numbered from 1. */
    int snapshot() throws IOException {
        int id = snapshots.size() + 1;
        var failure = new AtomicReference<IOException>();
        Node old = requireNonNull(host.node());
        if (old.partitions().topics().stream().anyMatch(TopicSettings::isTiered)) {
            throw ControlException.unable(
                    "A snapshot cannot hold the remote tier: take it before any topic is tiered.");
        }
        host.stopNode(/* cleanly= */ true);
        host.start(
                folders -> {
                    try {
                        WholeFiles.deleteTree(rig.real.disk(), folderOf(id));
                        copiesOf(old, folders).copyTo(folderOf(id));
                    } catch (IOException e) {
                        failure.set(e); // The broker's own files are untouched, so it still starts.
                    }
                },
                node -> {});
        if (failure.get() != null) {
            throw failure.get();
        }
        snapshots.add(rig.clock.history());
        return id;
    }

    /** With no id, the newest. */
    void restore(@Nullable Integer wanted) throws IOException {
        int id = wanted != null ? wanted : snapshots.size();
        if (id < 1 || id > snapshots.size()) {
            throw ControlException.unknown(
                    "snapshot", wanted == null ? "No snapshot has been taken." : "There is no snapshot " + id + ".");
        }
        rewind(snapshots.get(id - 1), copies -> copies.copyFrom(folderOf(id)), Rewinds::forgetClients);
    }

    void reset() throws IOException {
        rewind(
                AgeingClock.History.NONE,
                copies -> {},
                node -> node.createTopics(host.plan().topics()));
    }

    @Override
    public void close() throws IOException {
        WholeFiles.deleteTree(rig.real.disk(), folder);
    }

    private interface Filling {
        void run(LogCopies copies) throws IOException;
    }

    private void rewind(AgeingClock.History ages, Filling filling, Host.Preparation then) throws IOException {
        rig.faults.clear();
        rig.disk.setFull(false);
        if (host.node() == null) {
            host.start(FolderWork.NONE, node -> {});
        }
        Node old = requireNonNull(host.node());
        host.sockets().dropClients();
        Holdings holdings = Holdings.of(old);
        rig.formerMembers.add(holdings.groups());
        rig.brokenTransactions.replaceWith(holdings.transactionalIds());
        host.stopNode(/* cleanly= */ false);
        rig.journal.clear();
        rig.clock.returnTo(ages);
        host.start(
                folders -> {
                    folders.raiseLeaderEpoch();
                    LogCopies copies = copiesOf(old, folders);
                    copies.deleteAll();
                    filling.run(copies);
                },
                node -> {
                    holdings.handBack(node);
                    then.run(node);
                });
    }

    private LogCopies copiesOf(Node stopped, DataFolders folders) {
        var names = new HashSet<>(Set.of(LogStore.METADATA_FOLDER));
        for (Topic topic : stopped.partitions().topics()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                names.add(new TopicPartition(topic.name(), index).toString());
            }
        }
        return new LogCopies(rig.real.disk(), folders, names);
    }

    /** The snapshot's members have moved on or gone, and its producers' sequence numbers are behind. */
    private static void forgetClients(Node node) {
        for (GroupView group : Outcomes.valueOf(node.groups().views())) {
            group.members().forEach(member -> Outcomes.of(node.groups().expire(group.id(), member.memberId())));
        }
        node.logs().forEach(log -> log.trimmer().expireProducers(0));
    }

    private Path folderOf(int id) {
        return folder.resolve(Integer.toString(id));
    }
}
