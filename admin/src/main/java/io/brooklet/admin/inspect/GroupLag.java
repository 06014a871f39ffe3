package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.time.Futures;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes the consumer lag of a group of any type.
 *
 * @param partitions those in which it has an offset, and those that its members subscribe to or have been assigned
 * @param logs those of them that are online, and perhaps others
 */
public record GroupLag(
        GroupView group, SortedMap<TopicPartition, Position> partitions, Map<TopicPartition, LogSummary> logs) {
    private static final long MAX_SHARE_WAIT_SECONDS = 3;

    /**
     * Where a group stands in one partition.
     *
     * @param offset what it has committed, or where a share group starts, or -1 if it has not begun
     * @param endOffset the high watermark, or -1 if the partition is offline or its leader does not answer
     * @param lag how many offsets lie between them, less those that a share group has finished. It is 0 in a partition
     *     without records that the group has not begun, and otherwise -1 if either is unknown or the offset is past the end
     */
    public record Position(long offset, long endOffset, long lag) {
        public boolean isPastEnd() {
            return endOffset >= 0 && offset > endOffset;
        }
    }

    /** A group's offset in a partition. Only a share group knows its own lag. */
    private record Committed(long offset, @Nullable Long lag) {
        static final Committed NOTHING = new Committed(-1, null);

        Position in(@Nullable LogSummary log) {
            if (log == null) {
                return new Position(offset, -1, -1);
            }
            long end = log.offsets().highWatermark();
            if (offset < 0) {
                return new Position(offset, end, log.offsets().start() >= end ? 0 : -1);
            }
            return new Position(offset, end, offset > end ? -1 : Math.max(-1, lag != null ? lag : end - offset));
        }
    }

    /**
     * The groups by id. A share group whose state is out of service is shown as one that has not begun.
     *
     * @param summarize is called once, after the offsets have been read, so that none of them is newer than its log's end
     */
    public static List<GroupLag> of(
            List<GroupView> views,
            Partitions topics,
            ShareCoordinatorClient shares,
            Function<Set<TopicPartition>, Map<TopicPartition, LogSummary>> summarize) {
        List<GroupView> groups =
                views.stream().sorted(Comparator.comparing(GroupView::id)).toList();
        List<Map<TopicPartition, Committed>> offsets = Futures.all(
                        groups,
                        group -> shareOffsetsOf(group, shares).thenApply(found -> offsetsOf(group, topics, found)))
                .join();
        var wanted = new HashSet<TopicPartition>();
        offsets.forEach(each -> wanted.addAll(each.keySet()));
        Map<TopicPartition, LogSummary> logs = summarize.apply(wanted);
        var lags = new ArrayList<GroupLag>();
        for (int i = 0; i < groups.size(); i++) {
            var positions = new TreeMap<TopicPartition, Position>();
            offsets.get(i).forEach((id, committed) -> positions.put(id, committed.in(logs.get(id))));
            lags.add(new GroupLag(groups.get(i), Collections.unmodifiableSortedMap(positions), logs));
        }
        return lags;
    }

    /** The sum over the partitions whose lag is known. It is -1, not 0, unless the group is known to have caught up. */
    public long total() {
        long sum = partitions.values().stream()
                .mapToLong(position -> Math.max(0, position.lag))
                .sum();
        boolean isComplete =
                !partitions.isEmpty() && partitions.values().stream().allMatch(position -> position.lag >= 0);
        return sum > 0 || isComplete ? sum : -1;
    }

    private static CompletableFuture<Map<TopicIdPartition, SharePartitionOffset>> shareOffsetsOf(
            GroupView group, ShareCoordinatorClient shares) {
        Map<TopicIdPartition, SharePartitionOffset> none = Map.of();
        return group.isShareGroup()
                ? shares.describe(group.id())
                        .thenApply(result -> result.fold(known -> known, failure -> none))
                        .completeOnTimeout(none, MAX_SHARE_WAIT_SECONDS, TimeUnit.SECONDS)
                : CompletableFuture.completedFuture(none);
    }

    private static Map<TopicPartition, Committed> offsetsOf(
            GroupView group, Partitions topics, Map<TopicIdPartition, SharePartitionOffset> shareOffsets) {
        var offsets = new HashMap<TopicPartition, Committed>();
        for (Topic topic : topics.existing(group.subscribed()).toList()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                offsets.put(new TopicPartition(topic.name(), index), Committed.NOTHING);
            }
        }
        group.members().forEach(member -> member.partitions().forEach(id -> offsets.put(id, Committed.NOTHING)));
        group.offsets().forEach((id, offset) -> offsets.put(id, new Committed(offset, null)));
        shareOffsets.forEach((byId, share) ->
                topics.named(byId).ifPresent(id -> offsets.put(id, new Committed(share.startOffset(), share.lag()))));
        offsets.keySet().removeIf(id -> topics.topic(id.topic()) == null);
        return offsets;
    }
}
