package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The groups of one shard. An id belongs to one group at a time, whatever its protocol. */
public final class GroupRegistry {
    private final Map<String, Group> byId = new HashMap<>();
    private final StateLimit.Usage usage;

    public GroupRegistry(StateLimit.Usage usage) {
        this.usage = usage;
    }

    /** Whether the id has a group, or another group would fit in memory. */
    public boolean hasRoomFor(String id) {
        return byId.containsKey(id) || usage.hasRoomFor(StateLimit.weightOf(id.length()));
    }

    public @Nullable Group get(String id) {
        return byId.get(id);
    }

    public <G extends Group> @Nullable G get(String id, Class<G> type) {
        Group group = byId.get(id);
        return type.isInstance(group) ? type.cast(group) : null;
    }

    /** The group, or GROUP_ID_NOT_FOUND if it is missing or of another type. The name is for the error message. */
    public <G extends Group> Result<G> find(String id, Class<G> type, String title) {
        Group group = byId.get(id);
        if (group == null) {
            return Result.failed(ErrorCode.GROUP_ID_NOT_FOUND, "There is no group " + Printable.of(id) + ".");
        }
        return type.isInstance(group)
                ? Result.ok(type.cast(group))
                : Result.failed(
                        ErrorCode.GROUP_ID_NOT_FOUND,
                        "Group " + Printable.of(id) + " is a " + group.listing().groupType() + " group, not a " + title
                                + " group.");
    }

    public Collection<Group> all() {
        return byId.values();
    }

    /** For replay: a record of the group shows that the id now belongs to it. */
    public <G extends Group> G put(G group) {
        if (byId.put(group.id(), group) == null) {
            usage.add(StateLimit.weightOf(group.id().length()));
        }
        return group;
    }

    /** For a replay. After compaction, a tombstone can be all that is left of an earlier group with the id. */
    public void remove(String id, Class<? extends Group> type) {
        if (type.isInstance(byId.get(id))) {
            byId.remove(id);
            usage.add(-StateLimit.weightOf(id.length()));
        }
    }

    /** Registers the group under its id. A group of another protocol with that id is deleted, and its offsets stay. */
    public void install(Step step, Group group) {
        Group former = byId.get(group.id());
        if (former != null && !former.equals(group)) {
            former.delete(step);
        }
        put(group);
    }
}
