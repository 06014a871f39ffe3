package io.brooklet.cluster.member;

import io.brooklet.cluster.peer.Call;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.peer.RefusedException;
import io.brooklet.cluster.peer.Subject;
import io.brooklet.server.replication.Leadership;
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

/** What the other nodes last said of themselves. Any thread may ask. */
public final class Roster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Roster.class);
    private static final Call<Boolean, Status> STATUS = new Call<>(Subject.STATUS, Codec.FLAG, Status.CODEC);

    private final Peers peers;
    private final Map<Integer, Report> reports = new ConcurrentHashMap<>();
    private final Map<Integer, String> problems = new ConcurrentHashMap<>();
    private final List<SchedulerThread> threads = new ArrayList<>();

    /** A node's last answer, and whether it still answers. It was true at some moment after {@code askedNanos}. */
    public record Report(Status status, long askedNanos, boolean isReachable) {
        public boolean isServing() {
            return isReachable && status.broker().isPresent();
        }
    }

    public Roster(Peers peers) {
        this.peers = peers;
    }

    /** {@code onNews} runs after every question, on the thread that asked. */
    public void start(Supplier<Status> own, Runnable onNews) {
        peers.answer(STATUS, (caller, nothing) -> own.get());
        for (Peer peer : peers.all()) {
            var thread = new SchedulerThread("brooklet-roster-" + peer.id());
            threads.add(thread);
            thread.repeat(0, Math.min(100, peers.timeoutMs() / 10), () -> {
                ask(peer);
                onNews.run();
            });
        }
    }

    /** Null if the node has never answered. */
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

    /** The links must be closed first, or it waits for a question to time out. */
    @Override
    public void close() {
        threads.forEach(SchedulerThread::close);
    }

    private void ask(Peer peer) {
        long askedNanos = System.nanoTime();
        try {
            reports.put(peer.id(), new Report(peer.call(STATUS, true, 2 * peers.timeoutMs()), askedNanos, true));
            if (problems.remove(peer.id()) != null) {
                LOG.info("In touch with {}.", peer);
            }
        } catch (IOException e) {
            Report last = reports.get(peer.id());
            boolean wasReachable = last != null && last.isReachable;
            reports.computeIfPresent(peer.id(), (id, report) -> new Report(report.status, report.askedNanos, false));
            if (!(e instanceof RefusedException)) {
                peer.disconnect();
            }
            complain(peer, String.valueOf(e.getMessage()), wasReachable);
        }
    }

    /** A node that has not started yet is no news, and neither is each new way in which one that is down fails to answer. */
    private void complain(Peer peer, String problem, boolean wasReachable) {
        boolean isNew = !problem.equals(problems.put(peer.id(), problem));
        if (peers.isClosed()) {
            return;
        }
        if (peer.foreignClusterId() != null && isNew) {
            LOG.error("Refusing {}: {}.", peer, problem);
        } else if (wasReachable) {
            LOG.warn("Lost touch with {}: {}.", peer, problem);
        }
    }

    /** Why each node that does not answer does not, in words. */
    public List<String> problems() {
        return peers.all().stream()
                .flatMap(peer -> Stream.ofNullable(problems.get(peer.id())).map(problem -> peer + " (" + problem + ")"))
                .toList();
    }
}
