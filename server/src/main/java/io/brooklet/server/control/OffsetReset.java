package io.brooklet.server.control;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.server.inspect.Place;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where a group without members is to go on from.
 *
 * @param topic null for every topic in which the group has an offset
 * @param partition null for all of them
 */
public record OffsetReset(@Nullable String topic, @Nullable Integer partition, Place place, boolean dryRun) {
    /** The change in one partition. {@code previous} is null if the group had no offset there. */
    public record Move(
            String topic, int partition, @Nullable Long previous, long offset) {}

    List<Move> apply(Groups groups, String groupId) throws IOException {
        GroupView group = groups.findEmpty(groupId);
        Map<TopicPartition, Long> before = groups.offsetsOf(group);
        var names = new TreeSet<String>();
        before.keySet().forEach(id -> names.add(id.topic()));
        if (topic == null && names.isEmpty()) {
            throw ControlException.invalid("topic", "The group has no offsets yet: name a topic.");
        }
        var moves = new ArrayList<Move>();
        for (String name : topic != null ? Set.of(topic) : names) {
            HostedTopic hosted = new Topics(groups.node()).find(name);
            int last = partition != null ? partition : hosted.topic().partitionCount() - 1;
            for (int index = partition != null ? partition : 0; index <= last; index++) {
                Partition open = Topics.partition(hosted, index);
                Long previous = before.get(open.id());
                moves.add(new Move(name, index, previous == null || previous < 0 ? null : previous, place.in(open)));
            }
        }
        if (!dryRun) {
            groups.commit(group, moves);
        }
        return moves;
    }
}
