package io.brooklet.coordinator.streams;

import io.brooklet.wire.Printable;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse.Status;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import java.util.ArrayList;
import java.util.List;

/** Builds the status list of a StreamsGroupHeartbeat response. */
final class HeartbeatStatuses {
    private HeartbeatStatuses() {}

    static List<Status> of(StreamsGroup group, String memberId, boolean knowsTagStatus) {
        var statuses = new ArrayList<Status>();
        StreamsGroupMemberMetadataValue metadata = group.stored.metadata(memberId);
        if (metadata.topologyEpoch() < group.topology().epoch()) {
            statuses.add(
                    StatusCode.STALE_TOPOLOGY.withDetail("The member's topology has epoch " + metadata.topologyEpoch()
                            + ", and the group's has " + group.topology().epoch() + "."));
        }
        if (group.stored.targetEpoch() < group.stored.epoch()) {
            statuses.add(StatusCode.ASSIGNMENT_DELAYED.withDetail("Tasks will be assigned once "
                    + (group.isInInitialDelay()
                            ? "streams.initial.rebalance.delay.ms"
                            : "streams.assignment.interval.ms")
                    + " has passed."));
        }
        Status problem = group.configured().problem();
        if (problem != null) {
            boolean creationFailed = !group.configured().missing().isEmpty()
                    && !group.creationFailures().isEmpty();
            statuses.add(
                    creationFailed
                            ? StatusCode.MISSING_INTERNAL_TOPICS.withDetail(
                                    "These internal topics cannot be created: " + group.creationFailures())
                            : problem);
        }
        if (group.shutdownRequester != null) {
            statuses.add(StatusCode.SHUTDOWN_APPLICATION.withDetail("Member " + Printable.of(group.shutdownRequester)
                    + " has failed, and asks the whole application to stop."));
        }
        List<String> absentTags = group.settings().rackAwareTags().stream()
                .filter(key -> metadata.clientTags().stream()
                        .noneMatch(tag -> tag.key().equals(key)))
                .toList();
        if (knowsTagStatus && !absentTags.isEmpty()) {
            statuses.add(StatusCode.MISSING_CLIENT_TAGS.withDetail(
                    "Standbys are placed by tags that this member lacks. Set client.tag.<name> for each of "
                            + absentTags + "."));
        }
        return statuses;
    }
}
