package io.brooklet.coordinator.consumer;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.classic.ClassicGroup;
import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.membership.EpochGroup.Outcome;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.membership.GroupsOfType;
import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.metadata.NamePattern;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse.DescribedGroup;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.stored.ConsumerGroupMemberMetadataValue;
import io.brooklet.wire.stored.ConsumerGroupMetadataKey;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Handles ConsumerGroupHeartbeat and ConsumerGroupDescribe for the consumer groups of one shard. */
public final class ConsumerGroups {
    private final GroupsOfType<ConsumerGroup> groupsOfType;
    private final Function<String, ConsumerSettings> settings;
    private final boolean strict;
    private final RandomGenerator random;
    private final GroupMigration migration;
    private final TopicCatalog topics;

    public ConsumerGroups(
            GroupRegistry groups,
            ClassicGroups classic,
            TopicCatalog topics,
            Function<String, ConsumerSettings> settings,
            boolean strict,
            RandomGenerator random) {
        this.topics = topics;
        this.settings = settings;
        this.strict = strict;
        this.random = random;
        migration = new GroupMigration(groups, classic, new ClassicProtocol(topics), strict);
        groupsOfType = new GroupsOfType<>(
                groups,
                ConsumerGroup.class,
                ConsumerGroup.TYPE,
                ConsumerGroupMetadataKey.KEY,
                id -> new ConsumerGroup(id, topics, settings, migration));
    }

    public static ConsumerGroupHeartbeatResponse errorResponse(ErrorCode error, @Nullable String message) {
        return ConsumerGroupHeartbeatResponse.DEFAULT.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        groupsOfType.replay(record);
    }

    /** The adapter for classic-protocol requests, or null unless the id is a non-empty consumer group's. */
    public @Nullable ClassicMemberAdapter classicMembersOf(String groupId) {
        ConsumerGroup group = groupsOfType.groups().get(groupId, ConsumerGroup.class);
        return group == null || group.isEmpty()
                ? null
                : new ClassicMemberAdapter(group, new ClassicProtocol(topics), migration, random);
    }

    /** {@code mayLackId} is true for version 0, in which the broker generates a joining member's id. */
    public ConsumerGroupHeartbeatResponse heartbeat(
            Step step, ConsumerGroupHeartbeatRequest request, ClientInfo client, boolean mayLackId) {
        List<ConsumerGroupHeartbeatRequest.TopicPartitions> owned = request.topicPartitions();
        var heartbeat = new MemberHeartbeat<>(
                mayLackId
                                && request.memberId().isEmpty()
                                && (request.memberEpoch() == MemberHeartbeat.JOIN
                                        || request.memberEpoch() == MemberHeartbeat.LEAVE_STATIC)
                        ? Uuid.random(random).toString()
                        : request.memberId(),
                request.memberEpoch(),
                request.instanceId(),
                owned == null
                        ? null
                        : TopicIdPartition.flatten(owned, topic -> topic.topicId(), topic -> topic.partitions()));
        return validate(request, heartbeat)
                .flatMap(valid -> open(step, request.groupId(), heartbeat))
                .fold(
                        group -> handleHeartbeat(step, group, heartbeat, request, client),
                        failure -> errorResponse(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return groupsOfType.find(groupId).map(ConsumerGroup::description);
    }

    private Result<?> validate(ConsumerGroupHeartbeatRequest request, MemberHeartbeat<TopicIdPartition> heartbeat) {
        String problem = heartbeat.problem(request.groupId(), request.rackId());
        String regex = request.subscribedTopicRegex();
        if (problem == null
                && heartbeat.joins()
                && (request.rebalanceTimeoutMs() == -1 || (request.subscribedTopicNames() == null && regex == null))) {
            problem = "A member that joins must give its rebalance timeout, and topics or a pattern to subscribe to.";
        }
        if (heartbeat.joins()
                && !requireNonNullElse(request.topicPartitions(), List.of()).isEmpty()) {
            problem = MemberHeartbeat.JOINS_WITH_ASSIGNMENT;
        }
        if (problem != null) {
            return Result.failed(ErrorCode.INVALID_REQUEST, problem);
        }
        String assignor = request.serverAssignor();
        if (assignor != null && !settings.apply(request.groupId()).assignors().contains(assignor)) {
            return Result.failed(
                    ErrorCode.UNSUPPORTED_ASSIGNOR,
                    "There is no assignor " + Printable.of(assignor) + ": choose one of "
                            + settings.apply(request.groupId()).assignors() + ".");
        }
        return regex == null ? Result.ok(request) : NamePattern.compile(regex);
    }

    /** Validates the heartbeat against its group, and only then creates or upgrades the group if necessary. */
    private Result<ConsumerGroup> open(Step step, String groupId, MemberHeartbeat<TopicIdPartition> heartbeat) {
        return groupsOfType
                .findFor(step, groupId, heartbeat, ClassicGroup.class::isInstance)
                .flatMap(group -> {
                    ClassicGroup classic = groupsOfType.groups().get(groupId, ClassicGroup.class);
                    Failure failure = classic != null && !classic.isEmpty()
                            ? migration.upgrade(step, classic, group, heartbeat)
                            : group.validate(heartbeat);
                    if (failure != null) {
                        return Result.failed(failure);
                    }
                    groupsOfType.groups().install(step, group);
                    return Result.ok(group);
                });
    }

    private ConsumerGroupHeartbeatResponse handleHeartbeat(
            Step step,
            ConsumerGroup group,
            MemberHeartbeat<TopicIdPartition> heartbeat,
            ConsumerGroupHeartbeatRequest request,
            ClientInfo client) {
        ConsumerGroupHeartbeatResponse response =
                ConsumerGroupHeartbeatResponse.DEFAULT.withMemberId(heartbeat.memberId());
        if (heartbeat.leaves()) {
            group.leave(step, heartbeat);
            return response.withMemberEpoch(heartbeat.epoch());
        }
        ConsumerGroupMemberMetadataValue metadata =
                updated(group.metadataBefore(heartbeat, ConsumerGroup.BLANK), request, client);
        if (!requireNonNullElse(metadata.subscribedTopicRegex(), "").isEmpty()) {
            group.setPermissions(heartbeat.memberId(), client.permissions());
        }
        Outcome<TopicIdPartition> outcome = group.advanceAndResolve(step, heartbeat, metadata);
        // After an error a client sends every field again. It may have missed a response, so it gets its assignment.
        boolean repeatsAll = request.rebalanceTimeoutMs() != -1
                && heartbeat.owned() != null
                && (request.subscribedTopicNames() != null || request.subscribedTopicRegex() != null);
        return response.withMemberEpoch(outcome.assignment().epoch())
                .withHeartbeatIntervalMs(group.heartbeatIntervalMs())
                .withAssignment(
                        outcome.changed() || repeatsAll || (outcome.missed() && !strict)
                                ? new ConsumerGroupHeartbeatResponse.Assignment(TopicIdPartition.byTopic(
                                        outcome.assignment().units(),
                                        ConsumerGroupHeartbeatResponse.TopicPartitions::new))
                                : null);
    }

    /** A field that a heartbeat leaves out has not changed. */
    private static ConsumerGroupMemberMetadataValue updated(
            ConsumerGroupMemberMetadataValue old, ConsumerGroupHeartbeatRequest request, ClientInfo client) {
        List<String> names = request.subscribedTopicNames();
        return new ConsumerGroupMemberMetadataValue(
                MemberHeartbeat.newest(request.instanceId(), old.instanceId()),
                MemberHeartbeat.newest(request.rackId(), old.rackId()),
                client.id(),
                client.host(),
                names == null ? old.subscribedTopicNames() : List.copyOf(new TreeSet<>(names)),
                MemberHeartbeat.newest(request.subscribedTopicRegex(), old.subscribedTopicRegex()),
                request.rebalanceTimeoutMs() == -1 ? old.rebalanceTimeoutMs() : request.rebalanceTimeoutMs(),
                MemberHeartbeat.newest(request.serverAssignor(), old.serverAssignor()),
                null);
    }
}
