package io.brooklet.server.inspect;

import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A group of any kind.
 *
 * @param lag the sum over the partitions whose lag is known
 */
public record GroupDetail(
        String id, String type, String state, long lag, List<Member> members, List<Standing> partitions) {
    public record Member(String memberId, String clientId, List<TopicPartition> partitions) {}

    /** See {@link GroupLag.Position}. What is unknown is null. */
    public record Standing(
            String topic,
            int partition,
            @Nullable Long offset,
            @Nullable Long endOffset,
            @Nullable Long lag) {}

    /** Where a group stands in a partition of a topic that is understood. */
    public record Mark(String group, int partition, long offset) {}

    /** A group in a list. */
    public record Summary(String id, String type, String state, long lag, int members, SortedSet<String> topics) {
        public static Summary of(GroupLag standing) {
            GroupView group = standing.group();
            var topics = new TreeSet<>(group.subscribed());
            standing.partitions().keySet().forEach(id -> topics.add(id.topic()));
            return new Summary(
                    group.id(),
                    group.type(),
                    group.state(),
                    standing.total(),
                    group.members().size(),
                    topics);
        }
    }

    public static GroupDetail of(GroupLag standing) {
        GroupView group = standing.group();
        var partitions = new ArrayList<Standing>();
        standing.partitions()
                .forEach((id, at) -> partitions.add(new Standing(
                        id.topic(), id.partition(), known(at.offset()), known(at.endOffset()), known(at.lag()))));
        List<Member> members = group.members().stream()
                .map(member -> new Member(
                        member.memberId(),
                        member.clientId(),
                        member.partitions().stream().sorted().toList()))
                .sorted(Comparator.comparing(Member::clientId).thenComparing(Member::memberId))
                .toList();
        return new GroupDetail(group.id(), group.type(), group.state(), standing.total(), members, partitions);
    }

    private static @Nullable Long known(long number) {
        return number < 0 ? null : number;
    }
}
