package io.brooklet.admin.operation;

import io.brooklet.admin.inspect.LogPosition;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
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

    List<Move> apply(GroupAdmin groups, String groupId) throws IOException {
        GroupView group = groups.findEmpty(groupId);
        Map<TopicPartition, Long> before = groups.offsetsOf(group);
        var moves = new ArrayList<Move>();
        for (Target target : targets) {
            for (Partition open : partitionsOf(target, groups.topics(), before.keySet())) {
                TopicPartition id = open.id();
                Long previous = before.get(id);
                moves.add(new Move(
                        id.topic(),
                        id.partition(),
                        previous == null || previous < 0 ? null : previous,
                        offsetOf(target.place, open)));
            }
        }
        if (!dryRun) {
            groups.commit(group, moves);
        }
        return moves;
    }

    private long offsetOf(LogPosition place, Partition partition) throws IOException {
        long nearest = place.in(partition);
        if (exact && place instanceof LogPosition.Offset wanted && wanted.offset() != nearest) {
            throw OperationException.unable("Offset " + wanted.offset() + " is outside the log of " + partition.id()
                    + ", where the nearest is " + nearest + ". Nothing was reset.");
        }
        return nearest;
    }

    private static List<Partition> partitionsOf(Target target, TopicAdmin topics, Set<TopicPartition> withOffsets) {
        var names = new TreeSet<String>();
        if (target.topic != null) {
            names.add(target.topic);
        } else {
            withOffsets.forEach(id -> names.add(id.topic()));
        }
        if (names.isEmpty()) {
            throw OperationException.invalid("topic", "The group has no offsets yet: name a topic.");
        }
        var partitions = new ArrayList<Partition>();
        for (String name : names) {
            HostedTopic hosted = topics.find(name);
            int last =
                    target.partition != null ? target.partition : hosted.topic().partitionCount() - 1;
            for (int index = target.partition != null ? target.partition : 0; index <= last; index++) {
                partitions.add(TopicAdmin.partition(hosted, index));
            }
        }
        return partitions;
    }
}
