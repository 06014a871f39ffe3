package io.brooklet.admin.inspect;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A group's members, offsets and lag, for the admin API.
 *
 * @param lag see {@link GroupLag#total}
 */
public record GroupDetail(
        String id,
        String type,
        String state,
        @Nullable Long lag,
        List<Member> members,
        List<PartitionLag> partitions,
        Warnings warnings) {
    /** See {@link BlockingTransaction#producerAt}. */
    public interface BlockingProducers {
        @Nullable
        Long at(TopicPartition id, long offset);
    }

    public record Member(String memberId, String clientId, List<TopicPartition> partitions) {}

    /**
     * See {@link GroupLag.Position}. What is unknown is null.
     *
     * @param blockingProducerId see {@link BlockingTransaction}
     * @param commitPending whether an open transaction has an offset for it, which a new member must wait for
     */
    public record PartitionLag(
            String topic,
            int partition,
            @Nullable Long offset,
            @Nullable Long endOffset,
            @Nullable Long lag,
            @Nullable Long startOffset,
            @Nullable Long blockingProducerId,
            boolean commitPending) {
        boolean isPastEnd() {
            return offset != null && endOffset != null && offset > endOffset;
        }

        boolean isBeforeStart() {
            return offset != null && startOffset != null && offset < startOffset;
        }
    }

    /** In how many partitions the lag is unknown, the offset is outside the log, or an open transaction is in the way. */
    public record Warnings(long unknownLag, long pastEnd, long beforeStart, long blocked) {
        static Warnings of(List<PartitionLag> partitions) {
            return new Warnings(
                    count(partitions, at -> at.lag == null),
                    count(partitions, PartitionLag::isPastEnd),
                    count(partitions, PartitionLag::isBeforeStart),
                    count(partitions, at -> at.blockingProducerId != null));
        }

        private static long count(List<PartitionLag> partitions, Predicate<PartitionLag> test) {
            return partitions.stream().filter(test).count();
        }
    }

    /** A group's committed offset in one partition of the topic that was asked about. */
    public record GroupOffset(String group, int partition, long offset) {}

    /** A group in a list. */
    public record Summary(
            String id,
            String type,
            String state,
            @Nullable Long lag,
            int members,
            SortedSet<String> topics,
            Warnings warnings) {
        public static Summary of(GroupLag lag, BlockingProducers blocking) {
            GroupView group = lag.group();
            var topics = new TreeSet<>(group.subscribed());
            lag.partitions().keySet().forEach(id -> topics.add(id.topic()));
            return new Summary(
                    group.id(),
                    group.type(),
                    group.state(),
                    known(lag.total()),
                    group.members().size(),
                    topics,
                    Warnings.of(partitionLagsOf(lag, blocking, Set.of())));
        }
    }

    public static GroupDetail of(GroupLag lag, BlockingProducers blocking, Set<TopicPartition> pendingCommits) {
        GroupView group = lag.group();
        List<PartitionLag> partitions = partitionLagsOf(lag, blocking, pendingCommits);
        List<Member> members = group.members().stream()
                .map(member -> new Member(
                        member.memberId(),
                        member.clientId(),
                        member.partitions().stream().sorted().toList()))
                .sorted(Comparator.comparing(Member::clientId).thenComparing(Member::memberId))
                .toList();
        return new GroupDetail(
                group.id(),
                group.type(),
                group.state(),
                known(lag.total()),
                members,
                partitions,
                Warnings.of(partitions));
    }

    private static List<PartitionLag> partitionLagsOf(
            GroupLag group, BlockingProducers blocking, Set<TopicPartition> pendingCommits) {
        var lags = new ArrayList<PartitionLag>();
        for (Map.Entry<TopicPartition, GroupLag.Position> each :
                group.partitions().entrySet()) {
            TopicPartition id = each.getKey();
            GroupLag.Position at = each.getValue();
            LogSummary log = group.logs().get(id);
            lags.add(new PartitionLag(
                    id.topic(),
                    id.partition(),
                    known(at.offset()),
                    known(at.endOffset()),
                    known(at.lag()),
                    log == null ? null : log.offsets().start(),
                    blocking.at(id, at.offset()),
                    pendingCommits.contains(id)));
        }
        return lags;
    }

    private static @Nullable Long known(long number) {
        return number < 0 ? null : number;
    }
}
