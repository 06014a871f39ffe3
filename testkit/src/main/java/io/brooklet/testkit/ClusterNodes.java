package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.harness.control.TestControls;
import io.brooklet.server.BrookletServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Starts and stops the nodes of a {@link BrookletCluster}. One thread at a time may change them. */
final class ClusterNodes implements AutoCloseable {
    static final Duration LIMIT = Duration.ofSeconds(60);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final SortedMap<Integer, BrookletServer> servers = new ConcurrentSkipListMap<>();
    private final Set<Integer> isolated = new HashSet<>();
    private final int voterCount;

    private boolean isClosed;

    /** The voters are the nodes from 1 to the count. */
    ClusterNodes(int voterCount) {
        this.voterCount = voterCount;
    }

    void add(BrokerSpec spec) {
        servers.put(spec.settings().nodeId(), BrookletServer.create(spec, BrokerEnvironment.real(spec.settings())));
    }

    /** Closes the node, and forgets it. */
    void remove(int id) {
        inParallel(List.of(id), BrookletServer::close);
        isolated.remove(id);
        servers.remove(id);
    }

    boolean isVoter(int id) {
        return id <= voterCount;
    }

    List<Integer> ids() {
        return List.copyOf(servers.keySet());
    }

    BrokerInstance instance(int id) {
        return server(id).instance();
    }

    TestControls controls(int id) {
        return requireNonNull(server(id).controls());
    }

    BrookletServer server(int id) {
        BrookletServer server = servers.get(id);
        if (server == null) {
            throw new IllegalArgumentException("There is no node " + id + ". The nodes are " + ids() + ".");
        }
        return server;
    }

    BrokerServer running(int id) {
        BrokerServer node = instance(id).node();
        if (node == null) {
            throw new IllegalStateException("Node " + id + " is not running.");
        }
        return node;
    }

    void setIsolated(int id, boolean isIsolated) {
        requireNonNull(running(id).cluster().quorum()).setIsolated(isIsolated);
        if (isIsolated) {
            isolated.add(id);
        } else {
            isolated.remove(id);
        }
    }

    /** The running nodes that can reach each other, by id. It throws unless they include a majority of the voters. */
    SortedMap<Integer, BrokerServer> majority() {
        requireMajority(List.of());
        var nodes = new TreeMap<Integer, BrokerServer>();
        ids().stream().filter(this::isConnected).forEach(id -> nodes.put(id, running(id)));
        return nodes;
    }

    void stop(int id, boolean cleanly) {
        running(id);
        isolated.remove(id);
        inParallel(List.of(id), server -> {
            if (cleanly) {
                server.instance().stop();
            } else {
                server.instance().crash();
            }
        });
    }

    /** Stops any that are running. A node serves only once it has a quorum, so they start in parallel. */
    void restart(List<Integer> ids) {
        ids.forEach(this::instance);
        requireMajority(ids);
        ids.stream().filter(id -> instance(id).node() != null).forEach(id -> stop(id, /* cleanly= */ true));
        inParallel(ids, BrookletServer::startNode);
    }

    void awaitTrue(String what, BooleanSupplier condition) {
        await(what, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty());
    }

    /** Polls until the result is present, for up to a minute. */
    <T> T await(String what, Supplier<Optional<T>> probe) {
        long deadlineNanos = System.nanoTime() + LIMIT.toNanos();
        for (Optional<T> answer = probe.get(); ; answer = probe.get()) {
            if (answer.isPresent()) {
                return answer.get();
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new IllegalStateException(
                        "The test was interrupted while it waited for " + what + "." + describe());
            }
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new AssertionError("Waited " + LIMIT.toSeconds() + " seconds for " + what + "." + describe());
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    @Override
    public void close() {
        isClosed = true;
        inParallel(ids(), BrookletServer::close);
    }

    /** A line for each node, with each Raft group's leader as that node sees it. */
    private String describe() {
        var text = new StringBuilder();
        for (int id : ids()) {
            BrokerServer node = instance(id).node();
            text.append("\nNode ").append(id).append(node == null ? " is not running." : ":");
            if (node != null) {
                requireNonNull(node.cluster().quorum())
                        .groups()
                        .forEach(group -> text.append("\n  ")
                                .append(group.name())
                                .append(' ')
                                .append(group.leader()));
            }
        }
        return text.toString();
    }

    private boolean isConnected(int id) {
        return instance(id).node() != null && !isolated.contains(id);
    }

    private void requireMajority(List<Integer> starting) {
        if (isClosed) {
            throw new IllegalStateException("The cluster has been closed.");
        }
        List<Integer> voters = ids().stream().filter(this::isVoter).toList();
        List<Integer> connected = voters.stream()
                .filter(id -> isConnected(id) || starting.contains(id))
                .toList();
        if (connected.size() <= voterCount / 2) {
            throw new IllegalStateException("That needs a majority of the nodes " + voters + ", and only " + connected
                    + " would be running and not isolated.");
        }
    }

    /** Uses new threads, so that interrupting the test closes no file. The first failure interrupts the others. */
    private void inParallel(List<Integer> ids, Consumer<BrookletServer> action) {
        var failure = new CompletableFuture<Exception>();
        var threads = new ArrayList<Thread>();
        var ends = new ArrayList<CompletableFuture<?>>();
        for (int id : ids) {
            var end = new CompletableFuture<Void>();
            ends.add(end);
            threads.add(new Thread(
                    () -> {
                        try {
                            action.accept(server(id));
                        } catch (RuntimeException e) {
                            failure.complete(new Exception("Node " + id + ": " + e.getMessage(), e));
                        } finally {
                            end.complete(null);
                        }
                    },
                    "brooklet-node-" + id));
        }
        threads.forEach(Thread::start);
        CompletableFuture<Void> all = CompletableFuture.allOf(ends.toArray(new CompletableFuture<?>[0]));
        CompletableFuture.anyOf(all, failure)
                .completeOnTimeout(null, LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (!all.isDone()) {
            threads.forEach(Thread::interrupt);
        }
        all.join();
        if (failure.isDone()) {
            throw new IllegalStateException(
                    failure.join().getMessage(), failure.join().getCause());
        }
    }
}
