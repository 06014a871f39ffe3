package io.brooklet.cli.client;

import java.util.Comparator;
import java.util.List;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A group of any type. Its state is spelt as the broker spells it. */
public record GroupDetails(String id, GroupType type, String state, List<Member> members) {
    /** A Streams member's partitions are those that its active tasks read. */
    public record Member(
            String id, @Nullable String instanceId, String clientId, String host, List<TopicPartition> partitions) {
        public Member {
            partitions = partitions.stream().sorted(OffsetLookup.ORDER).toList();
        }
    }

    /** What a group is before its first commit or member. */
    public static GroupDetails absent(String id) {
        return new GroupDetails(id, GroupType.CLASSIC, "Dead", List.of());
    }

    public GroupDetails {
        members = members.stream().sorted(Comparator.comparing(Member::id)).toList();
    }
}
