package io.brooklet.cluster.route;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.shard.Proposal;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.time.Futures;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * The controller of a cluster: lets any node change the metadata, with optimistic concurrency. A node computes the
 * records from its own replica, and the leader commits them only at the expected offset. On a conflict they are
 * computed again. So no client request is forwarded, and each is authorized and throttled where it arrived.
 */
public final class ReplicatedMetadata implements MetadataShard, AutoCloseable {
    private static final PeerApi<Boolean, Long> END =
            new PeerApi<>(PeerMessageType.METADATA_END, Codec.FLAG, Codec.LONG);
    private static final PeerApi<Bytes, ErrorCode> CHANGE =
            new PeerApi<>(PeerMessageType.CHANGE_METADATA, Codec.BYTES, Codec.ERROR);
    static final PeerApi<Long, Boolean> AWAIT = new PeerApi<>(PeerMessageType.AWAIT_METADATA, Codec.LONG, Codec.FLAG);
    private static final long UNKNOWN = -1;

    private final LeaderRouter router;
    private final MetadataReplica replica;
    private final ReplayedMetadata replayed;
    private final BrokerEnvironment environment;
    private final LeaderRouter.Route<Boolean, Long> end;
    private final LeaderRouter.Route<Bytes, ErrorCode> change;
    private final SchedulerThread thread = new SchedulerThread("brooklet-controller");

    private long nextProducerId;
    private long endOfProducerIds;

    public ReplicatedMetadata(
            LeaderRouter router,
            MetadataReplica replica,
            Supplier<MetadataStateMachine> newMachine,
            BrokerEnvironment environment) {
        this.router = router;
        this.replica = replica;
        replayed = new ReplayedMetadata(newMachine);
        this.environment = environment;
        end = router.route(
                END,
                (peerId, nothing) -> completedFuture(
                        replica.partition().epochIfLeader() == Partition.ANY_EPOCH ? UNKNOWN : replica.knownOffset()),
                offset -> offset == UNKNOWN);
        change = router.route(
                CHANGE,
                (peerId, batch) -> replica.partition().appendIfNext(new RecordBatch(ByteBuffer.wrap(batch.toArray()))),
                error -> error == ErrorCode.NOT_LEADER_OR_FOLLOWER);
        router.peers()
                .handle(
                        AWAIT,
                        (peerId, offset) ->
                                replica.awaitPublished(offset, router.peers().timeoutMs()));
    }

    /** Returns whether this node has, within a few seconds, published all that the leader had when this was called. */
    public boolean catchUp() throws IOException {
        int requestTimeoutMs = router.peers().requestTimeoutMs();
        long offset = LeaderRouter.await(end.forward(Leadership.METADATA, true, UNKNOWN), 3L * requestTimeoutMs);
        return offset != UNKNOWN && replica.awaitPublished(offset, requestTimeoutMs);
    }

    @Override
    public <T> CompletableFuture<T> submit(
            Function<ErrorCode, T> refusal, BiFunction<MetadataStateMachine, Step, T> operation) {
        long deadlineNanos = newDeadline();
        return CompletableFuture.supplyAsync(
                () -> decide(operation, deadlineNanos)
                        .fold(response -> response, failure -> refusal.apply(failure.code())),
                thread);
    }

    /** Each node reserves a block of ids, so most calls need no other node. */
    @Override
    public CompletableFuture<Result<Long>> newProducerId() {
        long deadlineNanos = newDeadline();
        return CompletableFuture.supplyAsync(
                () -> nextProducerId < endOfProducerIds
                        ? Result.ok(nextProducerId++)
                        : decide(MetadataStateMachine::reserveProducerIds, deadlineNanos)
                                .map(first -> {
                                    nextProducerId = first + 1;
                                    endOfProducerIds = first + MetadataStateMachine.PRODUCER_ID_BLOCK;
                                    return first;
                                }),
                thread);
    }

    /** Close the peer connections first. */
    @Override
    public void close() {
        thread.close();
    }

    private long newDeadline() {
        return System.nanoTime() + MILLISECONDS.toNanos(2L * router.peers().requestTimeoutMs());
    }

    private boolean isOver(long deadlineNanos) {
        return router.peers().isClosed() || System.nanoTime() - deadlineNanos > 0;
    }

    private <T> Result<T> decide(BiFunction<MetadataStateMachine, Step, T> operation, long deadlineNanos) {
        try {
            while (!isOver(deadlineNanos) && catchUp()) {
                MetadataStateMachine current = replayed.take(replica.partition().log());
                Proposal<T> proposal = Proposal.of(current, environment.clock(), operation);
                if (proposal.records().isEmpty() || commit(batchOf(proposal.records()), deadlineNanos)) {
                    replayed.keep(current, proposal.records().size());
                    awaitOthers();
                    return Result.ok(proposal.answer());
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ReplicatedMetadata.class)
                    .debug("A change to the metadata failed: {}", e.toString());
        }
        return Result.failed(Controller.unavailable(ErrorCode.REQUEST_TIMED_OUT));
    }

    /** A random header distinguishes the batch from an identical change proposed by another node. */
    private RecordBatch batchOf(List<StoredRecord> records) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        var proposal = new LogRecord.Header(
                "proposal", Bytes.utf8(Uuid.random(environment.random()).toString()));
        long nowMs = environment.clock().wallMs();
        for (int i = 0; i < records.size(); i++) {
            builder.add(new LogRecord(
                    i, nowMs, records.get(i).key(), records.get(i).value(), i == 0 ? List.of(proposal) : List.of()));
        }
        RecordBatch batch = builder.build();
        batch.place(replayed.offset(), 0);
        return batch;
    }

    /** Returns whether this batch, and not a rival, was committed at its offset. Resending it is safe. */
    private boolean commit(RecordBatch batch, long deadlineNanos) throws IOException {
        int timeoutMs = router.peers().timeoutMs();
        do {
            if (isOver(deadlineNanos)) {
                throw new IOException("no leader has committed it in time");
            }
            LeaderRouter.await(
                    change.forward(Leadership.METADATA, Bytes.copyOf(batch.bytes()), ErrorCode.NOT_LEADER_OR_FOLLOWER),
                    3L * router.peers().requestTimeoutMs());
        } while (!replica.awaitPublished(batch.baseOffset() + 1, timeoutMs / 4));
        try (SegmentSlice stored = replica.partition()
                .log()
                .read(batch.baseOffset(), Long.MAX_VALUE, 0, true)
                .batches()) {
            BatchScanner scanner = requireNonNull(stored).scan(RecordBatch.HEADER_BYTES);
            return scanner.next() && scanner.header().checksum() == batch.checksum();
        }
    }

    /** Briefly waits for the other nodes to publish the change, since the client may go to any of them next. */
    private void awaitOthers() throws IOException {
        long offset = replayed.offset();
        int timeoutMs = router.peers().timeoutMs();
        replica.awaitPublished(offset, timeoutMs);
        List<Integer> others = router.leadership().nodes().stream()
                .map(Leadership.Node::id)
                .filter(id -> id != router.leadership().localNodeId())
                .toList();
        Futures.all(others, id -> router.send(id, AWAIT, () -> offset))
                .completeOnTimeout(List.of(), timeoutMs, MILLISECONDS)
                .join();
    }
}
