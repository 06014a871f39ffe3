package io.brooklet.cluster.route;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.PeerCall;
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
    private final Uuid run;
    private final AtomicLong generation = new AtomicLong();
    private final Map<Uuid, Long> generationsSeen = new HashMap<>();
    private final Map<Integer, ExecutorService> callers = new HashMap<>();

    /** Handles a request on the leader. It must not block. */
    interface Handler<Q, A> {
        CompletableFuture<A> handle(int caller, Q question);
    }

    /** One routed API. Every node can both send and handle its requests. */
    final class Route<Q, A> {
        private final PeerCall<Letter<Q>, A> call;
        private final Handler<Q, A> handler;
        private final Predicate<A> isMisplaced;

        private Route(PeerCall<Q, A> call, Handler<Q, A> handler, Predicate<A> isMisplaced) {
            this.call = new PeerCall<>(call.subject(), Letter.codec(call.question()), call.answer());
            this.handler = handler;
            this.isMisplaced = isMisplaced;
        }

        /** The response of the partition's leader, or {@code fallback} if no leader responds in time. */
        CompletableFuture<A> ask(TopicPartition partition, Q question, A fallback) {
            return ask(partition, question, fallback, System.nanoTime() + MILLISECONDS.toNanos(peers.patienceMs()));
        }

        private CompletableFuture<A> ask(TopicPartition partition, Q question, A fallback, long deadlineNanos) {
            return attempt(partition, question).thenCompose(answer -> {
                if (answer.isPresent() && !isMisplaced.test(answer.get())) {
                    return completedFuture(answer.get());
                }
                return peers.isClosed() || System.nanoTime() - deadlineNanos > 0
                        ? completedFuture(fallback)
                        : completedFuture(question)
                                .thenComposeAsync(same -> ask(partition, same, fallback, deadlineNanos), SOON);
            });
        }

        private CompletableFuture<Optional<A>> attempt(TopicPartition partition, Q question) {
            Leadership.Leader leader = leadership.leaderOf(partition);
            if (leader.nodeId() == leadership.localNodeId()) {
                return handler.handle(leader.nodeId(), question).thenApply(Optional::of);
            }
            return leader.nodeId() == Leadership.NOBODY
                    ? completedFuture(Optional.empty())
                    : tell(
                            leader.nodeId(),
                            call,
                            () -> new Letter<>(
                                    new Stamp(run, generation.get(), metadata.knownOffset()),
                                    partition,
                                    leader.epoch(),
                                    question));
        }

        private A answer(int caller, Letter<Q> letter) throws IOException {
            if (!metadata.awaitPublished(letter.stamp.metadataOffset, peers.timeoutMs())) {
                throw new PeerRefusedException("its list of topics is behind");
            }
            CompletableFuture<A> answer;
            synchronized (generationsSeen) {
                if (generationsSeen.merge(letter.stamp.run, letter.stamp.generation, Math::max)
                                > letter.stamp.generation
                        || leadership.leaderOf(letter.partition).epoch() != letter.epoch) {
                    throw new PeerRefusedException("the call is out of date");
                }
                answer = handler.handle(caller, letter.question);
            }
            return await(answer, peers.patienceMs());
        }
    }

    private record Stamp(Uuid run, long generation, long metadataOffset) {}

    private record Letter<Q>(Stamp stamp, TopicPartition partition, int epoch, Q question) {
        static <Q> Codec<Letter<Q>> codec(Codec<Q> question) {
            Codec<Stamp> stamp = Codec.of(
                    Codec.UUID,
                    Stamp::run,
                    Codec.LONG,
                    Stamp::generation,
                    Codec.LONG,
                    Stamp::metadataOffset,
                    Stamp::new);
            return Codec.of(
                    stamp,
                    Letter::stamp,
                    Codec.PARTITION,
                    Letter::partition,
                    Codec.INT,
                    Letter::epoch,
                    question,
                    Letter::question,
                    Letter::new);
        }
    }

    public LeaderRouter(Peers peers, Leadership leadership, MetadataReplica metadata, RandomGenerator random) {
        this.peers = peers;
        this.leadership = leadership;
        this.metadata = metadata;
        run = Uuid.random(random);
        for (Peer peer : peers.all()) {
            var pool = new ThreadPoolExecutor(
                    THREADS_PER_NODE, THREADS_PER_NODE, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                        var thread = new Thread(task, "brooklet-caller-" + peer.id());
                        thread.setDaemon(true);
                        return thread;
                    });
            pool.allowCoreThreadTimeOut(true);
            callers.put(peer.id(), pool);
        }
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
    public <Q, A> CompletableFuture<Optional<A>> tell(int nodeId, PeerCall<Q, A> call, Supplier<Q> question) {
        try {
            return CompletableFuture.supplyAsync(
                    () -> call(peers.get(nodeId), call, question.get()), requireNonNull(callers.get(nodeId)));
        } catch (RejectedExecutionException closed) {
            return completedFuture(Optional.empty());
        }
    }

    @Override
    public void close() {
        callers.values().forEach(ExecutorService::shutdown);
    }

    Peers peers() {
        return peers;
    }

    Leadership leadership() {
        return leadership;
    }

    /** {@code isRetriable} recognizes the response of a node that is not the leader, or is not ready yet. */
    <Q, A> Route<Q, A> route(PeerCall<Q, A> call, Handler<Q, A> handler, Predicate<A> isMisplaced) {
        var route = new Route<>(call, handler, isMisplaced);
        peers.answer(route.call, route::answer);
        return route;
    }

    private <Q, A> Optional<A> call(Peer peer, PeerCall<Q, A> call, Q question) {
        try {
            return Optional.of(peer.call(call, question, peers.patienceMs()));
        } catch (PeerRefusedException e) {
            return Optional.empty();
        } catch (IOException e) {
            generation.incrementAndGet();
            return Optional.empty();
        }
    }
}
