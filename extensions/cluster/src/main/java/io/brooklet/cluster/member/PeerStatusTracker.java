package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.PeerApi;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls the other nodes for their {@link NodeStatus}, and tracks which are reachable. It is thread-safe. */
public final class PeerStatusTracker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeerStatusTracker.class);
    private static final PeerApi<Boolean, NodeStatus> STATUS =
            new PeerApi<>(PeerMessageType.STATUS, Codec.FLAG, NodeStatus.CODEC);

    private final Peers peers;
    private final Map<Integer, Report> reports = new ConcurrentHashMap<>();
    private final Map<Integer, String> problems = new ConcurrentHashMap<>();
    private final List<SchedulerThread> threads = new ArrayList<>();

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
        peers.handle(STATUS, (peerId, nothing) -> own.get());
        for (Peer peer : peers.all()) {
            var thread = new SchedulerThread("brooklet-peer-status-" + peer.id());
            threads.add(thread);
            thread.repeat(0, Math.min(100, peers.timeoutMs() / 10), () -> {
                poll(peer);
                afterPoll.run();
            });
        }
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
    public void close() {
        threads.forEach(SchedulerThread::close);
    }

    private void poll(Peer peer) {
        long requestedNanos = System.nanoTime();
        try {
            reports.put(peer.id(), new Report(peer.call(STATUS, true, 2 * peers.timeoutMs()), requestedNanos, true));
            if (problems.remove(peer.id()) != null) {
                LOG.info("Connected to {}.", peer);
            }
        } catch (IOException e) {
            Report last = reports.get(peer.id());
            boolean wasReachable = last != null && last.isReachable;
            reports.computeIfPresent(
                    peer.id(), (id, report) -> new Report(report.status, report.requestedNanos, false));
            if (!(e instanceof PeerRefusedException)) {
                peer.disconnect();
            }
            logProblem(peer, String.valueOf(e.getMessage()), wasReachable);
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
