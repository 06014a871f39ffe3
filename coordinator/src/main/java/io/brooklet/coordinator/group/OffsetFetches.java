package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponseGroup;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponsePartitions;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponseTopics;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Handles OffsetFetch for one group. A missing offset is not an error, even for an unknown group or topic name. */
record OffsetFetches(GroupRegistry groups, OffsetTable offsets, TopicCatalog topics) {
    private static final OffsetCommitValue NO_OFFSET = OffsetCommitValue.DEFAULT.withOffset(-1);

    OffsetFetchResponseGroup fetch(OffsetFetchRequestGroup request, boolean requireStable) {
        Group group = groups.get(request.groupId());
        ErrorCode error = group == null ? ErrorCode.NONE : group.checkFetch(request.memberId(), request.memberEpoch());
        if (error != ErrorCode.NONE) {
            return new OffsetFetchResponseGroup(request.groupId(), List.of(), error);
        }
        Set<TopicPartition> unstable = requireStable ? offsets.unstable(request.groupId()) : Set.of();
        Map<TopicPartition, OffsetCommitValue> committed = offsets.of(request.groupId());
        List<OffsetFetchRequestTopics> wanted =
                request.topics() != null ? request.topics() : everything(committed.keySet());
        List<OffsetFetchResponseTopics> found =
                wanted.stream().map(topic -> fetch(committed, unstable, topic)).toList();
        return new OffsetFetchResponseGroup(request.groupId(), found, ErrorCode.NONE);
    }

    private OffsetFetchResponseTopics fetch(
            Map<TopicPartition, OffsetCommitValue> committed,
            Set<TopicPartition> unstable,
            OffsetFetchRequestTopics named) {
        boolean byId = !named.topicId().isZero();
        Topic topic = topics.topic(named.topicId(), named.name());
        ErrorCode error = byId && topic == null ? ErrorCode.UNKNOWN_TOPIC_ID : ErrorCode.NONE;
        var partitions = new ArrayList<OffsetFetchResponsePartitions>();
        for (int index : named.partitionIndexes()) {
            var partition = new TopicPartition(topic == null ? named.name() : topic.name(), index);
            boolean withheld = unstable.contains(partition);
            OffsetCommitValue stored = withheld ? null : committed.get(partition);
            OffsetCommitValue value = stored != null && GroupStateMachine.belongsTo(topic, stored) ? stored : NO_OFFSET;
            partitions.add(new OffsetFetchResponsePartitions(
                    index,
                    value.offset(),
                    value.leaderEpoch(),
                    value.metadata(),
                    withheld ? ErrorCode.UNSTABLE_OFFSET_COMMIT : error));
        }
        return new OffsetFetchResponseTopics(named.name(), named.topicId(), partitions);
    }

    private List<OffsetFetchRequestTopics> everything(Set<TopicPartition> partitions) {
        var all = new ArrayList<OffsetFetchRequestTopics>();
        TopicPartition.byTopic(partitions).forEach((name, list) -> {
            Topic topic = topics.topic(name);
            if (topic != null) {
                all.add(new OffsetFetchRequestTopics(name, topic.id(), list));
            }
        });
        return all;
    }
}
