package io.brooklet.harness.finding;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.ProduceRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Passes each event to the detectors that need it, one event at a time. Any thread may call it. */
final class Detectors {
    private final FindingTally tally = new FindingTally();
    private final Readings readings = new Readings();
    private final TruncationDetector truncations = new TruncationDetector();
    private final SplitKeyDetector keys = new SplitKeyDetector(tally);
    private final ShortConnectionDetector connections = new ShortConnectionDetector();
    private final SkippedRecordsDetector skips = new SkippedRecordsDetector(readings);
    private final StaleCommitDetector staleCommits = new StaleCommitDetector(readings);
    private final StuckPartitionDetector stuckPartitions = new StuckPartitionDetector(readings);
    private final TransactionOffsetsDetector transactions = new TransactionOffsetsDetector(tally, readings);
    private final RetryDetector retries;
    private final SlowPollDetector slowPolls;
    private final RebalanceLoopDetector rebalances;
    private long events;

    Detectors(Clock clock) {
        retries = new RetryDetector(tally, clock);
        slowPolls = new SlowPollDetector(tally, readings, clock);
        rebalances = new RebalanceLoopDetector(tally, readings, clock);
    }

    synchronized boolean awaitsRetryIn(String topic) {
        return retries.awaitsRetryIn(topic);
    }

    /** Null for a batch in a transaction, which is retried or aborted with it. */
    synchronized @Nullable Write onArrival(Request request, ProducedBatch batch) {
        return batch.header().isTransactional() ? null : retries.onArrival(request, batch);
    }

    synchronized void onUnreadableBatch(Request request) {
        retries.onUnreadableBatch(request.clientId());
    }

    synchronized void onStored(
            Request request, ProduceRequest produce, ProducedBatch batch, @Nullable Write write, long offset) {
        keys.onStored(request.clientId(), batch, offset);
        connections.onStored(request, batch, offset, write != null && !write.retried.isEmpty());
        if (write != null) {
            retries.onStored(write, offset);
        } else if (produce.transactionalId() != null) {
            transactions.onStored(produce.transactionalId(), batch.partition().topic(), ++events);
        }
    }

    synchronized void onAcknowledged(Write write, int leaderEpoch, short acks) {
        truncations.onAcknowledged(write.clientId, write.batch, write.offset, leaderEpoch, acks);
    }

    synchronized void onResponse(Write write, @Nullable String failure, boolean dropsConnection) {
        retries.onResponse(write, failure, dropsConnection);
    }

    synchronized void onError(Write write, ErrorCode error) {
        retries.onError(write, error);
    }

    synchronized void forget(Write write) {
        retries.onResponse(write, null, false);
    }

    synchronized void onEndTransaction(EndTxnRequest end) {
        transactions.onEnd(end.transactionalId(), end.committed());
    }

    synchronized void onFetch(Request request, List<FetchResult> results) {
        readings.forgetIfFull();
        events++;
        for (FetchResult result : results) {
            if (readings.onFetch(request.clientId(), result, events)) {
                staleCommits.onStart(request.clientId(), readings.of(request.clientId(), result.id()));
                stuckPartitions.onStart(request, result);
            }
        }
    }

    synchronized void onListOffsets(String clientId, List<TopicIdPartition> partitions) {
        readings.forgetIfFull();
        partitions.forEach(partition -> readings.of(clientId, partition).onListOffsets(++events));
    }

    synchronized void onOffsetFetch(String clientId, String groupId, List<TopicIdPartition> partitions) {
        onGroupRequest(clientId, groupId);
        partitions.forEach(partition -> readings.onOffsetFetch(new GroupPartition(groupId, partition)));
    }

    synchronized void onGroupRequest(String clientId, String groupId) {
        readings.forgetIfFull();
        readings.onGroupRequest(clientId, groupId);
    }

    synchronized void onJoin(Request request, JoinGroupRequest join, JoinGroupResponse joined) {
        readings.onJoin(request.clientId(), ++events);
        slowPolls.onJoin(request, join.groupId(), join.rebalanceTimeoutMs());
        if (!joined.members().isEmpty()) {
            rebalances.onGeneration(request, join.groupId(), joined.members());
        }
    }

    synchronized void onLeave(Request request, LeaveGroupRequest leave) {
        slowPolls.onLeave(
                request,
                leave.groupId(),
                leave.members().isEmpty() ? null : leave.members().get(0).reason());
    }

    synchronized void onHeartbeat(Request request, ConsumerGroupHeartbeatRequest heartbeat, boolean hasAssignment) {
        if (hasAssignment) {
            readings.onJoin(request.clientId(), ++events);
        }
        if (heartbeat.memberEpoch() == 0) {
            slowPolls.onJoin(request, heartbeat.groupId(), heartbeat.rebalanceTimeoutMs());
            rebalances.onConsumerJoin(request, heartbeat.groupId());
        } else if (heartbeat.memberEpoch() < 0) {
            slowPolls.onLeave(request, heartbeat.groupId(), null);
            rebalances.onConsumerLeave(request, heartbeat.groupId());
        }
    }

    /** {@code previous} has the former offsets of the partitions that the commit has stored. */
    synchronized void onCommit(
            Request request, OffsetCommit commit, Map<TopicIdPartition, Long> previous, Partitions partitions) {
        onGroupRequest(request.clientId(), commit.groupId());
        events++;
        commit.offsets().forEach((id, offset) -> {
            Long before = previous.get(id);
            if (before != null && partitions.replica(id) instanceof Result.Ok<Partition> found) {
                var change = new OffsetChange(
                        request.clientId(),
                        request.connection().remote(),
                        commit,
                        id,
                        found.value().id(),
                        before,
                        offset,
                        events);
                skips.onCommit(change, found.value().log().startOffset());
                staleCommits.onCommit(change);
                stuckPartitions.onCommit(change);
                transactions.onCommit(change);
                rebalances.onCommit(change);
            }
        });
    }

    synchronized void onBrokerStop() {
        retries.onBrokerStop();
    }

    synchronized List<CompletableFuture<?>> awaitedCloses() {
        return retries.awaitedCloses();
    }

    /** With no partitions, the broker is down, and what needs the logs is left out. */
    Findings findings(@Nullable Partitions partitions, boolean allBrokersRun) throws IOException {
        FindingTally result;
        var checks = new ArrayList<LogCheck>();
        synchronized (this) {
            result = tally.copy();
            retries.addLostWrites(result, allBrokersRun);
            connections.addTo(result);
            staleCommits.addTo(result);
            stuckPartitions.addTo(result);
            transactions.addTo(result);
            checks.add(truncations.check());
            checks.add(skips.check());
            checks.addAll(AbortedReadCheck.allOf(readings));
        }
        if (partitions != null) {
            for (LogCheck check : checks) {
                check.run(partitions, result);
            }
        }
        return result.result();
    }
}
