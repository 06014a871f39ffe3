package io.brooklet.coordinator.streams;

import io.brooklet.coordinator.membership.CurrentAssignment;
import io.brooklet.coordinator.membership.GroupRecordLayout;
import io.brooklet.coordinator.membership.GroupRecordLayout.RecordType;
import io.brooklet.coordinator.membership.GroupRecordLayout.Stamp;
import io.brooklet.coordinator.streams.Task.Role;
import io.brooklet.wire.Message;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentKey;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentValue;
import io.brooklet.wire.stored.StreamsGroupCurrentMemberAssignmentValue.TaskIds;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataKey;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import io.brooklet.wire.stored.StreamsGroupMetadataKey;
import io.brooklet.wire.stored.StreamsGroupMetadataValue;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMemberKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMemberValue;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMetadataKey;
import io.brooklet.wire.stored.StreamsGroupTargetAssignmentMetadataValue;
import io.brooklet.wire.stored.StreamsGroupTopologyKey;
import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Encodes and decodes a Streams group's records in {@code __consumer_offsets}. */
final class StreamsGroupRecords {
    static final RecordType<StreamsGroupTopologyValue> TOPOLOGY =
            new RecordType<>(StreamsGroupTopologyKey.KEY, topology -> topology, StreamsGroupTopologyValue::read);

    static final GroupRecordLayout<StreamsGroupMemberMetadataValue, Task> LAYOUT = new GroupRecordLayout<>(
            new RecordType<>(
                    StreamsGroupMetadataKey.KEY,
                    stamp -> StreamsGroupMetadataValue.DEFAULT
                            .withEpoch(stamp.epoch())
                            .withMetadataHash(stamp.detail()),
                    (in, version) -> {
                        var value = StreamsGroupMetadataValue.read(in, version);
                        return new Stamp(value.epoch(), value.metadataHash());
                    }),
            new RecordType<>(
                    StreamsGroupMemberMetadataKey.KEY, metadata -> metadata, StreamsGroupMemberMetadataValue::read),
            new RecordType<>(
                    StreamsGroupTargetAssignmentMetadataKey.KEY,
                    stamp -> new StreamsGroupTargetAssignmentMetadataValue(stamp.epoch(), stamp.detail()),
                    (in, version) -> {
                        var value = StreamsGroupTargetAssignmentMetadataValue.read(in, version);
                        return new Stamp(value.assignmentEpoch(), value.assignmentTimestamp());
                    }),
            new RecordType<>(
                    StreamsGroupTargetAssignmentMemberKey.KEY, StreamsGroupRecords::encodeTarget, (in, version) -> {
                        var value = StreamsGroupTargetAssignmentMemberValue.read(in, version);
                        return Task.flatten(
                                List.of(value.activeTasks(), value.standbyTasks(), value.warmupTasks()),
                                ids -> ids.subtopologyId(),
                                ids -> ids.partitions());
                    }),
            new RecordType<>(
                    StreamsGroupCurrentMemberAssignmentKey.KEY,
                    StreamsGroupRecords::encodeAssignment,
                    (in, version) -> decode(StreamsGroupCurrentMemberAssignmentValue.read(in, version))));

    private static final int FIRST_STATE_CODE = 1;

    private StreamsGroupRecords() {}

    private static Message encodeTarget(Set<Task> target) {
        Function<Role, List<StreamsGroupTargetAssignmentMemberValue.TaskIds>> tasks =
                role -> Task.bySubtopology(target, role, StreamsGroupTargetAssignmentMemberValue.TaskIds::new);
        return new StreamsGroupTargetAssignmentMemberValue(
                tasks.apply(Role.ACTIVE), tasks.apply(Role.STANDBY), tasks.apply(Role.WARMUP));
    }

    private static Message encodeAssignment(CurrentAssignment<Task> assignment) {
        return new StreamsGroupCurrentMemberAssignmentValue(
                assignment.epoch(),
                assignment.previousEpoch(),
                assignment.state().stored(FIRST_STATE_CODE),
                encode(assignment.assigned(), Role.ACTIVE),
                encode(assignment.assigned(), Role.STANDBY),
                encode(assignment.assigned(), Role.WARMUP),
                encode(assignment.revoking(), Role.ACTIVE),
                encode(assignment.revoking(), Role.STANDBY),
                encode(assignment.revoking(), Role.WARMUP));
    }

    private static List<TaskIds> encode(SortedMap<Task, Integer> epochs, Role role) {
        return Task.bySubtopology(
                epochs.keySet(),
                role,
                (id, partitions) -> new TaskIds(
                        id,
                        partitions,
                        partitions.stream()
                                .map(partition -> epochs.get(new Task(role, id, partition)))
                                .toList()));
    }

    private static CurrentAssignment<Task> decode(StreamsGroupCurrentMemberAssignmentValue value) {
        return new CurrentAssignment<>(
                value.memberEpoch(),
                value.previousMemberEpoch(),
                CurrentAssignment.MemberState.of(value.state(), FIRST_STATE_CODE),
                decode(List.of(value.activeTasks(), value.standbyTasks(), value.warmupTasks()), value.memberEpoch()),
                decode(
                        List.of(
                                value.activeTasksPendingRevocation(),
                                value.standbyTasksPendingRevocation(),
                                value.warmupTasksPendingRevocation()),
                        value.memberEpoch()));
    }

    private static SortedMap<Task, Integer> decode(List<List<TaskIds>> byRole, int memberEpoch) {
        var units = new TreeMap<Task, Integer>();
        Iterator<List<TaskIds>> lists = byRole.iterator();
        for (Role role : Role.values()) {
            for (TaskIds ids : lists.next()) {
                CurrentAssignment.addStored(
                        units,
                        ids.partitions(),
                        partition -> new Task(role, ids.subtopologyId(), partition),
                        ids.assignmentEpochs(),
                        memberEpoch);
            }
        }
        return units;
    }
}
