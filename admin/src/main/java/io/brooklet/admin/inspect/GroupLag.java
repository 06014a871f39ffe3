package io.brooklet.admin.inspect;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Computes the consumer lag of a group of any type.
 *
 * @param partitions those in which it has an offset, and those that its members subscribe to or have been assigned
 */
public record GroupLag(GroupView group, SortedMap<TopicPartition, Position> partitions) {
    /** A coordinator that has been stopped never answers. */
    private static final long MAX_WAIT_SECONDS = 5;

    /**
     * Where a group stands in one partition.
     *
     * @param offset what it has committed, or where a share group starts, or -1 if it has not begun
     * @param endOffset the high watermark, or -1 if this node has no current copy of the partition
     * @param lag how many offsets lie between them, less those that a share group has finished. It is 0 in a partition
     *     without records that the group has not begun, and otherwise -1 if either is unknown or the offset is past the end
     */
    public record Position(long offset, long endOffset, long lag) {
        public boolean isPastEnd() {
            return endOffset >= 0 && offset > endOffset;
        }
    }

    /** Every group, by id. It waits for the coordinators, and fails if one of them cannot answer. */
    public static Result<List<GroupLag>> ofAll(
            Coordinators coordinators, ShareCoordinatorClient shares, Leadership leadership)
            throws InterruptedException {
        try {
            Result<List<GroupView>> views = coordinators.groups().views().get(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
            if (views instanceof Result.Ok<List<GroupView>> found) {
                return Result.ok(withPositions(coordinators.partitions(), shares, leadership, found.value()));
            }
            return Result.failed(((Result.Failed<List<GroupView>>) views).failure());
        } catch (TimeoutException e) {
            return Result.failed(
                    ErrorCode.REQUEST_TIMED_OUT, "The groups' coordinator is busy or has stopped: try again.");
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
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

    /** A share group whose state is out of service is shown as one that has not begun. */
    private static List<GroupLag> withPositions(
            Partitions topics, ShareCoordinatorClient shares, Leadership leadership, List<GroupView> views)
            throws InterruptedException, ExecutionException, TimeoutException {
        List<GroupView> groups =
                views.stream().sorted(Comparator.comparing(GroupView::id)).toList();
        List<Result<Map<TopicIdPartition, SharePartitionOffset>>> shareOffsets = Futures.all(
                        groups,
                        group -> group.isShareGroup()
                                ? shares.describe(group.id())
                                : CompletableFuture.completedFuture(
                                        Result.ok(Map.<TopicIdPartition, SharePartitionOffset>of())))
                .get(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
        var lags = new ArrayList<GroupLag>();
        var ends = new LogEnds(topics, leadership);
        for (int i = 0; i < groups.size(); i++) {
            lags.add(of(topics, ends, groups.get(i), shareOffsets.get(i).fold(known -> known, failure -> Map.of())));
        }
        return lags;
    }

    private static GroupLag of(
            Partitions topics, LogEnds ends, GroupView group, Map<TopicIdPartition, SharePartitionOffset> shareOffsets)
            throws InterruptedException {
        var offsets = new HashMap<TopicPartition, Long>();
        for (Topic topic : topics.existing(group.subscribed()).toList()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                offsets.put(new TopicPartition(topic.name(), index), -1L);
            }
        }
        group.members().forEach(member -> member.partitions().forEach(id -> offsets.put(id, -1L)));
        offsets.putAll(group.offsets());
        var shareLags = new HashMap<TopicPartition, Long>();
        shareOffsets.forEach((byId, shareOffset) -> topics.named(byId).ifPresent(id -> {
            offsets.put(id, shareOffset.startOffset());
            shareLags.put(id, shareOffset.lag());
        }));
        offsets.keySet().removeIf(id -> topics.topic(id.topic()) == null);

        var positions = new TreeMap<TopicPartition, Position>();
        for (Map.Entry<TopicPartition, Long> each : offsets.entrySet()) {
            TopicPartition id = each.getKey();
            long offset = each.getValue();
            long end = ends.of(id, offset);
            long lag = offset < 0 ? (isEmpty(topics, id) ? 0 : -1) : shareLags.getOrDefault(id, end - offset);
            positions.put(id, new Position(offset, end, end < 0 || offset > end ? -1 : Math.max(-1, lag)));
        }
        return new GroupLag(group, Collections.unmodifiableSortedMap(positions));
    }

    private static boolean isEmpty(Partitions topics, TopicPartition id) {
        return topics.replica(id)
                .map(Partition::offsets)
                .fold(offsets -> offsets.start() >= offsets.highWatermark(), failure -> false);
    }
}
