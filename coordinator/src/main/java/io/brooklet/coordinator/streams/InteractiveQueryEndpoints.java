package io.brooklet.coordinator.streams;

import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.membership.StoredGroupState;
import io.brooklet.coordinator.membership.VersionedCache;
import io.brooklet.coordinator.streams.Task.Role;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.StreamsGroupHeartbeatRequest;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse.EndpointToPartitions;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells members which endpoint serves which partitions, so that they can route interactive queries. */
final class InteractiveQueryEndpoints {
    private final VersionedCache<List<EndpointToPartitions>> current;
    private @Nullable List<EndpointToPartitions> announced;
    private int epoch;

    /** {@code partitionsOf} gives what a task reads. */
    InteractiveQueryEndpoints(
            StoredGroupState<StreamsGroupMemberMetadataValue, Task> stored,
            Function<Task, List<TopicPartition>> partitionsOf) {
        current = new VersionedCache<>(stored::metadataChanges, stored::assignmentChanges, () -> {
            var entries = new ArrayList<EndpointToPartitions>();
            stored.members().forEach((memberId, metadata) -> {
                StreamsGroupMemberMetadataValue.Endpoint endpoint = metadata.userEndpoint();
                if (endpoint != null) {
                    Set<Task> tasks = stored.assignment(memberId).units();
                    entries.add(new EndpointToPartitions(
                            new StreamsGroupHeartbeatResponse.Endpoint(endpoint.host(), endpoint.port()),
                            partitions(tasks.stream().filter(task -> task.role() == Role.ACTIVE), partitionsOf),
                            partitions(tasks.stream().filter(task -> task.role() != Role.ACTIVE), partitionsOf)));
                }
            });
            return entries;
        });
    }

    /** Adds the endpoints to a response, unless the member already has the current ones. */
    StreamsGroupHeartbeatResponse addTo(StreamsGroupHeartbeatResponse response, StreamsGroupHeartbeatRequest request) {
        List<EndpointToPartitions> now = current.get();
        if (announced != null && !now.equals(announced)) {
            epoch++;
        }
        announced = now;
        boolean changed = request.endpointInformationEpoch() != epoch
                || (request.memberEpoch() == MemberHeartbeat.JOIN && !now.isEmpty());
        return response.withEndpointInformationEpoch(epoch).withPartitionsByUserEndpoint(changed ? now : null);
    }

    private static List<StreamsGroupHeartbeatResponse.TopicPartition> partitions(
            Stream<Task> tasks, Function<Task, List<TopicPartition>> partitionsOf) {
        return TopicPartition.byTopic(
                        tasks.map(partitionsOf).flatMap(List::stream).toList())
                .entrySet()
                .stream()
                .map(topic -> new StreamsGroupHeartbeatResponse.TopicPartition(topic.getKey(), topic.getValue()))
                .toList();
    }
}
