package io.brooklet.coordinator.streams;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.classic.ClassicGroup;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.membership.EpochGroup.Outcome;
import io.brooklet.coordinator.membership.Group;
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
    private static final StreamsGroupHeartbeatResponse EMPTY_RESPONSE =
            StreamsGroupHeartbeatResponse.DEFAULT.withStatus(List.of());

    private static final StreamsGroupMemberMetadataValue BLANK =
            StreamsGroupMemberMetadataValue.DEFAULT.withInstanceId(null).withRackId(null);

    private final GroupsOfType<StreamsGroup> groupsOfType;
    private final InternalTopics internalTopics;
    private final boolean strict;

    public StreamsGroups(
            GroupRegistry groups,
            TopicCatalog topics,
            Function<String, StreamsSettings> settings,
            boolean strict,
            InternalTopics internalTopics) {
        this.strict = strict;
        this.internalTopics = internalTopics;
        groupsOfType = new GroupsOfType<>(
                groups,
                StreamsGroup.class,
                StreamsGroup.TYPE,
                StreamsGroupMetadataKey.KEY,
                id -> new StreamsGroup(id, topics, settings));
    }

    public static StreamsGroupHeartbeatResponse errorResponse(ErrorCode error, @Nullable String message) {
        return EMPTY_RESPONSE.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        groupsOfType.replay(record);
    }

    /** {@code knowsTagStatus} is true from version 1. Older clients fail on the MISSING_CLIENT_TAGS status. */
    public StreamsGroupHeartbeatResponse heartbeat(
            Step step, StreamsGroupHeartbeatRequest request, ClientInfo client, boolean knowsTagStatus) {
        var heartbeat =
                new MemberHeartbeat<>(request.memberId(), request.memberEpoch(), request.instanceId(), owned(request));
        String problem = problemOf(request, heartbeat);
        if (problem != null) {
            return errorResponse(ErrorCode.INVALID_REQUEST, problem);
        }
        StreamsGroupHeartbeatRequest.Topology sent = request.topology();
        Result<StreamsGroupTopologyValue> sentTopology =
                sent == null ? Result.ok(StreamsGroupTopologyValue.DEFAULT) : TopologyValidator.read(sent);
        return sentTopology
                .flatMap(topology -> findValid(step, request, heartbeat, topology)
                        .map(group -> {
                            Group former = groupsOfType.groups().get(group.id());
                            groupsOfType.groups().install(step, group);
                            if (heartbeat.joins()) {
                                group.beforeJoin(step, topology);
                            }
                            StreamsGroupHeartbeatResponse response =
                                    handleHeartbeat(step, group, heartbeat, request, client, knowsTagStatus);
                            if (!group.equals(former)) {
                                group.forgetUnstored();
                            }
                            return former == null ? response.withEndpointInformationEpoch(0) : response;
                        }))
                .fold(response -> response, failure -> errorResponse(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return groupsOfType.find(groupId).map(StreamsDescription::of);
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

    private static @Nullable String problemOf(StreamsGroupHeartbeatRequest request, MemberHeartbeat<Task> heartbeat) {
        if (heartbeat.owned() == null
                && Stream.of(request.activeTasks(), request.standbyTasks(), request.warmupTasks())
                        .anyMatch(Objects::nonNull)) {
            return "A heartbeat lists the tasks of all three roles, or of none.";
        }
        if (heartbeat.joins() == (request.topology() == null)
                || (heartbeat.joins() && request.rebalanceTimeoutMs() == -1)) {
            return "A member that joins must give its topology and its rebalance timeout, and no other may give a topology.";
        }
        return heartbeat.joins() && subtopologiesOf(request).findAny().isPresent()
                ? MemberHeartbeat.JOINS_WITH_ASSIGNMENT
                : heartbeat.problem(request.groupId(), request.rackId());
    }

    /** The subtopologies that a heartbeat lists, with or without tasks. */
    private static Stream<String> subtopologiesOf(StreamsGroupHeartbeatRequest request) {
        return Stream.of(request.activeTasks(), request.standbyTasks(), request.warmupTasks())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .map(ids -> ids.subtopologyId());
    }

    /** Validates the heartbeat against its group. A new group is not installed yet. */
    private Result<StreamsGroup> findValid(
            Step step,
            StreamsGroupHeartbeatRequest request,
            MemberHeartbeat<Task> heartbeat,
            StreamsGroupTopologyValue sentTopology) {
        return groupsOfType
                .findFor(step, request.groupId(), heartbeat, other -> other instanceof ClassicGroup && other.isEmpty())
                .flatMap(group -> {
                    // A member that has been fenced can still ask the others to stop, as it leaves.
                    if (heartbeat.leaves()) {
                        group.noteShutdownRequest(request);
                    }
                    Failure failure = group.validate(heartbeat);
                    if (failure != null) {
                        return Result.failed(failure);
                    }
                    return heartbeat.leaves()
                            ? Result.ok(group)
                            : Result.unless(checkTopology(group, request, heartbeat, sentTopology), group);
                });
    }

    private @Nullable Failure checkTopology(
            StreamsGroup group,
            StreamsGroupHeartbeatRequest request,
            MemberHeartbeat<Task> heartbeat,
            StreamsGroupTopologyValue sentTopology) {
        String problem = heartbeat.joins() ? topologyProblem(group, sentTopology) : null;
        if (problem == null) {
            group.updateDescription();
            problem = heartbeat.joins() ? null : tasksProblem(group, request, heartbeat);
        }
        if (problem != null) {
            return new Failure(ErrorCode.INVALID_REQUEST, problem);
        }
        if (!strict) {
            return null;
        }
        // Kafka keeps a member's offsets even if it then fails.
        if (!heartbeat.joins()) {
            group.noteTaskOffsets(request);
        }
        ConfiguredTopology configured = group.configuredWith(sentTopology);
        StreamsGroupHeartbeatResponse.Status status = configured.problem();
        return status != null && configured.taskCounts().isEmpty() && group.endpoints.tryToList(request)
                ? new Failure(
                        ErrorCode.UNKNOWN_SERVER_ERROR,
                        "Kafka fails while a member has application.server and the topics do not fit the topology. "
                                + status.statusDetail())
                : null;
    }

    /** A member with an older topology epoch may join, and gets the STALE_TOPOLOGY status. */
    private static @Nullable String topologyProblem(StreamsGroup group, StreamsGroupTopologyValue sentTopology) {
        return !group.hasTopology()
                        || sentTopology.epoch() < group.topology().epoch()
                        || TopologyValidator.areEquivalent(sentTopology, group.topology())
                ? null
                : "The group has another topology, and that cannot be changed. Delete the group, or use a new application.id.";
    }

    /** An assigned task stays valid while the member revokes it, even if its topic now has fewer partitions. */
    private static @Nullable String tasksProblem(
            StreamsGroup group, StreamsGroupHeartbeatRequest request, MemberHeartbeat<Task> heartbeat) {
        ConfiguredTopology configured = group.configured();
        Set<Task> owned = heartbeat.owned();
        if (owned == null || !configured.isReady()) {
            return null;
        }
        if (!subtopologiesOf(request).allMatch(configured.taskCounts()::containsKey)) {
            return "The heartbeat lists a subtopology that the topology does not have.";
        }
        return owned.stream()
                .filter(task -> task.partition() < 0
                        || task.partition() >= configured.taskCounts().getOrDefault(task.subtopologyId(), 0))
                .filter(task -> !group.stored.ownersOf(task).contains(heartbeat.memberId()))
                .findFirst()
                .map(task -> "The topology has no task " + task.partition() + " of subtopology "
                        + Printable.of(task.subtopologyId()) + ".")
                .orElse(null);
    }

    private StreamsGroupHeartbeatResponse handleHeartbeat(
            Step step,
            StreamsGroup group,
            MemberHeartbeat<Task> heartbeat,
            StreamsGroupHeartbeatRequest request,
            ClientInfo client,
            boolean knowsTagStatus) {
        String memberId = heartbeat.memberId();
        group.noteShutdownRequest(request);
        if (heartbeat.leaves()) {
            group.leave(step, heartbeat);
            return EMPTY_RESPONSE.withMemberId(memberId).withMemberEpoch(heartbeat.epoch());
        }
        group.noteTaskOffsets(request);
        group.heartbeatHasInstanceId = heartbeat.instanceId() != null;
        group.endpoints.handOver(group.stored.memberWith(heartbeat.instanceId()), memberId);
        Outcome<Task> outcome =
                group.advance(step, heartbeat, updated(group.metadataBefore(heartbeat, BLANK), request, client));
        group.updateReadiness();
        group.createMissingTopics(step, internalTopics, client.permissions());
        StreamsSettings settings = group.settings();
        StreamsGroupHeartbeatResponse response = EMPTY_RESPONSE
                .withMemberId(memberId)
                .withMemberEpoch(outcome.assignment().epoch())
                .withHeartbeatIntervalMs(group.heartbeatIntervalMs())
                .withTaskOffsetIntervalMs(settings.taskOffsetIntervalMs())
                .withAcceptableRecoveryLag(settings.acceptableRecoveryLag())
                .withStatus(HeartbeatStatuses.of(group, memberId, knowsTagStatus));
        Set<Task> tasks = outcome.assignment().units();
        // A member that reports other tasks may have missed a response, and has no other way to ask again.
        boolean missed = outcome.missed() || (heartbeat.owned() != null && !tasks.equals(heartbeat.owned()));
        if (outcome.changed() || (missed && !strict)) {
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
