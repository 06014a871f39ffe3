package io.brooklet.harness.control;

import io.brooklet.admin.operation.GroupProgress;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.harness.chaos.Chaos;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.harness.journal.FetchedPartitions;
import io.brooklet.harness.journal.RequestJournal;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The groups that had their assignment when chaos hit one of their members. Thread-safe.
 *
 * <p>A member gets over a rebalance or a closed connection only when it polls, and the thread that polls may be the one that waits.
 * So such a group counts as assigned for as long as it has the same members and partitions.
 */
final class AssignedGroups {
    private static final int MAX_GROUPS = 10_000;

    private final BoundedMap<String, Membership> assigned = new BoundedMap<>(MAX_GROUPS);

    private record Membership(Set<String> memberIds, Set<TopicPartition> partitions, Set<Uuid> topicIds) {
        static Membership of(GroupView group, GroupProgress progress) {
            return new Membership(
                    memberIdsOf(group),
                    progress.toBeRead(group),
                    progress.topics()
                            .existing(group.subscribed())
                            .map(Topic::id)
                            .collect(Collectors.toSet()));
        }
    }

    /** Those of the application's own members. */
    static Set<String> memberIdsOf(GroupView group) {
        return group.members().stream()
                .map(MemberView::memberId)
                .filter(id -> !id.equals(Chaos.EXTRA_MEMBER))
                .collect(Collectors.toSet());
    }

    /** Call it before the fault. The coordinator answers in order, so it shows the client's groups as they were. */
    @SuppressWarnings("FutureReturnValueIgnored") // A coordinator that cannot answer has no assigned group.
    void note(Request request, Coordinators coordinators, Leaders leaders, RequestJournal journal) {
        if (request.api() == ApiKey.PRODUCE) {
            return;
        }
        String clientId = request.clientId();
        FetchedPartitions positions = journal.positions().copy();
        coordinators.groups().views().thenAccept(views -> {
            var progress = new GroupProgress(
                    coordinators.partitions(),
                    leaders,
                    coordinators.shareCoordinator(),
                    views.fold(all -> all, failure -> List.of()));
            var checker = new ConditionChecker(progress, journal, positions, true);
            for (GroupView group : progress.groups()) {
                if (!group.isShareGroup()
                        && group.members().stream()
                                .anyMatch(member -> member.clientId().equals(clientId))
                        && checker.obstacleToAssignment(group, 1) == null) {
                    put(group.id(), Membership.of(group, progress));
                }
            }
        });
    }

    synchronized boolean includes(WaitCondition.Assigned condition, GroupProgress progress) {
        Membership known = assigned.get(condition.group());
        GroupView group = progress.find(condition.group());
        return known != null
                && group != null
                && known.memberIds.size() >= condition.members()
                && known.equals(Membership.of(group, progress));
    }

    synchronized void clear() {
        assigned.clear();
    }

    private synchronized void put(String groupId, Membership membership) {
        assigned.put(groupId, membership);
    }
}
