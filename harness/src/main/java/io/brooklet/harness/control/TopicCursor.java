package io.brooklet.harness.control;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.CommittedRecords;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.admin.operation.LogQueries;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.operation.PartitionedRecord;
import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a topic's committed records as they arrive, each one once, a bounded page at a time. One thread uses it. */
final class TopicCursor {
    private static final int PAGE_BYTES = 1 << 20;

    private final AdminOperations operations;
    private final String topic;
    private final List<Long> fromOffsets;
    private final Map<Integer, Long> nextOffsets = new HashMap<>();
    private Deque<Map.Entry<Integer, Partition.Offsets>> unread = new ArrayDeque<>();
    private Ends ends = Ends.missing("");

    /**
     * Where the topic's partitions ended at one moment. One that is offline is left out.
     *
     * @param unreadable why some or all of the topic cannot be read, as words that follow "but"
     */
    private record Ends(
            @Nullable BrokerServer node,
            @Nullable Uuid topicId,
            SortedMap<Integer, Partition.Offsets> offsets,
            @Nullable String unreadable) {
        static Ends missing(String reason) {
            return new Ends(null, null, new TreeMap<>(), reason);
        }

        boolean continues(Ends earlier) {
            return Objects.equals(node, earlier.node)
                    && Objects.equals(topicId, earlier.topicId)
                    && earlier.offsets.entrySet().stream()
                            .allMatch(each -> offsets.getOrDefault(each.getKey(), each.getValue())
                                            .highWatermark()
                                    >= each.getValue().highWatermark());
        }
    }

    TopicCursor(AdminOperations operations, String topic, List<Long> fromOffsets) {
        this.operations = operations;
        this.topic = topic;
        this.fromOffsets = fromOffsets;
    }

    /**
     * Looks where the topic ends now. Returns false, and goes back to the beginning, if what was read may be gone: the
     * broker was reset or restarted, or the topic was deleted or truncated.
     */
    boolean refresh() {
        Ends earlier = ends;
        ends = operations.thread().call(this::currentEnds);
        unread = new ArrayDeque<>(ends.offsets.entrySet());
        boolean continues = ends.continues(earlier);
        if (!continues) {
            nextOffsets.clear();
        }
        return continues;
    }

    /** The next records, or none once it has reached the ends of the last refresh. */
    List<PartitionedRecord> nextPage() {
        while (!unread.isEmpty()) {
            int index = unread.getFirst().getKey();
            long offset = nextOffset(index);
            if (offset >= unread.getFirst().getValue().lastStable()) {
                unread.removeFirst();
                continue;
            }
            CommittedRecords.Page page;
            try {
                page = operations.thread().call(() -> read(index, offset));
            } catch (OperationException e) {
                ends = Ends.missing("partition " + index + " could not be read. " + e.getMessage());
                break;
            }
            if (page.nextOffset() <= offset) {
                ends = Ends.missing("the topic changed while it was read.");
                break;
            }
            nextOffsets.put(index, page.nextOffset());
            if (!page.records().isEmpty()) {
                return page.records().stream()
                        .map(record -> new PartitionedRecord(index, record))
                        .toList();
            }
        }
        return List.of();
    }

    boolean exists() {
        return ends.topicId != null;
    }

    @Nullable
    String unreadable() {
        return ends.unreadable;
    }

    /** By partition, as of the last refresh. */
    Map<Integer, Long> highWatermarks() {
        var marks = new TreeMap<Integer, Long>();
        ends.offsets.forEach((index, offsets) -> marks.put(index, offsets.highWatermark()));
        return marks;
    }

    /** The partitions in which it has not yet read up to the given offsets. */
    List<TopicPartition> behind(Map<Integer, Long> offsets) {
        return offsets.entrySet().stream()
                .filter(each -> nextOffset(each.getKey()) < each.getValue())
                .map(each -> new TopicPartition(topic, each.getKey()))
                .toList();
    }

    private long nextOffset(int index) {
        return nextOffsets.getOrDefault(index, index < fromOffsets.size() ? fromOffsets.get(index) : 0);
    }

    private Ends currentEnds() {
        BrokerServer node = operations.instance().node();
        if (node == null) {
            return Ends.missing("the broker is down.");
        }
        if (!(node.partitions().find(topic) instanceof Result.Ok<HostedTopic> found)) {
            return Ends.missing("there is no such topic.");
        }
        var offsets = new TreeMap<Integer, Partition.Offsets>();
        operations
                .leaders()
                .askEach(Leaders.partitionsOf(found.value().topic()), LogQueries.Summarize::new)
                .forEach((id, log) -> offsets.put(id.partition(), log.offsets()));
        int offline = found.value().topic().partitionCount() - offsets.size();
        return new Ends(
                node,
                found.value().topic().id(),
                offsets,
                offline == 0 ? null : "it has " + Phrases.count(offline, "offline partition") + ".");
    }

    private CommittedRecords.Page read(int index, long offset) {
        if (!Objects.equals(operations.instance().node(), ends.node)) {
            throw OperationException.unable("The broker has stopped since.");
        }
        var id = new TopicPartition(topic, index);
        return operations.leaders().ask(new LogQueries.ReadPage(id, requireNonNull(ends.topicId), offset, PAGE_BYTES));
    }
}
