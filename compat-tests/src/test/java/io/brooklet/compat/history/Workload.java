package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Waiting.PATIENCE;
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

    private final Site site;
    private final Recorder recorder;
    private final Random seeds;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<Void>> clients = new ArrayList<>();
    private final List<Transactor> transactors = new ArrayList<>();

    /** With timeouts, one writer in each protocol has a short one and leaves orphans. */
    Workload(Site site, Recorder recorder, long seed, boolean withTimeouts) {
        this.site = site;
        this.recorder = recorder;
        this.seeds = new Random(seed);
        for (Protocol protocol : Protocol.values()) {
            start(new Writer(site, recorder, transactor(protocol.name("writer"), false), random()));
            start(new Writer(site, recorder, transactor(protocol.name("drifter"), withTimeouts), random()));
            start(new Copier(site, recorder, transactor(protocol.name("copier"), false), random()));
        }
        start(new Reader(site, recorder, Reader.TAIL, random()));
        start(new Reader(site, recorder, Reader.WANDERER, random()));
    }

    private Random random() {
        return new Random(seeds.nextLong());
    }

    private Transactor transactor(String name, boolean timesOut) {
        Transactor transactor = new Transactor(site, recorder, name, random(), timesOut);
        transactors.add(transactor);
        return transactor;
    }

    private void start(Callable<Void> client) {
        clients.add(threads.submit(client));
    }

    /** Waits until each writer has committed so many more transactions, and the copiers have between them. */
    void awaitCommits(int more) {
        Map<String, Long> before = commits();
        await(() -> commits()
                .forEach((name, count) -> assertThat(count - before.get(name))
                        .as("further commits of %s in %s", name, recorder.tally)
                        .isGreaterThanOrEqualTo(more)));
    }

    private Map<String, Long> commits() {
        Map<String, Long> commits = new HashMap<>();
        for (Transactor transactor : transactors) {
            String name = transactor.name();
            commits.merge(
                    name.startsWith("copier") ? "the copiers" : name,
                    recorder.tally.get(Tally.commitsOf(name)),
                    Long::sum);
        }
        return commits;
    }

    /** Waits until each of these has been counted so often. The limit is in commits, since some are rare. */
    void awaitCounts(List<String> names, int least) {
        for (String name : names) {
            for (int commits = 0; commits < MOST_COMMITS_PER_WAIT && recorder.tally.get(name) < least; commits++) {
                awaitCommits(1);
            }
            assertThat(recorder.tally.get(name))
                    .as("%s in %s", name, recorder.tally)
                    .isGreaterThanOrEqualTo(least);
        }
    }

    /** A client ends early only if it throws, and then the wait ends with its exception. */
    private void await(Runnable assertion) {
        eventually().untilAsserted(() -> {
            for (Future<Void> client : clients) {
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
        for (Future<Void> client : clients) {
            client.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
        try (Settlement settlement = new Settlement(site, recorder)) {
            settlement.fence(
                    transactors.stream().map(Transactor::transactionalId).toList());
            var logs = settlement.logs(timeToSettle);
            return new History(recorder.transactions(), recorder.passes(), logs, settlement.groupOffsets());
        }
    }

    @Override
    public void close() throws InterruptedException {
        recorder.stop();
        threads.shutdown();
        if (!threads.awaitTermination(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            threads.shutdownNow();
            throw new IllegalStateException("A client did not stop.");
        }
    }
}
