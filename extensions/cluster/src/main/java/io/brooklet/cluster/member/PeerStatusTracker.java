package io.brooklet.cluster.member;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls the other nodes for their {@link NodeStatus}, and tracks which are reachable. A node holds a poll until its
 * leadership changes or the interval has passed, so that news of an election spreads at once. It is thread-safe.
 */
public final class PeerStatusTracker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeerStatusTracker.class);
    /** The request has the version of the last response. */
    private static final PeerApi<Long, Versioned> STATUS = new PeerApi<>(
            PeerMessageType.STATUS, Codec.LONG, Codec.ofRecord(Versioned.class, Codec.LONG, NodeStatus.CODEC));

    private static final long NO_VERSION = -1;

    private final Peers peers;
    private final Map<Integer, Report> reports = new ConcurrentHashMap<>();
    private final Map<Integer, String> problems = new ConcurrentHashMap<>();
    private final Map<Integer, SchedulerThread> threads = new HashMap<>();
    private final Object changes = new Object();

    private long version;
    private volatile Runnable afterPoll = () -> {};
    private boolean isClosed;

    private record Versioned(long version, NodeStatus status) {}

    /** A node's last status, which is no older than {@code requestedNanos}, and whether it is still reachable. */
    public record Report(NodeStatus status, long requestedNanos, boolean isReachable) {
        public boolean isServing() {
            return isReachable && status.broker().isPresent();
        }
    }

    public PeerStatusTracker(Peers peers) {
        this.peers = peers;
    }

    /** {@code afterPoll} runs after every status request, on the thread that sent it. */
    public void start(Supplier<NodeStatus> own, Runnable afterPoll) {
        this.afterPoll = afterPoll;
        peers.handle(STATUS, (peerId, seen) -> new Versioned(awaitChange(seen), own.get()));
        followPeers();
    }

    /** How often a node that has no news responds. */
    public int intervalMs() {
        return Math.max(1, Math.min(100, peers.timeoutMs() / 10));
    }

    /** Starts to poll the nodes that have joined, and stops polling those that have left. */
    public synchronized void followPeers() {
        List<Integer> ids = peers.all().stream().map(Peer::id).toList();
        for (int id : List.copyOf(threads.keySet())) {
            if (!ids.contains(id)) {
                requireNonNull(threads.remove(id)).close();
                reports.remove(id);
                problems.remove(id);
            }
        }
        for (int id : ids) {
            if (!isClosed && !threads.containsKey(id)) {
                var thread = new SchedulerThread("brooklet-peer-status-" + id);
                threads.put(id, thread);
                thread.execute(() -> pollForEver(id, thread, NO_VERSION));
            }
        }
    }

    /** Answers the polls that are being held. */
    public void announceChange() {
        synchronized (changes) {
            version++;
            changes.notifyAll();
        }
    }

    /** The last status of each node that is reachable, by id. */
    public Map<Integer, NodeStatus> reachable() {
        var statuses = new HashMap<Integer, NodeStatus>();
        reports.forEach((id, report) -> {
            if (report.isReachable) {
                statuses.put(id, report.status);
            }
        });
        return statuses;
    }

    /** Null if the node has never responded. */
    public @Nullable Report of(int nodeId) {
        return reports.get(nodeId);
    }

    public boolean isServing(int nodeId) {
        Report report = reports.get(nodeId);
        return report != null && report.isServing();
    }

    public Stream<Leadership.Node> brokers() {
        return reports.values().stream().filter(Report::isReachable).flatMap(report -> report.status.broker().stream());
    }

    /** Close the peer connections first, or this waits for a request to time out. */
    @Override
    public synchronized void close() {
        isClosed = true;
        threads.values().forEach(SchedulerThread::close);
    }

    private long awaitChange(long seenVersion) throws IOException {
        long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(intervalMs());
        synchronized (changes) {
            try {
                while (version == seenVersion && deadlineNanos - System.nanoTime() > 0) {
                    NANOSECONDS.timedWait(changes, deadlineNanos - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException("it was stopped", e);
            }
            return version;
        }
    }

    private void pollForEver(int id, Scheduler thread, long seenVersion) {
        Peer peer = peers.find(id);
        long next = peer == null ? NO_VERSION : poll(peer, seenVersion);
        thread.schedule(next == NO_VERSION ? intervalMs() : 0, () -> pollForEver(id, thread, next));
        afterPoll.run();
    }

    /** Returns the version of the response, if there was one. */
    private long poll(Peer peer, long seenVersion) {
        long requestedNanos = System.nanoTime();
        try {
            Versioned response = peer.call(STATUS, seenVersion, 2 * peers.timeoutMs());
            reports.put(peer.id(), new Report(response.status, requestedNanos, true));
            if (problems.remove(peer.id()) != null) {
                LOG.info("Connected to {}.", peer);
            }
            return response.version;
        } catch (IOException e) {
            Report last = reports.get(peer.id());
            boolean wasReachable = last != null && last.isReachable;
            reports.computeIfPresent(
                    peer.id(), (id, report) -> new Report(report.status, report.requestedNanos, false));
            if (!(e instanceof PeerRefusedException)) {
                peer.disconnect();
            }
            logProblem(peer, String.valueOf(e.getMessage()), wasReachable);
            return NO_VERSION;
        }
    }

    /** Logs a lost connection or a wrong cluster id once. A node that has not started yet is not logged. */
    private void logProblem(Peer peer, String problem, boolean wasReachable) {
        boolean isNew = !problem.equals(problems.put(peer.id(), problem));
        if (peers.isClosed()) {
            return;
        }
        if (peer.foreignClusterId() != null && isNew) {
            LOG.error("Refusing {}: {}.", peer, problem);
        } else if (wasReachable) {
            LOG.warn("Lost the connection to {}: {}.", peer, problem);
        }
    }

    /** For each unreachable node, its name and the reason. */
    public List<String> problems() {
        return peers.all().stream()
                .flatMap(peer -> Stream.ofNullable(problems.get(peer.id())).map(problem -> peer + " (" + problem + ")"))
                .toList();
    }
}
