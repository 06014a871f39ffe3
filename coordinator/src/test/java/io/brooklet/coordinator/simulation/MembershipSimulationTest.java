package io.brooklet.coordinator.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.classic.ClassicSettings;
import io.brooklet.coordinator.consumer.ConsumerSettings;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupSettings;
import io.brooklet.coordinator.membership.GroupTimingSettings;
import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.metadata.TestCatalog;
import io.brooklet.coordinator.shard.TestLog;
import io.brooklet.coordinator.streams.StreamsSettings;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListGroupsResponse;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Members join, leave, die, stall and miss replies, while topics grow and the broker restarts from a compacted log. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"uniform", "range", "streams", "share"})
class MembershipSimulationTest {
    private static final GroupTimingSettings TIMING =
            new GroupTimingSettings(100, 100, MemberProtocol.SESSION_MS, 200, 100);

    @Parameter
    String protocol;

    private final TestLog log = new TestLog();
    private final TestCatalog topics = new TestCatalog();
    private final List<SimulatedMember> members = new ArrayList<>();
    private ManualTime time = new ManualTime(1_000_000);
    private SplittableRandom random;
    private MemberProtocol memberProtocol;
    private GroupCoordinator coordinator;
    private int joined;

    /** {@code -Dseeds=10000} runs more. */
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 40));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noUnitEverHasTwoOwnersAndOnceAllIsCalmEachHasOneAndTheLoadsAreEven(long seed) {
        random = new SplittableRandom(seed);
        topics.put("a", random.nextInt(1, 6));
        topics.put("b", random.nextInt(1, 6));
        memberProtocol = switch (protocol) {
            case "streams" -> new MemberProtocols.Streams();
            case "share" -> new MemberProtocols.Share(topics);
            default -> new MemberProtocols.Consumer(topics, protocol);
        };
        log.holdAppends();
        restart();

        for (int step = 0; step < 600; step++) {
            disturb();
            checkOwners();
        }
        join();
        for (long endMs = time.wallMs() + 2L * MemberProtocol.SESSION_MS + 5_000; time.wallMs() < endMs; pass(500)) {
            for (SimulatedMember member : members) {
                member.finishRevoking();
                heartbeat(member, false);
                checkOwners();
            }
        }

        checkBalance();
    }

    private void disturb() {
        int dice = random.nextInt(100);
        SimulatedMember member = members.isEmpty() ? null : members.get(random.nextInt(members.size()));
        if (member == null || (dice < 4 && members.size() < 7)) {
            join();
        } else if (dice < 7) {
            leave(member);
        } else if (dice < 9) {
            member.stalledUntilMs = time.wallMs() + random.nextInt(2 * MemberProtocol.SESSION_MS);
        } else if (dice < 11) {
            restart();
        } else if (dice < 12) {
            String name = random.nextBoolean() ? "a" : "b";
            topics.put(name, topics.topic(name).partitionCount() + 1);
        } else if (dice < 25) {
            pass(random.nextInt(1_500));
        } else if (dice < 45) {
            member.finishRevoking();
        } else if (member.stalledUntilMs <= time.wallMs()) {
            heartbeat(member, true);
        }
    }

    private void join() {
        String instanceId = memberProtocol.handsOver() && random.nextInt(3) == 0 ? "instance" + joined : null;
        members.add(new SimulatedMember(
                "m" + random.nextInt(100) + "-" + joined++, instanceId, "process" + random.nextInt(3)));
    }

    /** A member dies, or says that it is going. A static one comes back under a new id. */
    private void leave(SimulatedMember member) {
        members.remove(member);
        member.owned.clear();
        if (random.nextInt(3) > 0) {
            send(
                    member,
                    member.instanceId != null && random.nextBoolean()
                            ? MemberHeartbeat.LEAVE_STATIC
                            : MemberHeartbeat.LEAVE,
                    true);
        }
        if (member.instanceId != null) {
            members.add(new SimulatedMember(
                    "again-" + joined++,
                    member.instanceId,
                    random.nextInt(4) == 0 ? "restarted" + joined : member.process));
        }
    }

    private void heartbeat(SimulatedMember member, boolean mayFail) {
        MemberProtocol.Answer answer = send(member, member.epoch, mayFail);
        if (mayFail && random.nextInt(10) == 0) {
            member.repeatsAll = true;
        } else {
            member.hear(answer, time.wallMs());
        }
    }

    private MemberProtocol.Answer send(SimulatedMember member, int epoch, boolean mayFail) {
        CompletableFuture<MemberProtocol.Answer> answer =
                memberProtocol.heartbeat(coordinator, member, epoch, member.repeatsAll);
        time.runDue();
        if (mayFail && random.nextInt(30) == 0) {
            log.failAll(ErrorCode.KAFKA_STORAGE_ERROR);
        }
        settle();
        assertThat(answer).isCompleted();
        return answer.join();
    }

    private void pass(int durationMs) {
        time.advance(durationMs);
        settle();
        members.forEach(member -> member.noticeTime(time.wallMs()));
    }

    private void settle() {
        do {
            time.runDue();
        } while (log.commitNext());
    }

    private void restart() {
        if (random.nextBoolean()) {
            log.compact();
        }
        time = new ManualTime(time.wallMs());
        var settings = new GroupSettings(
                new ClassicSettings(1, 1, 0, 1),
                id -> new ConsumerSettings(TIMING, List.of("uniform", "range"), true, true),
                id -> new StreamsSettings(TIMING, 300, 1, List.of(), 1, 1),
                id -> TIMING,
                1,
                1,
                1,
                Long.MAX_VALUE,
                Long.MAX_VALUE,
                Long.MAX_VALUE);
        coordinator = new GroupCoordinator(
                List.of(log),
                settings,
                topics,
                (missing, permissions) -> completedFuture(Map.of()),
                time,
                time,
                random);
        coordinator.load(0);
        settle();
    }

    private void checkOwners() {
        assertThat(members.stream().flatMap(memberProtocol::exclusive))
                .as("what only one member may have")
                .doesNotHaveDuplicates();
    }

    private void checkBalance() {
        assertThat(members.stream()
                        .map(memberProtocol::work)
                        .flatMap(Set::stream)
                        .distinct())
                .hasSize(topics.topic("a").partitionCount() + topics.topic("b").partitionCount());
        IntSummaryStatistics loads = members.stream()
                .mapToInt(member -> memberProtocol.work(member).size())
                .summaryStatistics();
        assertThat(loads.getMax() - loads.getMin())
                .as("the spread of loads")
                .isLessThanOrEqualTo(protocol.equals("range") ? 2 : 1);
        CompletableFuture<ListGroupsResponse> listed = coordinator.list();
        settle();
        assertThat(listed.join().groups())
                .extracting(group -> group.groupState())
                .containsExactly("Stable");
        if (protocol.equals("streams")) {
            boolean hasRoom =
                    members.stream().map(member -> member.process).distinct().count() > 1;
            assertThat(members.stream().mapToInt(member -> member.owned.size()).sum())
                    .as("tasks, standbys included")
                    .isEqualTo(loads.getSum() * (hasRoom ? 2 : 1));
        } else if (protocol.equals("share")) {
            assertThat(loads.getMin()).as("the load of the idlest member").isPositive();
        }
    }
}
