package io.brooklet.coordinator.group;

import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.share.ShareGroup;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A snapshot of a group of any protocol, with its members and committed offsets.
 *
 * @param subscribed the existing topics that its members subscribe to, if it commits offsets
 */
public record GroupView(
        String id,
        String type,
        String state,
        List<MemberView> members,
        Set<String> subscribed,
        Map<TopicPartition, Long> offsets) {
    public boolean isStable() {
        return state.equals("Stable");
    }

    public boolean isShareGroup() {
        return type.equals(ShareGroup.TYPE);
    }
}
