package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds, creates and replays the groups of one type (consumer, Streams or share) in a shard's registry. */
public record GroupsOfType<G extends EpochGroup<?, ?>>(
        GroupRegistry groups, Class<G> type, String title, short epochRecord, Function<String, G> newGroup) {
    /** A group exists from its first record, until the record of its epoch is deleted. */
    public void replay(StoredRecord record) {
        String groupId = GroupRecordLayout.groupIdOf(record);
        G group = groups.get(groupId, type);
        if (record.value() == null && record.type() == epochRecord) {
            groups.remove(groupId, type);
        } else if (group != null) {
            group.replay(record);
        } else if (record.value() != null) {
            groups.put(newGroup.apply(groupId)).replay(record);
        }
    }

    public Result<G> find(String groupId) {
        return groups.find(groupId, type, title);
    }

    /**
     * The group, or a new one if the id is unused or its group is replaceable. A new group exists only once it is
     * {@linkplain GroupRegistry#install installed}.
     */
    public Result<G> findOrNew(String groupId, Predicate<Group> replaceable) {
        Group present = groups.get(groupId);
        if (!groups.hasRoomFor(groupId)) {
            return Result.failed(
                    ErrorCode.GROUP_MAX_SIZE_REACHED,
                    "The broker holds as many groups as its heap allows: delete some, or give it a larger heap.");
        }
        return present == null || replaceable.test(present) ? Result.ok(newGroup.apply(groupId)) : find(groupId);
    }

    /** The group that a heartbeat is for. Only a joining heartbeat can create one. */
    public Result<G> findFor(Step step, String groupId, MemberHeartbeat<?> heartbeat, Predicate<Group> replaceable) {
        if (!heartbeat.joins()) {
            return find(groupId);
        }
        step.requireWritableLog();
        return findOrNew(groupId, replaceable);
    }
}
