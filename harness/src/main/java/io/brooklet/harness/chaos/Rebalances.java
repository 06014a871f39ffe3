package io.brooklet.harness.chaos;

import static io.brooklet.harness.chaos.Chaos.EXTRA_MEMBER;

import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.time.Clock;
import io.brooklet.wire.Message;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.SyncGroupRequest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts real rebalances of classic and consumer groups. Thread-safe.
 *
 * <p>A consumer group revokes nothing unless its members change. So a member of the broker's own joins it, and is removed once the others have
 * had time to give up its partitions. That is counted in their heartbeats, which go on after a restart of the broker.
 */
@SuppressWarnings("FutureReturnValueIgnored") // If the coordinator cannot answer, there is merely no rebalance.
final class Rebalances {
    private static final int MAX_ENTRIES = 10_000;
    private static final int REBALANCE_TIMEOUT_MS = 60_000;

    /** One to be told of the revocation, one to confirm it, and one more. */
    private static final int HEARTBEATS = 3;

    /** An application that starts again from its last commit at each rebalance must still get to its end. */
    private static final int MAX_PER_WINDOW = 3;

    private static final long WINDOW_MS = 60_000;

    private final Clock clock;
    private final BoundedMap<String, String> groupsByClient = new BoundedMap<>(MAX_ENTRIES);
    private final BoundedMap<String, GroupState> states = new BoundedMap<>(MAX_ENTRIES);

    /** For each group that has the extra member. It outlives the chaos. */
    private final BoundedMap<String, Integer> heartbeatsLeft = new BoundedMap<>(MAX_ENTRIES);

    private static final class GroupState {
        final Deque<Long> startTimes = new ArrayDeque<>();
        boolean usesConsumerProtocol;
        boolean awaitsSync;
    }

    Rebalances(Clock clock) {
        this.clock = clock;
    }

    void onRequest(Request request, Message body, GroupCoordinator groups) {
        if (body instanceof ConsumerGroupHeartbeatRequest heartbeat) {
            onMember(request, heartbeat.groupId(), state -> state.usesConsumerProtocol = true);
            if (isLastHeartbeat(heartbeat)) {
                groups.expire(heartbeat.groupId(), EXTRA_MEMBER);
            }
        } else if (body instanceof SyncGroupRequest sync) {
            onMember(request, sync.groupId(), state -> state.awaitsSync = false);
        } else if (body instanceof JoinGroupRequest join) {
            onMember(request, join.groupId(), state -> {
                state.usesConsumerProtocol = false;
                state.awaitsSync = true;
            });
        } else if (body instanceof HeartbeatRequest heartbeat) {
            onMember(request, heartbeat.groupId(), state -> {});
        }
    }

    /** The group that a commit names, or that the client was last a member of. Null unless it is one that can be rebalanced. */
    synchronized @Nullable String groupOf(Request request, Message body) {
        GroupMemberRef member = request.handler().memberOf(body);
        String groupId = member == null ? groupsByClient.get(request.clientId()) : member.groupId();
        return groupId == null || states.get(groupId) == null ? null : groupId;
    }

    /** Whether the client's classic group has begun a rebalance, and its assignor has yet to run. */
    synchronized boolean isUnderWayFor(String clientId) {
        String groupId = groupsByClient.get(clientId);
        GroupState state = groupId == null ? null : states.get(groupId);
        return state != null && state.awaitsSync;
    }

    /** Returns false if the group has had its share of rebalances for now. */
    synchronized boolean start(String groupId, GroupCoordinator groups, Request request) {
        long nowMs = clock.wallMs();
        GroupState state = states.computeIfAbsent(groupId, GroupState::new);
        state.startTimes.removeIf(startMs -> nowMs - startMs > WINDOW_MS);
        if (state.startTimes.size() == MAX_PER_WINDOW || heartbeatsLeft.get(groupId) != null) {
            return false;
        }
        state.startTimes.add(nowMs);
        if (state.usesConsumerProtocol) {
            var client = new ClientInfo(EXTRA_MEMBER, request.connection().host(), request.access());
            groups.describeConsumerGroup(groupId).thenAccept(found -> {
                if (found instanceof Result.Ok<ConsumerGroupDescribeResponse.DescribedGroup> group
                        && !group.value().members().isEmpty()) {
                    join(group.value(), groups, client);
                }
            });
        } else {
            groups.rebalance(groupId);
            state.awaitsSync = true;
        }
        return true;
    }

    /** So that a new schedule starts as on a new broker. The extra members are still removed. */
    synchronized void forgetGroups() {
        groupsByClient.clear();
        states.clear();
    }

    /** The member is queued at the coordinator under the lock, so that its removal cannot come first. */
    private synchronized void join(
            ConsumerGroupDescribeResponse.DescribedGroup group, GroupCoordinator groups, ClientInfo client) {
        heartbeatsLeft.put(group.groupId(), HEARTBEATS * group.members().size());
        List<String> assignedTopics = group.members().stream()
                .flatMap(member -> member.targetAssignment().topicPartitions().stream())
                .map(ConsumerGroupDescribeResponse.TopicPartitions::topicName)
                .distinct()
                .toList();
        groups.heartbeat(
                ConsumerGroupHeartbeatRequest.DEFAULT
                        .withGroupId(group.groupId())
                        .withMemberId(EXTRA_MEMBER)
                        .withRebalanceTimeoutMs(REBALANCE_TIMEOUT_MS)
                        .withSubscribedTopicNames(assignedTopics)
                        .withTopicPartitions(List.of()),
                client,
                /* mayLackId= */ false);
    }

    private synchronized void onMember(Request request, String groupId, Consumer<GroupState> update) {
        groupsByClient.put(request.clientId(), groupId);
        update.accept(states.computeIfAbsent(groupId, GroupState::new));
    }

    private synchronized boolean isLastHeartbeat(ConsumerGroupHeartbeatRequest heartbeat) {
        Integer left = heartbeatsLeft.remove(heartbeat.groupId());
        if (left != null && left > 1 && heartbeat.memberEpoch() > 0) {
            heartbeatsLeft.put(heartbeat.groupId(), left - 1);
            return false;
        }
        return left != null;
    }
}
