package io.brooklet.coordinator.membership;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a heartbeat says in every protocol.
 *
 * @param owned the units that the member has now, or null if they are as it last said
 */
public record MemberHeartbeat<U>(
        String memberId,
        int epoch,
        @Nullable String instanceId,
        @Nullable Set<U> owned) {
    public static final int JOIN = 0;
    public static final int LEAVE = -1;

    /** A static member is restarting, and its units are kept for it. */
    public static final int STEP_AWAY = -2;

    /** A field that a heartbeat leaves null has not changed. */
    public static <T> @Nullable T newest(@Nullable T sent, @Nullable T known) {
        return sent != null ? sent : known;
    }

    /** What is wrong with the fields that all protocols have, whatever the group's state, or null if nothing is. */
    public @Nullable String fault(String groupId, @Nullable String rackId) {
        if (groupId.isBlank() || memberId.isBlank()) {
            return "A heartbeat needs a group id and a member id.";
        }
        if ((instanceId != null && instanceId.isBlank()) || (rackId != null && rackId.isBlank())) {
            return "An instance id or a rack id may be absent, but not empty.";
        }
        if (epoch < (instanceId == null ? LEAVE : STEP_AWAY)) {
            return "The member epoch cannot be " + epoch + (epoch == STEP_AWAY ? " without an instance id." : ".");
        }
        return joins() && (owned == null || !owned.isEmpty())
                ? "A member that joins must say that it owns nothing."
                : null;
    }

    public boolean joins() {
        return epoch == JOIN;
    }

    public boolean leaves() {
        return epoch < JOIN;
    }

    /** Whether it is certain that the member has none of the units. */
    boolean disowns(Set<U> units) {
        return units.isEmpty() || (owned != null && units.stream().noneMatch(owned::contains));
    }
}
