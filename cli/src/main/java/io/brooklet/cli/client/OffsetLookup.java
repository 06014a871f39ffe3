package io.brooklet.cli.client;

import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Looks up offsets with ListOffsets, at one isolation level. The partitions must exist and have leaders. */
record OffsetLookup(Admin admin, IsolationLevel isolation) {
    static final Comparator<TopicPartition> ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    /** A partition's log start offset and end offset. */
    record Range(long start, long end) {
        long nearest(long offset) {
            return Math.max(start, Math.min(offset, end));
        }
    }

    OffsetLookup(Admin admin) {
        this(admin, IsolationLevel.READ_UNCOMMITTED);
    }

    Map<TopicPartition, Range> ranges(Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> starts = list(partitions, OffsetSpec.earliest());
        var ranges = new HashMap<TopicPartition, Range>();
        ends(partitions)
                .forEach((partition, end) -> ranges.put(partition, new Range(starts.getOrDefault(partition, 0L), end)));
        return ranges;
    }

    Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
        return list(partitions, OffsetSpec.latest());
    }

    Map<TopicPartition, Long> at(ReadPosition position, Collection<TopicPartition> partitions) {
        Map<TopicPartition, Range> ranges = ranges(partitions);
        Map<TopicPartition, Long> byTime = position instanceof ReadPosition.Time at
                ? list(partitions, OffsetSpec.forTimestamp(Math.max(0, at.time().toEpochMilli())))
                : Map.of();
        var offsets = new HashMap<TopicPartition, Long>();
        ranges.forEach((partition, range) -> {
            long wanted = byTime.getOrDefault(partition, range.end());
            if (position instanceof ReadPosition.Offset exact) {
                wanted = exact.offset();
            } else if (position instanceof ReadPosition.BeforeEnd back) {
                wanted = range.end() - back.count();
            }
            offsets.put(partition, range.nearest(wanted));
        });
        return offsets;
    }

    /** Leaves out a partition that has no such offset. */
    private Map<TopicPartition, Long> list(Collection<TopicPartition> partitions, OffsetSpec spec) {
        Map<TopicPartition, OffsetSpec> asked =
                partitions.stream().distinct().collect(toMap(each -> each, each -> spec));
        return KafkaFutures.await(admin.listOffsets(asked, new ListOffsetsOptions(isolation))
                        .all())
                .entrySet()
                .stream()
                .filter(found -> found.getValue().offset() >= 0)
                .collect(toMap(Map.Entry::getKey, found -> found.getValue().offset()));
    }
}
