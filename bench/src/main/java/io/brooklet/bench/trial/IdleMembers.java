package io.brooklet.bench.trial;

import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The members of one consumer group, each on its own connection, which only send the heartbeats that the broker asks for. */
public final class IdleMembers {
    private static final String TOPIC = "members";
    private static final int MEMBERS = 500;
    private static final int VERSION = 1;
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration MEASURED = Duration.ofSeconds(10);

    private final PriorityQueue<Member> byDueTime =
            new PriorityQueue<>(Comparator.comparingLong(member -> member.dueNanos));

    private static final class Member {
        final WireClient wire;
        final String id = Uuid.randomUuid().toString();
        int epoch;
        long dueNanos;
        int partitions;
        ConsumerGroupHeartbeatRequestData next = new ConsumerGroupHeartbeatRequestData()
                .setRebalanceTimeoutMs(60_000)
                .setSubscribedTopicNames(List.of(TOPIC))
                .setTopicPartitions(List.of());

        Member(WireClient wire, long dueNanos) {
            this.wire = wire;
            this.dueNanos = dueNanos;
        }

        /** Like a real client, it confirms a new assignment at once. */
        void heartbeat() {
            var response = wire.call(
                    next.setGroupId("idle").setMemberId(id).setMemberEpoch(epoch),
                    VERSION,
                    ConsumerGroupHeartbeatResponseData.class);
            Errors.forCode(response.errorCode()).maybeThrow();
            epoch = response.memberEpoch();
            next = new ConsumerGroupHeartbeatRequestData();
            dueNanos = System.nanoTime();
            if (response.assignment() == null) {
                dueNanos += TimeUnit.MILLISECONDS.toNanos(response.heartbeatIntervalMs());
                return;
            }
            next.setTopicPartitions(response.assignment().topicPartitions().stream()
                    .map(topic -> new ConsumerGroupHeartbeatRequestData.TopicPartitions()
                            .setTopicId(topic.topicId())
                            .setPartitions(topic.partitions()))
                    .toList());
            partitions = next.topicPartitions().stream()
                    .mapToInt(topic -> topic.partitions().size())
                    .sum();
        }
    }

    private IdleMembers() {}

    /** The broker's CPU time as a percentage of one core's. */
    public static double percentOfCore(Trial trial) throws Exception {
        trial.startFreshBroker();
        int count = trial.scaled(MEMBERS);
        ClientFactory clients = trial.clients();
        clients.createTopic(TOPIC, count);
        // This waits for the coordinator to be ready.
        try (var admin = clients.admin()) {
            admin.listConsumerGroupOffsets("idle").all().get();
        }
        var group = new IdleMembers();
        try (var sockets = new Connections(trial.broker())) {
            long startNanos = System.nanoTime();
            for (int i = 0; i < count; i++) {
                group.byDueTime.add(new Member(sockets.add(), startNanos + i * TimeUnit.MILLISECONDS.toNanos(10)));
            }
            group.heartbeatFor(WARM_UP);
            Counts.require(
                    "members with one partition",
                    count,
                    group.byDueTime.stream()
                            .filter(member -> member.partitions == 1)
                            .count());
            Duration before = trial.usage().cpu();
            group.heartbeatFor(MEASURED);
            return 100.0 * trial.usage().cpu().minus(before).toNanos() / MEASURED.toNanos();
        }
    }

    private void heartbeatFor(Duration time) throws InterruptedException {
        long endNanos = System.nanoTime() + time.toNanos();
        while (byDueTime.element().dueNanos - endNanos < 0) {
            Member member = byDueTime.remove();
            TimeUnit.NANOSECONDS.sleep(member.dueNanos - System.nanoTime());
            member.heartbeat();
            byDueTime.add(member);
        }
        TimeUnit.NANOSECONDS.sleep(endNanos - System.nanoTime());
    }
}
