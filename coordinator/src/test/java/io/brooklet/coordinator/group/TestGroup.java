package io.brooklet.coordinator.group;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.classic.JoinContext;
import io.brooklet.coordinator.consumer.ConsumerSettings;
import io.brooklet.coordinator.membership.AllTopicPermissions;
import io.brooklet.coordinator.membership.GroupTimingSettings;
import io.brooklet.coordinator.metadata.TestCatalog;
import io.brooklet.coordinator.shard.TestLog;
import io.brooklet.coordinator.streams.StreamsSettings;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.api.ConsumerProtocolSubscription;
import io.brooklet.wire.api.DescribeGroupsResponse.DescribedGroup;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupRequest.JoinGroupRequestProtocol;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.OffsetCommitRequest;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.brooklet.wire.api.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponsePartitions;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupRequest.SyncGroupRequestAssignment;
import io.brooklet.wire.api.SyncGroupResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** One group on a coordinator with a manual clock, and clients that speak to it. */
final class TestGroup {
    static final String ID = "billing";
    static final int RETENTION_MS = 100_000;
    static final int SESSION_MS = 10_000;
    static final int REBALANCE_MS = 60_000;
    private static final GroupTimingSettings TIMING = new GroupTimingSettings(100, 100, SESSION_MS, 0, 10);

    final TestLog log = new TestLog();
    final TestCatalog topics = new TestCatalog();
    ManualTime time = new ManualTime(0);
    GroupCoordinator coordinator;

    /** Whether appends that are being held commit as soon as the coordinator has gone idle. */
    boolean commitsWhenIdle = true;

    long maxGroups = 100;
    long maxOffsets = 100;

    private final Random random = new Random(1);

    TestGroup(boolean lateAppends) {
        topics.put("orders", 2);
        if (lateAppends) {
            log.holdAppends();
        }
        restart(0, Integer.MAX_VALUE);
    }

    void restart() {
        restart(0, Integer.MAX_VALUE);
    }

    void restart(int initialDelayMs, int maxSize) {
        time = new ManualTime(time.wallMs());
        var settings = new GroupSettings(
                new ClassicSettings(1_000, 100_000, initialDelayMs, maxSize),
                id -> new ConsumerSettings(TIMING, List.of("uniform"), true, true),
                id -> new StreamsSettings(TIMING, 0, 0, List.of(), 1, 1),
                id -> TIMING,
                10,
                1_000,
                RETENTION_MS,
                1_000,
                maxGroups,
                maxOffsets);
        coordinator = new GroupCoordinator(
                List.of(log),
                settings,
                topics,
                (missing, permissions) -> completedFuture(Map.of()),
                time,
                time,
                random);
        now(coordinator.load(0));
    }

    void advance(long durationMs) {
        time.advance(durationMs);
        while (commitsWhenIdle && log.commitNext()) {
            time.runDue();
        }
    }

    <T> CompletableFuture<T> send(CompletableFuture<T> reply) {
        advance(0);
        return reply;
    }

    /** The answer to a request that must not be parked. */
    <T> T now(CompletableFuture<T> reply) {
        assertThat(send(reply)).isCompleted();
        return reply.join();
    }

    DescribedGroup describe() {
        return now(coordinator.describe(ID));
    }

    List<String> memberNames() {
        return describe().members().stream().map(member -> member.clientId()).toList();
    }

    long committedOffset() {
        return fetch(false).committedOffset();
    }

    OffsetFetchResponsePartitions fetch(boolean requireStable) {
        var request = OffsetFetchRequestGroup.DEFAULT
                .withGroupId(ID)
                .withTopics(List.of(new OffsetFetchRequestTopics("orders", Uuid.ZERO, List.of(0))));
        return now(coordinator.fetchOffsets(request, requireStable))
                .topics()
                .get(0)
                .partitions()
                .get(0);
    }

    /** Takes the clients through a whole rebalance. The first is the leader of a new group. */
    void stabilize(Client... clients) {
        for (int round = 0; round < 2; round++) {
            Arrays.stream(clients)
                    .filter(client -> client.pendingJoin == null || client.pendingJoin.isDone())
                    .forEach(Client::join);
        }
        Arrays.stream(clients).forEach(client -> now(client.pendingJoin));
        Arrays.stream(clients).map(Client::sync).toList().forEach(this::now);
        assertThat(describe().groupState()).isEqualTo("Stable");
    }

    /** A member that remembers its id and generation. As leader, it assigns each member that member's own id. */
    final class Client {
        final String name;
        final String instanceId;
        List<String> protocols = List.of("range");
        boolean modern;
        String id = "";
        JoinGroupResponse joined = JoinGroupResponse.DEFAULT;
        CompletableFuture<JoinGroupResponse> pendingJoin;

        Client(String name, String instanceId) {
            this.name = name;
            this.instanceId = instanceId;
        }

        CompletableFuture<JoinGroupResponse> join() {
            var subscription = new WireWriter();
            subscription.int16(0);
            ConsumerProtocolSubscription.DEFAULT.withTopics(List.of("orders")).write(subscription, 0);
            var offered = protocols.stream()
                    .map(each -> new JoinGroupRequestProtocol(each, Bytes.copyOf(subscription.written())))
                    .toList();
            var request = new JoinGroupRequest(ID, SESSION_MS, REBALANCE_MS, id, instanceId, "consumer", offered, null);
            pendingJoin = coordinator
                    .join(request, new JoinContext(name, "/127.0.0.1", modern, modern))
                    .thenApply(response -> {
                        id = response.memberId();
                        joined = response;
                        return response;
                    });
            return send(pendingJoin);
        }

        CompletableFuture<SyncGroupResponse> sync() {
            var assignments = joined.members().stream()
                    .map(member -> new SyncGroupRequestAssignment(member.memberId(), Bytes.utf8(member.memberId())))
                    .toList();
            return send(coordinator.sync(
                    new SyncGroupRequest(ID, joined.generationId(), id, instanceId, null, null, assignments)));
        }

        ErrorCode heartbeat() {
            return now(coordinator.heartbeat(new HeartbeatRequest(ID, joined.generationId(), id, instanceId)));
        }

        ErrorCode leave() {
            return now(coordinator.leave(ID, List.of(new LeaveGroupRequest.MemberIdentity(id, instanceId, null))))
                    .members()
                    .get(0)
                    .errorCode();
        }

        CompletableFuture<ErrorCode> commit(long offset, String metadata) {
            return commit(offset, metadata, CommitContext.plain(true, new AllTopicPermissions()));
        }

        CompletableFuture<ErrorCode> commit(long offset, String metadata, CommitContext context) {
            var topic = new OffsetCommitRequestTopic(
                    "orders", Uuid.ZERO, List.of(new OffsetCommitRequestPartition(0, offset, -1, -1, metadata)));
            var request = new OffsetCommitRequest(ID, joined.generationId(), id, instanceId, -1, List.of(topic));
            return send(coordinator
                    .commitOffsets(request, context)
                    .thenApply(response ->
                            response.topics().get(0).partitions().get(0).errorCode()));
        }

        ErrorCode commit(long offset) {
            return now(commit(offset, ""));
        }
    }
}
