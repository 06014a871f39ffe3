package io.brooklet.cli.client;

import java.util.Comparator;
import java.util.List;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A group of any type, with its members. The state is spelt as the broker reports it. */
public record GroupDetails(String id, GroupType type, String state, List<Member> members) {
    /** A group member and its assignment. For Streams, that is the input partitions of its active tasks. */
    public record Member(
            String id, @Nullable String instanceId, String clientId, String host, List<TopicPartition> partitions) {
        public Member {
            partitions = partitions.stream().sorted(OffsetLookup.ORDER).toList();
        }
    }

    /** A group that does not exist yet, because it has had no commit and no member. */
    public static GroupDetails absent(String id) {
        return new GroupDetails(id, GroupType.CLASSIC, "Dead", List.of());
    }

    public GroupDetails {
        members = members.stream().sorted(Comparator.comparing(Member::id)).toList();
    }
}
