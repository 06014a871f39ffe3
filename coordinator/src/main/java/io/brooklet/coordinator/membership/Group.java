package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListGroupsResponse.ListedGroup;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A group of any protocol, as offsets and administrators see it. */
public interface Group {
    String id();

    ListedGroup listing();

    List<MemberView> readers();

    /** Drops a member as the end of its session would, and returns whether there was one. */
    boolean expire(Step step, String memberId);

    /** Whether it has no members. */
    boolean isEmpty();

    /** Whether it has no members, nobody is about to become one, and nothing but offsets is worth keeping it for. */
    boolean isDeserted();

    /** Whether {@link #subscribedTopics} can be relied on to expire the offsets of other topics. */
    boolean isSettled();

    /** For an empty group, when it last had a member. It is not positive if it never had one. */
    long emptySinceMs();

    /** Which topics the members may be reading. */
    Predicate<String> subscribedTopics();

    /** {@code NONE} if the request may commit its offsets for the group. */
    ErrorCode checkCommit(Step step, CommitAttempt commit);

    /** {@code NONE} if the request may read the group's offsets. Only a member of the newer protocols names itself. */
    ErrorCode checkFetch(@Nullable String memberId, int memberEpoch);

    /** {@code NONE} if an administrator may delete offsets of topics that it does not read. */
    ErrorCode checkOffsetDeletion();

    /** Starts its timers, once its shard has been replayed. */
    void onLoaded(Step step);

    /** Deletes the group's records, but not its offsets. */
    void delete(Step step);
}
