package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListGroupsResponse.ListedGroup;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What offset management and the admin APIs need from a group of any protocol. */
public interface Group {
    String id();

    ListedGroup listing();

    List<MemberView> memberViews();

    /** Removes a member as if its session had timed out, and returns whether it existed. */
    boolean expire(Step step, String memberId);

    /** Has the members join again, if the protocol has a way to. */
    default void rebalance(Step step) {}

    boolean isEmpty();

    /** Whether it has no members or pending members, so that only its offsets keep it from being deleted. */
    boolean isUnused();

    /** Whether {@link #subscribedTopics} can be relied on to expire the offsets of other topics. */
    boolean hasStableSubscriptions();

    /** Whether {@link #subscribedTopics} names its members' topics, if only as of the generation before a rebalance. */
    default boolean hasKnownSubscriptions() {
        return hasStableSubscriptions();
    }

    /** When the retention of an empty group's offsets began. Zero or negative if it began at their commit. */
    long emptySinceMs();

    /** Which topics the members may be reading. */
    Predicate<String> subscribedTopics();

    /** {@code NONE} if the request may commit its offsets for the group. */
    ErrorCode checkCommit(Step step, CommitAttempt commit);

    /** {@code NONE} if the request may fetch the group's offsets. Only the newer protocols send a member id. */
    ErrorCode checkFetch(@Nullable String memberId, int memberEpoch);

    /** {@code NONE} if an administrator may delete offsets of topics that it does not read. */
    ErrorCode checkOffsetDeletion();

    /** Starts its timers, once its shard has been replayed. */
    void onLoaded(Step step);

    /** Deletes the group's records, but not its offsets. */
    void delete(Step step);
}
