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
    private final GroupsOfType<ConsumerGroup> family;
    private final Function<String, ConsumerSettings> settings;
    private final RandomGenerator random;
    private final GroupMigration migration;
    private final TopicCatalog topics;

    public ConsumerGroups(
            GroupRegistry groups,
            ClassicGroups classic,
            TopicCatalog topics,
            Function<String, ConsumerSettings> settings,
            RandomGenerator random) {
        this.topics = topics;
        this.settings = settings;
        this.random = random;
        migration = new GroupMigration(groups, classic, new ClassicProtocol(topics));
        family = new GroupsOfType<>(
                groups,
                ConsumerGroup.class,
                ConsumerGroup.TYPE,
                ConsumerGroupMetadataKey.KEY,
                id -> new ConsumerGroup(id, topics, settings, migration));
    }

    public static ConsumerGroupHeartbeatResponse refusal(ErrorCode error, @Nullable String message) {
        return ConsumerGroupHeartbeatResponse.DEFAULT.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        family.replay(record);
    }

    /** The adapter for classic-protocol requests, or null unless the id is a non-empty consumer group's. */
    public @Nullable ClassicMemberAdapter classicMembersOf(String groupId) {
        ConsumerGroup group = family.groups().get(groupId, ConsumerGroup.class);
        return group == null || group.isEmpty()
                ? null
                : new ClassicMemberAdapter(group, new ClassicProtocol(topics), migration, random);
    }

    /** {@code mayLackId} is true for version 0, in which the broker generates a joining member's id. */
    public ConsumerGroupHeartbeatResponse heartbeat(
            Step step, ConsumerGroupHeartbeatRequest request, ClientInfo client, boolean mayLackId) {
        List<ConsumerGroupHeartbeatRequest.TopicPartitions> owned = request.topicPartitions();
        var beat = new MemberHeartbeat<>(
                mayLackId && request.memberId().isEmpty() && request.memberEpoch() == MemberHeartbeat.JOIN
                        ? Uuid.random(random).toString()
                        : request.memberId(),
                request.memberEpoch(),
                request.instanceId(),
                owned == null
                        ? null
                        : TopicIdPartition.flatten(owned, topic -> topic.topicId(), topic -> topic.partitions()));
        return validate(request, beat)
                .flatMap(valid -> open(step, request.groupId(), beat))
                .fold(
                        group -> beat(step, group, beat, request, client),
                        failure -> refusal(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return family.find(groupId).map(ConsumerGroup::description);
    }

    private Result<?> validate(ConsumerGroupHeartbeatRequest request, MemberHeartbeat<TopicIdPartition> beat) {
        String fault = beat.fault(request.groupId(), request.rackId());
        String regex = request.subscribedTopicRegex();
        if (fault == null
                && beat.joins()
                && (request.rebalanceTimeoutMs() == -1 || (request.subscribedTopicNames() == null && regex == null))) {
            fault = "A member that joins must give its rebalance timeout, and topics or a pattern to subscribe to.";
        }
        if (fault != null) {
            return Result.failed(ErrorCode.INVALID_REQUEST, fault);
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
    private Result<ConsumerGroup> open(Step step, String groupId, MemberHeartbeat<TopicIdPartition> beat) {
        return family.findFor(step, groupId, beat, ClassicGroup.class::isInstance)
                .flatMap(group -> {
                    ClassicGroup classic = family.groups().get(groupId, ClassicGroup.class);
                    Failure refusal = classic != null && !classic.isEmpty()
                            ? migration.upgrade(step, classic, group, beat)
                            : group.refusalOf(beat);
                    if (refusal != null) {
                        return Result.failed(refusal);
                    }
                    family.groups().install(step, group);
                    return Result.ok(group);
                });
    }

    private static ConsumerGroupHeartbeatResponse beat(
            Step step,
            ConsumerGroup group,
            MemberHeartbeat<TopicIdPartition> beat,
            ConsumerGroupHeartbeatRequest request,
            ClientInfo client) {
        ConsumerGroupHeartbeatResponse response = ConsumerGroupHeartbeatResponse.DEFAULT.withMemberId(beat.memberId());
        if (beat.leaves()) {
            group.leave(step, beat);
            return response.withMemberEpoch(beat.epoch());
        }
        ConsumerGroupMemberMetadataValue profile =
                updated(group.profileBefore(beat, ConsumerGroup.BLANK), request, client);
        if (!requireNonNullElse(profile.subscribedTopicRegex(), "").isEmpty()) {
            group.noteRights(beat.memberId(), client.rights());
        }
        Outcome<TopicIdPartition> outcome = group.advance(step, beat, profile);
        // After an error a client sends every field again. It may have missed a response, so it gets its assignment.
        boolean repeatsAll = request.rebalanceTimeoutMs() != -1
                && beat.owned() != null
                && (request.subscribedTopicNames() != null || request.subscribedTopicRegex() != null);
        return response.withMemberEpoch(outcome.holding().epoch())
                .withHeartbeatIntervalMs(group.timing().heartbeatIntervalMs())
                .withAssignment(
                        outcome.isNews() || repeatsAll
                                ? new ConsumerGroupHeartbeatResponse.Assignment(TopicIdPartition.byTopic(
                                        outcome.holding().units(), ConsumerGroupHeartbeatResponse.TopicPartitions::new))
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
