package io.brooklet.coordinator.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.coordinator.metadata.TestCatalog;
import io.brooklet.coordinator.shard.TestLog;
import io.brooklet.coordinator.sharepartition.Acknowledgement;
import io.brooklet.coordinator.sharepartition.AcquireRequest;
import io.brooklet.coordinator.sharepartition.ShareAcquiredRecords;
import io.brooklet.coordinator.sharepartition.ShareCoordinator;
import io.brooklet.coordinator.sharepartition.ShareLogs;
import io.brooklet.coordinator.sharepartition.ShareLogs.Batch;
import io.brooklet.coordinator.sharepartition.ShareLogs.BatchRange;
import io.brooklet.coordinator.sharepartition.ShareLogs.DeadLetters;
import io.brooklet.coordinator.sharepartition.SharePartitionSettings;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Share consumers fetch, acknowledge, stall and leave, while the broker restarts, its writes fail and the partition's leader changes. */
class ShareCoordinatorSimulationTest implements ShareLogs {
    private static final String GROUP = "workers";
    private static final int LOCK_MS = 5_000;
    private static final int LIMIT = 4;
    private static final int MAX_BATCH = 12;
    private static final SharePartitionSettings SETTINGS =
            new SharePartitionSettings(LOCK_MS, LIMIT, 40, true, Long.MAX_VALUE, true, true);
    private static final byte GAP = 0;
    private static final byte ACCEPT = 1;
    private static final byte RELEASE = 2;
    private static final byte REJECT = 3;
    private static final byte RENEW = 4;

    private final TestLog log = new TestLog();
    private final TestCatalog topics = new TestCatalog();
    private final TopicIdPartition partition =
            topics.put("jobs", 1).partitions().get(0);
    private final List<Batch> batches = new ArrayList<>();
    private final Set<Long> records = new TreeSet<>();
    private final Set<Long> aborted = new TreeSet<>();
    private final Set<Long> accepted = new TreeSet<>();
    private final Set<Long> deadLettered = new TreeSet<>();
    private final Set<Long> mayBeDeadLettered = new TreeSet<>();
    private final NavigableMap<Long, Hold> holds = new TreeMap<>();
    private ManualTime time = new ManualTime(0);
    private SplittableRandom random;
    private ShareCoordinator coordinator;
    private long endOffset;
    private int leaderEpoch;

    private record Hold(String member, long untilMs) {}

    /** {@code -Dseeds=10000} runs more. */
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 100));
    }

    @Override
    public Result<BatchRange> read(
            TopicIdPartition id, long offset, long untilOffset, int maxBytes, boolean committedOnly) {
        var listed = new AtomicLong(-1);
        return Result.ok(new BatchRange(
                0,
                batches.stream()
                        .filter(batch -> batch.lastOffset() >= offset)
                        .takeWhile(batch -> listed.getAndSet(batch.lastOffset() + 1) < untilOffset)
                        .limit(random.nextInt(1, 8))
                        .toList(),
                1));
    }

    @Override
    public Result<Long> offsetOfAge(TopicIdPartition id, long ageMs) {
        return Result.ok(ageMs == 0 ? endOffset : 0);
    }

    @Override
    public CompletableFuture<Boolean> writeDeadLetters(
            String groupId, TopicIdPartition source, List<DeadLetters> letters) {
        boolean works = random.nextInt(3) > 0;
        letters.stream()
                .filter(each -> works)
                .forEach(each -> LongStream.rangeClosed(each.firstOffset(), each.lastOffset())
                        .filter(records::contains)
                        .forEach(deadLettered::add));
        return completedFuture(works);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aRecordHasOneHolderAtATimeAndEndsEitherAcceptedOrDeadLettered(long seed) {
        random = new SplittableRandom(seed);
        log.holdAppends();
        restart();
        await(coordinator.initialize(GROUP, List.of(partition.topicId())), false);

        for (int step = 0; step < 500; step++) {
            disturb("member" + random.nextInt(3));
        }
        produce();
        for (int round = 0; round < 2_000 && lag() > 0; round++) {
            fetch("member0", false);
            acknowledge("member0", false);
            pass(500);
        }

        assertThat(lag()).isZero();
        assertThat(Stream.concat(accepted.stream(), deadLettered.stream())
                        .sorted()
                        .toList())
                .isEqualTo(List.copyOf(records));
        assertThat(mayBeDeadLettered)
                .as("rejected, or delivered as often as allowed")
                .containsAll(deadLettered);
    }

    private void disturb(String member) {
        int dice = random.nextInt(100);
        if (dice < 10) {
            produce();
        } else if (dice < 45) {
            fetch(member, true);
        } else if (dice < 50) {
            acknowledgeWhatIsNotHeld(member);
        } else if (dice < 85) {
            acknowledge(member, true);
        } else if (dice < 95) {
            pass(random.nextInt(LOCK_MS));
        } else if (dice < 96) {
            changeLeader(member);
        } else if (dice < 98) {
            holds.values().removeIf(hold -> hold.member.equals(member));
            await(coordinator.release(GROUP, member, List.of(partition)), true);
        } else {
            restart();
        }
    }

    private void changeLeader(String member) {
        int former = leaderEpoch++;
        holds.clear();
        fetch(member, false);

        assertThat(await(coordinator.acquire(GROUP, request(member), Map.of(partition, former)), false)
                        .get(partition)
                        .errorCode())
                .isEqualTo(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }

    /** Some batches are aborted, and compaction has left gaps before some. */
    private void produce() {
        long first = endOffset + (random.nextInt(6) == 0 ? random.nextInt(20) : 0);
        endOffset = first + random.nextInt(1, MAX_BATCH);
        boolean hidden = random.nextInt(6) == 0;
        batches.add(new Batch(first, endOffset - 1, 1, hidden));
        LongStream.range(first, endOffset).forEach((hidden ? aborted : records)::add);
    }

    private AcquireRequest request(String member) {
        return new AcquireRequest(
                member,
                List.of(partition),
                random.nextInt(1, 30),
                random.nextInt(1, 30),
                random.nextBoolean(),
                1,
                1_000,
                () -> {});
    }

    private void fetch(String member, boolean mayFail) {
        AcquireRequest request = request(member);
        List<AcquiredRecords> ranges = await(
                        coordinator.acquire(GROUP, request, Map.of(partition, leaderEpoch)), mayFail)
                .get(partition)
                .fold(ShareAcquiredRecords::ranges, failure -> List.of());
        if (mayFail && !ranges.isEmpty() && random.nextInt(5) == 0) {
            int sent = random.nextInt(ranges.size());
            await(coordinator.releaseUnsent(GROUP, member, partition, ranges.subList(sent, ranges.size())), false);
            ranges = ranges.subList(0, sent);
        }
        long count = 0;
        for (AcquiredRecords range : ranges) {
            assertThat((int) range.deliveryCount()).isBetween(1, LIMIT);
            for (long offset = range.firstOffset(); offset <= range.lastOffset(); offset++, count++) {
                assertThat(holds.put(offset, new Hold(member, time.wallMs() + LOCK_MS)))
                        .as("the last holder of %d", offset)
                        .isNull();
                assertThat(accepted.contains(offset) || deadLettered.contains(offset) || aborted.contains(offset))
                        .as("whether %d is finished", offset)
                        .isFalse();
                if (range.deliveryCount() == LIMIT) {
                    mayBeDeadLettered.add(offset);
                }
            }
        }
        assertThat(count).isLessThanOrEqualTo(request.exact() ? request.maxRecords() : Long.MAX_VALUE);
    }

    private void acknowledge(String member, boolean mayFail) {
        var types = new TreeMap<Long, Byte>();
        holds.forEach((offset, hold) -> {
            if (hold.member.equals(member) && (!mayFail || random.nextInt(4) > 0)) {
                byte[] choices = {ACCEPT, ACCEPT, ACCEPT, RELEASE, RELEASE, RELEASE, REJECT, RENEW};
                types.put(offset, records.contains(offset) ? choices[random.nextInt(choices.length)] : GAP);
            }
        });
        List<Acknowledgement> sent = types.entrySet().stream()
                .map(each -> new Acknowledgement(each.getKey(), each.getKey(), List.of(each.getValue())))
                .toList();
        ErrorCode error = await(coordinator.acknowledge(GROUP, member, Map.of(partition, sent), true), mayFail)
                .get(partition)
                .errorCode();
        assertThat(error).isIn(ErrorCode.NONE, ErrorCode.KAFKA_STORAGE_ERROR);
        if (error == ErrorCode.NONE) {
            types.forEach((offset, type) -> holds.compute(
                    offset,
                    (same, old) -> type == RENEW && old != null ? new Hold(member, time.wallMs() + LOCK_MS) : null));
            types.forEach((offset, type) ->
                    (type == ACCEPT ? accepted : type == REJECT ? mayBeDeadLettered : new HashSet<Long>()).add(offset));
        }
    }

    /** The range ends past every record, so it must be refused whatever else it covers. */
    private void acknowledgeWhatIsNotHeld(String member) {
        long last = random.nextBoolean() ? Long.MAX_VALUE - random.nextInt(2) : endOffset;
        var sent = new Acknowledgement(random.nextBoolean() ? 0 : random.nextLong(endOffset + 1), last, List.of((byte)
                random.nextInt(RENEW + 1)));

        assertThat(await(coordinator.acknowledge(GROUP, member, Map.of(partition, List.of(sent)), true), false)
                        .get(partition)
                        .errorCode())
                .isIn(ErrorCode.INVALID_REQUEST, ErrorCode.INVALID_RECORD_STATE);
    }

    private long lag() {
        return await(coordinator.describe(GROUP), false)
                .fold(offsets -> offsets.get(partition).lag(), failure -> -1L);
    }

    private void pass(int durationMs) {
        time.advance(durationMs);
        await(completedFuture(""), false);
        holds.values().removeIf(hold -> hold.untilMs <= time.wallMs());
    }

    /** A write that fails, like a restart, ends every lock. */
    private <T> T await(CompletableFuture<T> result, boolean mayFail) {
        time.runDue();
        if (mayFail && random.nextInt(25) == 0 && log.failAll(ErrorCode.KAFKA_STORAGE_ERROR)) {
            holds.clear();
        }
        do {
            time.runDue();
        } while (log.commitNext());
        assertThat(result).isCompleted();
        return result.join();
    }

    private void restart() {
        holds.clear();
        log.compact();
        time = new ManualTime(time.wallMs());
        coordinator = new ShareCoordinator(List.of(log), id -> SETTINGS, topics, this, Long.MAX_VALUE, time, time);
        await(coordinator.load(0), false);
    }
}
