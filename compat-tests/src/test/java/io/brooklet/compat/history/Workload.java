package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.DEFAULT_TIMEOUT;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Two writers and a copier in each protocol, and two readers. They run from construction until {@link #finish}. */
final class Workload implements AutoCloseable {
    private static final int MOST_COMMITS_PER_WAIT = 1000;

    private final WorkloadClients clients;
    private final Recorder recorder;
    private final Random seeds;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<Void>> tasks = new ArrayList<>();
    private final List<TransactionRunner> transactors = new ArrayList<>();

    /** With timeouts, one writer in each protocol has a short one and leaves orphans. */
    Workload(WorkloadClients clients, Recorder recorder, long seed, boolean withTimeouts) {
        this.clients = clients;
        this.recorder = recorder;
        this.seeds = new Random(seed);
        for (Protocol protocol : Protocol.values()) {
            start(new Writer(clients, recorder, transactor(protocol.name("writer"), false), random()));
            start(new Writer(clients, recorder, transactor(protocol.name("drifter"), withTimeouts), random()));
            start(new Copier(clients, recorder, transactor(protocol.name("copier"), false), random()));
        }
        start(new Reader(clients, recorder, Reader.TAIL, random()));
        start(new Reader(clients, recorder, Reader.WANDERER, random()));
    }

    private Random random() {
        return new Random(seeds.nextLong());
    }

    private TransactionRunner transactor(String name, boolean timesOut) {
        TransactionRunner transactor = new TransactionRunner(clients, recorder, name, random(), timesOut);
        transactors.add(transactor);
        return transactor;
    }

    private void start(Callable<Void> client) {
        tasks.add(threads.submit(client));
    }

    /** Waits until each writer has committed so many more transactions, and the copiers have between them. */
    void awaitCommits(int more) {
        Map<String, Long> before = commits();
        await(() -> commits()
                .forEach((name, count) -> assertThat(count - before.get(name))
                        .as("further commits of %s in %s", name, recorder.counts)
                        .isGreaterThanOrEqualTo(more)));
    }

    private Map<String, Long> commits() {
        Map<String, Long> commits = new HashMap<>();
        for (TransactionRunner transactor : transactors) {
            String name = transactor.name();
            commits.merge(
                    name.startsWith("copier") ? "the copiers" : name,
                    recorder.counts.get(EventCounts.commitsOf(name)),
                    Long::sum);
        }
        return commits;
    }

    /** Waits until each of these has been counted so often. The limit is in commits, since some are rare. */
    void awaitCounts(List<String> names, int least) {
        for (String name : names) {
            for (int commits = 0; commits < MOST_COMMITS_PER_WAIT && recorder.counts.get(name) < least; commits++) {
                awaitCommits(1);
            }
            assertThat(recorder.counts.get(name))
                    .as("%s in %s", name, recorder.counts)
                    .isGreaterThanOrEqualTo(least);
        }
    }

    /** A client ends early only if it throws, and then the wait ends with its exception. */
    private void await(Runnable assertion) {
        eventually().untilAsserted(() -> {
            for (Future<Void> client : tasks) {
                if (client.isDone()) {
                    client.get();
                }
            }
            assertion.run();
        });
    }

    /** Stops the clients, ends what they left open, and reads the logs. They have so long to become stable. */
    History finish(Duration timeToSettle) throws Exception {
        recorder.stop();
        for (Future<Void> client : tasks) {
            client.get(DEFAULT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        }
        try (FinalStateReader settlement = new FinalStateReader(clients, recorder)) {
            settlement.fence(
                    transactors.stream().map(TransactionRunner::transactionalId).toList());
            var logs = settlement.logs(timeToSettle);
            return new History(recorder.transactions(), recorder.passes(), logs, settlement.groupOffsets());
        }
    }

    @Override
    public void close() throws InterruptedException {
        recorder.stop();
        threads.shutdown();
        if (!threads.awaitTermination(DEFAULT_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            threads.shutdownNow();
            throw new IllegalStateException("A client did not stop.");
        }
    }
}
