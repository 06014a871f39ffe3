package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.stored.OffsetCommitValue;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Periodically deletes committed offsets whose retention has passed, and groups with no members and no offsets. */
record OffsetExpiry(GroupRegistry groups, OffsetTable offsets, GroupSettings settings) {
    void schedule(Step step) {
        step.setTimer(OffsetExpiry.class, settings.expiryIntervalMs(), later -> {
            sweep(later);
            schedule(later);
        });
    }

    void sweep(Step step) {
        List.copyOf(groups.all()).forEach(group -> expire(step, group));
    }

    /** A live group loses only the offsets of topics that it no longer reads, and none while it is rebalancing. */
    private void expire(Step step, Group group) {
        Set<TopicPartition> unstable = offsets.unstable(group.id());
        if (group.isEmpty()) {
            offsets.deleteIf(
                    step,
                    group.id(),
                    (partition, offset) ->
                            !unstable.contains(partition) && isExpired(step, offset, group.emptySinceMs()));
            if (group.isUnused() && offsets.of(group.id()).isEmpty() && unstable.isEmpty()) {
                group.delete(step);
            }
        } else if (group.hasStableSubscriptions()) {
            Predicate<String> subscribed = group.subscribedTopics();
            offsets.deleteIf(
                    step,
                    group.id(),
                    (partition, offset) -> !subscribed.test(partition.topic())
                            && !unstable.contains(partition)
                            && isExpired(step, offset, 0));
        }
    }

    /** Old clients can give an offset a retention time of its own. */
    private boolean isExpired(Step step, OffsetCommitValue offset, long emptySinceMs) {
        if (offset.expireTimestamp() != OffsetTable.NO_EXPIRY) {
            return step.ageMs(offset.commitTimestamp()) >= offset.expireTimestamp() - offset.commitTimestamp();
        }
        return step.ageMs(Math.max(offset.commitTimestamp(), emptySinceMs)) >= settings.offsetRetentionMs();
    }
}
