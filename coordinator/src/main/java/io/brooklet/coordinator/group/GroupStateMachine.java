package io.brooklet.coordinator.group;

import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.consumer.ConsumerGroups;
import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.StateMachine;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.coordinator.share.ShareGroups;
import io.brooklet.coordinator.streams.InternalTopics;
import io.brooklet.coordinator.streams.StreamsGroups;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ListGroupsResponse.ListedGroup;
import io.brooklet.wire.api.OffsetDeleteRequest;
import io.brooklet.wire.api.OffsetDeleteResponse;
import io.brooklet.wire.api.OffsetDeleteResponse.OffsetDeleteResponsePartition;
import io.brooklet.wire.api.OffsetDeleteResponse.OffsetDeleteResponseTopic;
import io.brooklet.wire.stored.ConsumerGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.ConsumerGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.OffsetCommitKey;
import io.brooklet.wire.stored.OffsetCommitValue;
import io.brooklet.wire.stored.ShareGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.ShareGroupMemberMetadataKey;
import io.brooklet.wire.stored.ShareGroupMetadataKey;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.ShareGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataKey;
import io.brooklet.wire.stored.StreamsGroupMetadataKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.StreamsGroupTopologyKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The state machine of one {@code __consumer_offsets} partition: its groups of all protocols, and their offsets. */
final class GroupStateMachine implements StateMachine {
    final ClassicRequests classic;
    final ConsumerGroups consumers;
    final StreamsGroups streams;
    final ShareGroups shares;
    final OffsetCommits commits;
    final OffsetFetches fetches;
    final OffsetExpiry expiry;

    private final GroupRegistry groups;
    private final ClassicGroups classicGroups;
    private final OffsetTable offsets;
    private final TopicCatalog topics;

    GroupStateMachine(
            GroupRegistry groups,
            OffsetTable offsets,
            GroupSettings settings,
            TopicCatalog topics,
            InternalTopics internalTopics,
            RandomGenerator random) {
        this.groups = groups;
        this.offsets = offsets;
        this.topics = topics;
        classicGroups = new ClassicGroups(groups, settings.classic(), random);
        consumers = new ConsumerGroups(groups, classicGroups, topics, settings.consumer(), settings.strict(), random);
        streams = new StreamsGroups(groups, topics, settings.streams(), settings.strict(), internalTopics);
        shares = new ShareGroups(groups, topics, settings.share(), settings.strict());
        classic = new ClassicRequests(groups, classicGroups, consumers);
        commits = new OffsetCommits(groups, offsets, topics, settings);
        expiry = new OffsetExpiry(groups, offsets, settings);
        fetches = new OffsetFetches(groups, offsets, topics);
    }

    /** Whether an offset was committed for this topic id. Older records have no id, and match any topic of the name. */
    static boolean belongsTo(@Nullable Topic topic, OffsetCommitValue offset) {
        return topic != null && (offset.topicId().isZero() || offset.topicId().equals(topic.id()));
    }

    @Override
    public void replay(StoredRecord record) {
        switch (record.type()) {
            case OffsetCommitKey.KEY -> {
                OffsetCommitKey key = record.readKey(OffsetCommitKey::read);
                OffsetCommitValue value = record.readValue(OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read);
                if (value != null) {
                    classicGroups.replayOffset(key.group());
                }
                offsets.replay(key, value);
            }
            case GroupMetadataKey.KEY -> classicGroups.replay(record);
            case ConsumerGroupMetadataKey.KEY,
                    ConsumerGroupMemberMetadataKey.KEY,
                    ConsumerGroupTargetAssignmentMetadataKey.KEY,
                    ConsumerGroupTargetAssignmentMemberKey.KEY,
                    ConsumerGroupCurrentMemberAssignmentKey.KEY -> consumers.replay(record);
            case StreamsGroupMetadataKey.KEY,
                    StreamsGroupMemberMetadataKey.KEY,
                    StreamsGroupTargetAssignmentMetadataKey.KEY,
                    StreamsGroupTargetAssignmentMemberKey.KEY,
                    StreamsGroupCurrentMemberAssignmentKey.KEY,
                    StreamsGroupTopologyKey.KEY -> streams.replay(record);
            case ShareGroupMetadataKey.KEY,
                    ShareGroupMemberMetadataKey.KEY,
                    ShareGroupTargetAssignmentMetadataKey.KEY,
                    ShareGroupTargetAssignmentMemberKey.KEY,
                    ShareGroupCurrentMemberAssignmentKey.KEY -> shares.replay(record);
            default -> throw record.unknownType();
        }
    }

    @Override
    public void replay(LogEntry entry) {
        if (entry instanceof LogEntry.Pending pending) {
            pending.records().forEach(record -> replayPending(pending.producer().id(), record));
        } else if (entry instanceof LogEntry.End end) {
            offsets.replay(end.marker());
        } else {
            StateMachine.super.replay(entry);
        }
    }

    private void replayPending(long producerId, StoredRecord record) {
        OffsetCommitValue value = record.type() == OffsetCommitKey.KEY
                ? record.readValue(OffsetCommitValue.NEWEST_VERSION, OffsetCommitValue::read)
                : null;
        if (value == null) {
            throw new MalformedException("a transaction holds a record that is not an offset");
        }
        OffsetCommitKey key = record.readKey(OffsetCommitKey::read);
        classicGroups.replayOffset(key.group());
        offsets.replayPending(producerId, key, value);
    }

    @Override
    public void onLoaded(Step step) {
        groups.all().forEach(group -> group.onLoaded(step));
        expiry.schedule(step);
    }

    void dropOffsetsOfDeletedTopics(Step step) {
        for (Group group : groups.all()) {
            offsets.deleteIf(
                    step, group.id(), (partition, offset) -> !belongsTo(topics.topic(partition.topic()), offset));
        }
    }

    List<ListedGroup> list() {
        return groups.all().stream().map(Group::listing).toList();
    }

    List<GroupView> views() {
        return groups.all().stream().map(this::view).toList();
    }

    ErrorCode expire(Step step, String groupId, String memberId) {
        Group group = groups.get(groupId);
        return group != null && group.expire(step, memberId) ? ErrorCode.NONE : ErrorCode.UNKNOWN_MEMBER_ID;
    }

    ErrorCode rebalance(Step step, String groupId) {
        Group group = groups.get(groupId);
        if (group == null) {
            return ErrorCode.GROUP_ID_NOT_FOUND;
        }
        group.rebalance(step);
        return ErrorCode.NONE;
    }

    ErrorCode delete(Step step, String groupId) {
        Group group = groups.get(groupId);
        if (group == null) {
            return ErrorCode.GROUP_ID_NOT_FOUND;
        }
        if (!group.isEmpty()) {
            return ErrorCode.NON_EMPTY_GROUP;
        }
        offsets.deleteIf(step, groupId, (partition, offset) -> true);
        group.delete(step);
        return ErrorCode.NONE;
    }

    OffsetDeleteResponse deleteOffsets(Step step, OffsetDeleteRequest request) {
        Group group = groups.get(request.groupId());
        ErrorCode error = group == null ? ErrorCode.GROUP_ID_NOT_FOUND : group.checkOffsetDeletion();
        if (group == null || error != ErrorCode.NONE) {
            return OffsetDeleteResponse.DEFAULT.withErrorCode(error);
        }
        Predicate<String> subscribed = group.subscribedTopics();
        var results = new ArrayList<OffsetDeleteResponseTopic>();
        for (OffsetDeleteRequest.OffsetDeleteRequestTopic topic : request.topics()) {
            var partitions = new ArrayList<OffsetDeleteResponsePartition>();
            for (OffsetDeleteRequest.OffsetDeleteRequestPartition named : topic.partitions()) {
                var partition = new TopicPartition(topic.name(), named.partitionIndex());
                partitions.add(new OffsetDeleteResponsePartition(
                        partition.partition(), deleteOffset(step, group.id(), partition, subscribed)));
            }
            if (!partitions.isEmpty() || topics.topic(topic.name()) == null) {
                results.add(new OffsetDeleteResponseTopic(topic.name(), partitions));
            }
        }
        return OffsetDeleteResponse.DEFAULT.withTopics(results);
    }

    private GroupView view(Group group) {
        ListedGroup listing = group.listing();
        Set<String> subscribed = group.hasKnownSubscriptions()
                ? topics.topics().stream()
                        .map(Topic::name)
                        .filter(group.subscribedTopics())
                        .collect(Collectors.toSet())
                : Set.of();
        var committed = new TreeMap<TopicPartition, Long>();
        offsets.of(group.id()).forEach((partition, value) -> committed.put(partition, value.offset()));
        return new GroupView(
                group.id(), listing.groupType(), listing.groupState(), group.memberViews(), subscribed, committed);
    }

    private ErrorCode deleteOffset(Step step, String groupId, TopicPartition partition, Predicate<String> subscribed) {
        Topic topic = topics.topic(partition.topic());
        if (topic == null || !topic.hasPartition(partition.partition())) {
            return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
        }
        if (subscribed.test(topic.name())) {
            return ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC;
        }
        offsets.delete(step, groupId, partition);
        return ErrorCode.NONE;
    }
}
