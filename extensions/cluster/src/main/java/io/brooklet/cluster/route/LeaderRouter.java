package io.brooklet.cluster.route;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Forwards internal requests to a partition's leader, and retries through elections. It is thread-safe.
 *
 * <p>A request that timed out may arrive after its retry, and a late transaction marker would end the wrong
 * transaction. So a request is accepted only in the leader epoch that it was sent for, and only if no request of a
 * later generation has arrived from the same sender.
 */
public final class LeaderRouter implements AutoCloseable {
    private static final int THREADS_PER_NODE = 16;
    private static final int RETRY_MS = 20;
    private static final Executor SOON = CompletableFuture.delayedExecutor(RETRY_MS, MILLISECONDS, Runnable::run);

    private final Peers peers;
    private final Leadership leadership;
    private final MetadataReplica metadata;
    private final Uuid incarnationId;
    private final AtomicLong generation = new AtomicLong();
    private final Map<Uuid, Long> generationsSeen = new HashMap<>();
    private final Map<Integer, ExecutorService> clientPools = new HashMap<>();

    private boolean isClosed;

    /** Handles a request on the leader. It must not block. */
    interface Handler<Q, A> {
        CompletableFuture<A> handle(int peerId, Q request);
    }

    /** One routed API. Every node can both send and handle its requests. */
    final class Route<Q, A> {
        private final PeerApi<RoutedRequest<Q>, A> api;
        private final Handler<Q, A> handler;
        private final Predicate<A> isRetriable;

        private Route(PeerApi<Q, A> api, Handler<Q, A> handler, Predicate<A> isRetriable) {
            this.api = new PeerApi<>(api.type(), RoutedRequest.codec(api.request()), api.response());
            this.handler = handler;
            this.isRetriable = isRetriable;
        }

        /** The response of the partition's leader, or {@code fallback} if no leader responds in time. */
        CompletableFuture<A> forward(TopicPartition partition, Q request, A fallback) {
            return forward(partition, request, fallback, peers.requestTimeoutMs());
        }

        /** No attempt begins after the timeout, but for the first. */
        CompletableFuture<A> forward(TopicPartition partition, Q request, A fallback, long timeoutMs) {
            return forwardUntil(partition, request, fallback, System.nanoTime() + MILLISECONDS.toNanos(timeoutMs));
        }

        private CompletableFuture<A> forwardUntil(TopicPartition partition, Q request, A fallback, long deadlineNanos) {
            var outcome = new CompletableFuture<A>();
            retry(partition, request, fallback, deadlineNanos, outcome);
            return outcome;
        }

        /** The attempts are not chained as futures, since there may be thousands. */
        @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the outcome.
        private void retry(
                TopicPartition partition, Q request, A fallback, long deadlineNanos, CompletableFuture<A> outcome) {
            completedFuture(request)
                    .thenCompose(same -> attempt(partition, same))
                    .whenComplete((response, bug) -> {
                        if (bug != null) {
                            outcome.completeExceptionally(bug);
                        } else if (response.isPresent() && !isRetriable.test(response.get())) {
                            outcome.complete(response.get());
                        } else if (peers.isClosed() || System.nanoTime() - deadlineNanos > 0) {
                            outcome.complete(fallback);
                        } else {
                            SOON.execute(() -> retry(partition, request, fallback, deadlineNanos, outcome));
                        }
                    });
        }

        private CompletableFuture<Optional<A>> attempt(TopicPartition partition, Q request) {
            Leadership.Leader leader = leadership.leaderOf(partition);
            if (leader.nodeId() == leadership.localNodeId()) {
                return handler.handle(leader.nodeId(), request).thenApply(Optional::of);
            }
            return leader.nodeId() == Leadership.NOBODY
                    ? completedFuture(Optional.empty())
                    : send(
                            leader.nodeId(),
                            api,
                            () -> new RoutedRequest<>(
                                    new RequestHeader(incarnationId, generation.get(), metadata.knownOffset()),
                                    partition,
                                    leader.epoch(),
                                    request));
        }

        private A handle(int peerId, RoutedRequest<Q> routed) throws IOException {
            if (!metadata.awaitPublished(routed.header.metadataOffset, peers.timeoutMs())) {
                throw new PeerRefusedException("its list of topics is behind");
            }
            CompletableFuture<A> response;
            synchronized (generationsSeen) {
                if (generationsSeen.merge(routed.header.incarnationId, routed.header.generation, Math::max)
                                > routed.header.generation
                        || leadership.leaderOf(routed.partition).epoch() != routed.epoch) {
                    throw new PeerRefusedException("the call is out of date");
                }
                response = handler.handle(peerId, routed.request);
            }
            return await(response, peers.requestTimeoutMs());
        }
    }

    private record RequestHeader(Uuid incarnationId, long generation, long metadataOffset) {}

    private record RoutedRequest<Q>(RequestHeader header, TopicPartition partition, int epoch, Q request) {
        static <Q> Codec<RoutedRequest<Q>> codec(Codec<Q> request) {
            Codec<RequestHeader> header = Codec.ofRecord(RequestHeader.class, Codec.UUID, Codec.LONG, Codec.LONG);
            return Codec.ofRecord(RoutedRequest.class, header, Codec.PARTITION, Codec.INT, request);
        }
    }

    public LeaderRouter(Peers peers, Leadership leadership, MetadataReplica metadata, RandomGenerator random) {
        this.peers = peers;
        this.leadership = leadership;
        this.metadata = metadata;
        incarnationId = Uuid.random(random);
    }

    /** Blocks on a local future. A timeout or an interrupt becomes an {@link IOException}. */
    public static <T> T await(CompletableFuture<T> work, long timeoutMs) throws IOException {
        try {
            return work.get(timeoutMs, MILLISECONDS);
        } catch (TimeoutException e) {
            throw new IOException("it did not finish in time", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("it was stopped", e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sends one request to one node, without retries. The result is empty if it fails. */
    public <Q, A> CompletableFuture<Optional<A>> send(int nodeId, PeerApi<Q, A> api, Supplier<Q> request) {
        try {
            return CompletableFuture.supplyAsync(() -> call(nodeId, api, request.get()), poolOf(nodeId));
        } catch (RejectedExecutionException closed) {
            return completedFuture(Optional.empty());
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        clientPools.values().forEach(ExecutorService::shutdown);
    }

    Peers peers() {
        return peers;
    }

    Leadership leadership() {
        return leadership;
    }

    /** {@code isRetriable} recognizes the response of a node that is not the leader, or is not ready yet. */
    <Q, A> Route<Q, A> route(PeerApi<Q, A> api, Handler<Q, A> handler, Predicate<A> isRetriable) {
        var route = new Route<>(api, handler, isRetriable);
        peers.handle(route.api, route::handle);
        return route;
    }

    /** A pool has no threads while it is idle. */
    private synchronized ExecutorService poolOf(int nodeId) {
        if (isClosed) {
            throw new RejectedExecutionException();
        }
        return clientPools.computeIfAbsent(nodeId, first -> {
            var pool = new ThreadPoolExecutor(
                    THREADS_PER_NODE, THREADS_PER_NODE, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                        var thread = new Thread(task, "brooklet-peer-client-" + nodeId);
                        thread.setDaemon(true);
                        return thread;
                    });
            pool.allowCoreThreadTimeOut(true);
            return pool;
        });
    }

    private <Q, A> Optional<A> call(int nodeId, PeerApi<Q, A> api, Q request) {
        try {
            return Optional.of(peers.get(nodeId).call(api, request, peers.requestTimeoutMs()));
        } catch (PeerRefusedException e) {
            return Optional.empty();
        } catch (IOException e) {
            generation.incrementAndGet();
            return Optional.empty();
        }
    }
}
