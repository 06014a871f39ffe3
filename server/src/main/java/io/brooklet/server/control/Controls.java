package io.brooklet.server.control;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.Reader;
import io.brooklet.server.fault.Faults;
import io.brooklet.server.node.FolderWork;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Node;
import io.brooklet.server.node.Plan;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.wire.Printable;
import io.brooklet.wire.batch.LogRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a test can do to a broker. Any thread may call it. Every method may throw {@link ControlException}. */
public final class Controls implements AutoCloseable {
    /** How long a wait lasts if it is not told. */
    public static final Duration DEFAULT_WAIT = Duration.ofSeconds(30);

    private static final Duration MAX_ADVANCE = Duration.ofDays(36_500);

    private final ControlThread thread = new ControlThread();
    private final Host host;
    private final Rig rig;
    private final Rewinds rewinds;

    private interface Action {
        void run() throws IOException;
    }

    public Controls(Host host, Rig rig) {
        this.host = host;
        this.rig = rig;
        rewinds = new Rewinds(host, rig);
    }

    /** See {@link Ageing#advance}. */
    public void advance(Duration by) {
        if (by.isNegative() || by.compareTo(MAX_ADVANCE) > 0) {
            throw ControlException.invalid("by", "Time can advance by zero to a hundred years, not by " + by + ".");
        }
        change(() -> new Ageing(nodeWithRoom(), rig.clock).advance(by.toMillis()));
    }

    /** Compacts all of a topic, up to its first open transaction. */
    public void compact(String topic) {
        change(() -> new Ageing(nodeWithRoom(), rig.clock).compact(new Topics(node()).find(topic)));
    }

    public Faults faults() {
        thread.requireOpen();
        return rig.faults;
    }

    /** Drops the members of a group that have the given member id or client id. */
    public void expireMember(String groupId, String id) {
        change(() -> {
            List<Reader> members = membersOf(groupId);
            List<Reader> named = members.stream()
                    .filter(each ->
                            each.memberId().equals(id) || each.clientId().equals(id))
                    .toList();
            if (named.isEmpty()) {
                throw ControlException.unknown(
                        "member",
                        "Group " + Printable.of(groupId) + " has no member with the member id or client id "
                                + Printable.of(id)
                                + ControlException.guess(
                                        id,
                                        members.stream().map(Reader::clientId).toList()));
            }
            GroupCoordinator groups = nodeWithRoom().groups();
            named.forEach(member -> Outcomes.of(groups.expire(groupId, member.memberId())));
        });
    }

    public void setDiskFull(boolean full) {
        change(() -> rig.disk.setFull(full));
    }

    public boolean isRunning() {
        try {
            return thread.call(() -> host.node() != null);
        } catch (ControlException closed) {
            return false;
        }
    }

    public void crash() {
        change(() -> {
            node();
            host.crash();
        });
    }

    /** A broker that is running is stopped cleanly first. */
    public void restart() {
        change(() -> {
            requireRoom();
            host.stopNode(/* cleanly= */ true);
            host.start(FolderWork.NONE, node -> {});
        });
    }

    public void reset() {
        change(rewinds::reset);
    }

    public int snapshot() {
        return thread.call(() -> {
            nodeWithRoom();
            return rewinds.snapshot();
        });
    }

    /** With no id, the newest snapshot. */
    public void restore(@Nullable Integer id) {
        change(() -> rewinds.restore(id));
    }

    public void createTopic(Plan.WantedTopic topic) {
        change(() -> new Topics(node()).create(topic));
    }

    /** The number of partitions of each topic but the internal ones, by name. */
    public SortedMap<String, Integer> topics() {
        return thread.call(() -> {
            var counts = new TreeMap<String, Integer>();
            new Topics(node())
                    .all()
                    .forEach(hosted ->
                            counts.put(hosted.topic().name(), hosted.topic().partitionCount()));
            return counts;
        });
    }

    /** See {@link Writes#write}. */
    public List<PlacedRecord> write(String topic, List<PlacedRecord> records) {
        List<PlacedRecord> stored = thread.call(() -> new Writes(nodeWithRoom(), rig.clock).write(topic, records));
        rig.journal.signal();
        return stored;
    }

    /** The first committed records from an offset on, of one partition or else of each in turn. */
    public List<PlacedRecord> read(String topic, @Nullable Integer partition, long fromOffset, int limit) {
        return thread.call(() -> {
            HostedTopic hosted = new Topics(node()).find(topic);
            int last = partition != null ? partition : hosted.topic().partitionCount() - 1;
            var records = new ArrayList<PlacedRecord>();
            for (int index = partition != null ? partition : 0; index <= last && records.size() < limit; index++) {
                var committed = new CommittedRecords(Topics.partition(hosted, index), fromOffset);
                for (LogRecord record : committed.list(limit - records.size())) {
                    records.add(new PlacedRecord(index, record));
                }
            }
            return records;
        });
    }

    /** Blocks the caller's thread. */
    public void await(Condition condition, Duration limit) throws InterruptedException {
        new Waits(thread, host, rig).await(condition, limit);
    }

    public String report() {
        return thread.call(() -> Report.of(host, rig, null));
    }

    /** Waits for the operations under way, refuses later ones, and deletes the snapshots. */
    @Override
    public void close() throws IOException {

        thread.close();
        rewinds.close();
    }

    private List<Reader> membersOf(String groupId) {
        var progress = Progress.of(node());
        GroupView group = progress.find(groupId);
        if (group == null) {
            throw ControlException.unknown("group", "There is " + progress.absenceOf(groupId));
        }
        return group.members();
    }

    private Node node() {
        Node node = host.node();
        if (node == null) {
            throw ControlException.unable("The broker has crashed: restart it first.");
        }
        return node;
    }

    private Node nodeWithRoom() {
        requireRoom();
        return node();
    }

    private void requireRoom() {
        if (rig.disk.isFull()) {
            throw ControlException.unable("The disk is full: free it first.");
        }
    }

    private void change(Action action) {
        thread.call(() -> {
            action.run();
            rig.journal.signal();
            return true;
        });
    }
}
