package io.brooklet.coordinator.streams;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.classic.ClassicGroup;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.membership.EpochGroup.Outcome;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.membership.GroupsOfType;
import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.coordinator.streams.Task.Role;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.StreamsGroupDescribeResponse.DescribedGroup;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import io.brooklet.wire.stored.StreamsGroupMetadataKey;
import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Handles StreamsGroupHeartbeat and StreamsGroupDescribe for the Streams groups of one shard. */
public final class StreamsGroups {
    private static final StreamsGroupHeartbeatResponse BARE =
            StreamsGroupHeartbeatResponse.DEFAULT.withStatus(List.of());

    private static final StreamsGroupMemberMetadataValue BLANK =
            StreamsGroupMemberMetadataValue.DEFAULT.withInstanceId(null).withRackId(null);

    private final GroupsOfType<StreamsGroup> family;
    private final InternalTopics internalTopics;

    public StreamsGroups(
            GroupRegistry groups,
            TopicCatalog topics,
            Function<String, StreamsSettings> settings,
            InternalTopics internalTopics) {
        this.internalTopics = internalTopics;
        family = new GroupsOfType<>(
                groups,
                StreamsGroup.class,
                StreamsGroup.TYPE,
                StreamsGroupMetadataKey.KEY,
                id -> new StreamsGroup(id, topics, settings));
    }

    public static StreamsGroupHeartbeatResponse refusal(ErrorCode error, @Nullable String message) {
        return BARE.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        family.replay(record);
    }

    /** {@code knowsTagStatus} is true from version 1. Older clients fail on the MISSING_CLIENT_TAGS status. */
    public StreamsGroupHeartbeatResponse heartbeat(
            Step step, StreamsGroupHeartbeatRequest request, ClientInfo client, boolean knowsTagStatus) {
        var beat =
                new MemberHeartbeat<>(request.memberId(), request.memberEpoch(), request.instanceId(), owned(request));
        String fault = faultOf(request, beat);
        if (fault != null) {
            return refusal(ErrorCode.INVALID_REQUEST, fault);
        }
        StreamsGroupHeartbeatRequest.Topology sent = request.topology();
        Result<StreamsGroupTopologyValue> brought =
                sent == null ? Result.ok(StreamsGroupTopologyValue.DEFAULT) : TopologyValidator.read(sent);
        return brought.flatMap(topology -> open(step, request.groupId(), beat, topology))
                .fold(
                        group -> beat(step, group, beat, request, client, knowsTagStatus),
                        failure -> refusal(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return family.find(groupId).map(StreamsDescription::of);
    }

    private static @Nullable Set<Task> owned(StreamsGroupHeartbeatRequest request) {
        if (request.activeTasks() == null || request.standbyTasks() == null || request.warmupTasks() == null) {
            return null;
        }
        return Task.flatten(
                List.of(request.activeTasks(), request.standbyTasks(), request.warmupTasks()),
                ids -> ids.subtopologyId(),
                ids -> ids.partitions());
    }

    private static @Nullable String faultOf(StreamsGroupHeartbeatRequest request, MemberHeartbeat<Task> beat) {
        if (beat.owned() == null
                && Stream.of(request.activeTasks(), request.standbyTasks(), request.warmupTasks())
                        .anyMatch(Objects::nonNull)) {
            return "A heartbeat lists the tasks of all three roles, or of none.";
        }
        if (beat.joins() == (request.topology() == null) || (beat.joins() && request.rebalanceTimeoutMs() == -1)) {
            return "A member that joins must give its topology and its rebalance timeout, and no other may give a topology.";
        }
        return beat.fault(request.groupId(), request.rackId());
    }

    /** Validates the heartbeat against its group, and only then creates the group if necessary. */
    private Result<StreamsGroup> open(
            Step step, String groupId, MemberHeartbeat<Task> beat, StreamsGroupTopologyValue brought) {
        return family.findFor(step, groupId, beat, other -> other instanceof ClassicGroup && other.isEmpty())
                .flatMap(group -> {
                    Failure refusal = group.refusalOf(beat);
                    if (refusal != null) {
                        return Result.failed(refusal);
                    }
                    String fault = beat.joins() ? faultOfTopology(group, brought) : faultOfTasks(group, beat);
                    if (fault != null) {
                        return Result.failed(ErrorCode.INVALID_REQUEST, fault);
                    }
                    family.groups().install(step, group);
                    if (beat.joins()) {
                        group.welcome(step, brought);
                    }
                    return Result.ok(group);
                });
    }

    /** A member with an older topology epoch may join, and gets the STALE_TOPOLOGY status. */
    private static @Nullable String faultOfTopology(StreamsGroup group, StreamsGroupTopologyValue brought) {
        return !group.hasTopology()
                        || brought.epoch() < group.topology().epoch()
                        || TopologyValidator.areAlike(brought, group.topology())
                ? null
                : "The group has another topology, and that cannot be changed. Delete the group, or use a new application.id.";
    }

    /** An assigned task stays valid while the member revokes it, even if its topic now has fewer partitions. */
    private static @Nullable String faultOfTasks(StreamsGroup group, MemberHeartbeat<Task> beat) {
        ConfiguredTopology plan = group.plan();
        Set<Task> owned = beat.owned();
        if (owned == null || beat.leaves() || !plan.isReady()) {
            return null;
        }
        return owned.stream()
                .filter(task -> task.partition() < 0
                        || task.partition() >= plan.taskCounts().getOrDefault(task.subtopologyId(), 0))
                .filter(task -> !group.ledger.holdersOf(task).contains(beat.memberId()))
                .findFirst()
                .map(task -> "The topology has no task " + task.partition() + " of subtopology "
                        + Printable.of(task.subtopologyId()) + ".")
                .orElse(null);
    }

    private StreamsGroupHeartbeatResponse beat(
            Step step,
            StreamsGroup group,
            MemberHeartbeat<Task> beat,
            StreamsGroupHeartbeatRequest request,
            ClientInfo client,
            boolean knowsTagStatus) {
        String memberId = beat.memberId();
        if (request.shutdownApplication() && group.shutdownRequester == null) {
            group.shutdownRequester = memberId;
        }
        if (beat.leaves()) {
            group.leave(step, beat);
            return BARE.withMemberId(memberId).withMemberEpoch(beat.epoch());
        }
        group.taskOffsets.compute(memberId, (id, old) -> MemberHeartbeat.newest(request.taskOffsets(), old));
        group.taskEndOffsets.compute(memberId, (id, old) -> MemberHeartbeat.newest(request.taskEndOffsets(), old));
        Outcome<Task> outcome = group.advance(step, beat, updated(group.profileBefore(beat, BLANK), request, client));
        group.createMissingTopics(step, internalTopics, client.rights());
        StreamsSettings settings = group.settings();
        StreamsGroupHeartbeatResponse response = BARE.withMemberId(memberId)
                .withMemberEpoch(outcome.holding().epoch())
                .withHeartbeatIntervalMs(settings.timing().heartbeatIntervalMs())
                .withTaskOffsetIntervalMs(settings.taskOffsetIntervalMs())
                .withAcceptableRecoveryLag(settings.acceptableRecoveryLag())
                .withStatus(HeartbeatStatuses.of(group, memberId, knowsTagStatus));
        Set<Task> tasks = outcome.holding().units();
        // A member that reports other tasks may have missed a response, and has no other way to ask again.
        if (outcome.isNews() || (beat.owned() != null && !tasks.equals(beat.owned()))) {
            response = response.withActiveTasks(
                            Task.bySubtopology(tasks, Role.ACTIVE, StreamsGroupHeartbeatResponse.TaskIds::new))
                    .withStandbyTasks(
                            Task.bySubtopology(tasks, Role.STANDBY, StreamsGroupHeartbeatResponse.TaskIds::new))
                    .withWarmupTasks(
                            Task.bySubtopology(tasks, Role.WARMUP, StreamsGroupHeartbeatResponse.TaskIds::new));
        }
        return group.endpoints.addTo(response, request);
    }

    /** A field that a heartbeat leaves out has not changed. A member that joins with no endpoint has none. */
    private static StreamsGroupMemberMetadataValue updated(
            StreamsGroupMemberMetadataValue old, StreamsGroupHeartbeatRequest request, ClientInfo client) {
        StreamsGroupHeartbeatRequest.Topology topology = request.topology();
        StreamsGroupHeartbeatRequest.Endpoint endpoint = request.userEndpoint();
        List<StreamsGroupHeartbeatRequest.KeyValue> tags = request.clientTags();
        return new StreamsGroupMemberMetadataValue(
                MemberHeartbeat.newest(request.instanceId(), old.instanceId()),
                MemberHeartbeat.newest(request.rackId(), old.rackId()),
                client.id(),
                client.host(),
                request.rebalanceTimeoutMs() == -1 ? old.rebalanceTimeoutMs() : request.rebalanceTimeoutMs(),
                topology == null ? old.topologyEpoch() : topology.epoch(),
                requireNonNullElse(request.processId(), old.processId()),
                endpoint != null
                        ? new StreamsGroupMemberMetadataValue.Endpoint(endpoint.host(), endpoint.port())
                        : topology == null ? old.userEndpoint() : null,
                tags == null
                        ? old.clientTags()
                        : tags.stream()
                                .map(tag -> new StreamsGroupMemberMetadataValue.KeyValue(tag.key(), tag.value()))
                                .sorted(Comparator.comparing(StreamsGroupMemberMetadataValue.KeyValue::key))
                                .toList());
    }
}
