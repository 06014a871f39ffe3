package io.brooklet.server.inspect;

import io.brooklet.coordinator.delivery.Standing;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.server.node.Node;
import io.brooklet.server.partition.Partitions;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A group of any kind, and how far it has got.
 *
 * @param partitions those in which it has an offset, and those that a member has been assigned
 */
public record GroupLag(GroupView group, SortedMap<TopicPartition, Position> partitions) {
    /** A coordinator that has been stopped never answers. */
    private static final long MAX_WAIT_SECONDS = 5;

    /**
     * Where a group stands in one partition.
     *
     * @param offset what it has committed, or where a share group starts, or -1 if it has not begun
     * @param endOffset the high watermark, or -1 if the partition is offline
     * @param lag how many offsets lie between them, less those that a share group has finished, or -1 if either is unknown
     */
    public record Position(long offset, long endOffset, long lag) {}

    /** Every group, by id. It waits for the coordinators, and fails if one of them cannot answer. */
    public static Result<List<GroupLag>> ofAll(Node node) throws InterruptedException {
        try {
            Result<List<GroupView>> views = node.groups().views().get(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
            if (views instanceof Result.Ok<List<GroupView>> found) {
                return Result.ok(withPositions(node, found.value()));
            }
            return Result.failed(((Result.Failed<List<GroupView>>) views).failure());
        } catch (TimeoutException e) {
            return Result.failed(
                    ErrorCode.REQUEST_TIMED_OUT, "The groups' coordinator is busy or has stopped: try again.");
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    /** The sum over the partitions whose lag is known. */
    public long total() {
        return partitions.values().stream()
                .mapToLong(position -> Math.max(0, position.lag))
                .sum();
    }

    /** A share group whose state is out of service is shown as one that has not begun. */
    private static List<GroupLag> withPositions(Node node, List<GroupView> views)
            throws InterruptedException, ExecutionException, TimeoutException {
        List<GroupView> groups =
                views.stream().sorted(Comparator.comparing(GroupView::id)).toList();
        List<Result<Map<TopicIdPartition, Standing>>> standings = Futures.all(
                        groups,
                        group -> group.isShareGroup()
                                ? node.deliveries().describe(group.id())
                                : CompletableFuture.completedFuture(Result.ok(Map.<TopicIdPartition, Standing>of())))
                .get(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
        var lags = new ArrayList<GroupLag>();
        for (int i = 0; i < groups.size(); i++) {
            lags.add(of(node.partitions(), groups.get(i), standings.get(i).fold(known -> known, failure -> Map.of())));
        }
        return lags;
    }

    private static GroupLag of(Partitions topics, GroupView group, Map<TopicIdPartition, Standing> standings) {
        var positions = new TreeMap<TopicPartition, Position>();
        group.members()
                .forEach(member ->
                        member.partitions().forEach(id -> positions.put(id, new Position(-1, endOf(topics, id), -1))));
        group.offsets().forEach((id, offset) -> {
            long end = endOf(topics, id);
            positions.put(id, new Position(offset, end, offset < 0 || end < 0 ? -1 : Math.max(0, end - offset)));
        });
        standings.forEach((byId, standing) -> topics.named(byId)
                .ifPresent(id ->
                        positions.put(id, new Position(standing.startOffset(), endOf(topics, id), standing.lag()))));
        positions.keySet().removeIf(id -> topics.topic(id.topic()) == null);
        return new GroupLag(group, Collections.unmodifiableSortedMap(positions));
    }

    private static long endOf(Partitions topics, TopicPartition id) {
        return topics.replica(id).fold(partition -> partition.highWatermark().offset(), failure -> -1L);
    }
}
