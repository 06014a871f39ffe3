package io.brooklet.admin.operation;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.inspect.LogPosition;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A request to reset the committed offsets of a group that has no members.
 *
 * @param exact whether to refuse an offset that is outside its log, where otherwise the nearest would do
 */
public record OffsetReset(List<Target> targets, boolean exact, boolean dryRun) {
    /**
     * Some partitions, and the place to go to in each.
     *
     * @param topic null for every topic in which the group has an offset
     * @param partition null for all of them
     */
    public record Target(@Nullable String topic, @Nullable Integer partition, LogPosition place) {}

    /** The change in one partition. {@code previous} is null if the group had no offset there. */
    public record Move(
            String topic, int partition, @Nullable Long previous, long offset) {}

    List<Move> apply(GroupAdmin groups, String groupId) {
        GroupView group = groups.findEmpty(groupId);
        Map<TopicPartition, Long> before = groups.offsetsOf(group);
        var queries = new ArrayList<LogQueries.Resolve>();
        for (Target target : targets) {
            partitionsOf(target, groups.topics(), before.keySet())
                    .forEach(id -> queries.add(new LogQueries.Resolve(id, target.place)));
        }
        Map<LeaderQuery<Long>, Answer<Long>> nearest = groups.leaders().askAll(queries);
        var moves = new ArrayList<Move>();
        for (LogQueries.Resolve query : queries) {
            Long previous = before.get(query.id());
            moves.add(new Move(
                    query.id().topic(),
                    query.id().partition(),
                    previous == null || previous < 0 ? null : previous,
                    accept(query, requireNonNull(nearest.get(query)).orThrow())));
        }
        if (!dryRun) {
            groups.commit(group, moves);
        }
        return moves;
    }

    private long accept(LogQueries.Resolve query, long nearest) {
        if (exact && query.place() instanceof LogPosition.Offset wanted && wanted.offset() != nearest) {
            throw OperationException.unable("Offset " + wanted.offset() + " is outside the log of " + query.id()
                    + ", where the nearest is " + nearest + ". Nothing was reset.");
        }
        return nearest;
    }

    private static List<TopicPartition> partitionsOf(
            Target target, TopicAdmin topics, Set<TopicPartition> withOffsets) {
        var names = new TreeSet<String>();
        if (target.topic != null) {
            names.add(target.topic);
        } else {
            withOffsets.forEach(id -> names.add(id.topic()));
        }
        if (names.isEmpty()) {
            throw OperationException.invalid("topic", "The group has no offsets yet: name a topic.");
        }
        return names.stream()
                .flatMap(name -> topics.partitionsOf(name, target.partition).stream())
                .toList();
    }
}
