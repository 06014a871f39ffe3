package io.brooklet.bench.soak;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;
import io.brooklet.bench.trial.WorkerThreads;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Locale;

/** The soak test: runs {@link MixedLoad}, then idles, and prints the broker's memory, handles and threads. */
public record Soak(double scale, PrintStream progress) {
    private static final int PERIODS = 6;
    private static final Duration PERIOD = Duration.ofMinutes(5);
    private static final int SAMPLES_PER_PERIOD = 10;
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    /** The process's resource usage in one period. */
    private record ResourceUsage(Samples megabytes, Samples handles, Samples threads) {}

    public String run() throws Exception {
        var report = new StringBuilder(
                "| until minute | records moved | resident memory | open files and sockets | threads |\n|--:|--:|--:|--:|--:|\n");
        try (Trial trial = new Trial(BrokerUnderTest.BROOKLET, scale)) {
            try (var load = new MixedLoad(trial.clients());
                    var workers = new WorkerThreads(load.steps())) {
                var periods = new ArrayList<ResourceUsage>();
                for (int period = 1; period <= PERIODS; period++) {
                    long before = workers.done();
                    periods.add(watch(trial, workers));
                    // Retention runs about once in a period, so only two are sure to see it.
                    load.requireProgress(scale >= 1 && period % 2 == 0);
                    String line = line(period, workers.done() - before, periods.get(period - 1));
                    progress.print("soak " + line);
                    report.append(line);
                }
                workers.finish();
                report.append(growth(periods.get(1), periods.get(PERIODS - 1)));
            }
            return report.append(idle(trial)).toString();
        }
    }

    private static ResourceUsage watch(Trial trial, WorkerThreads workers) throws Exception {
        ProcessUsage usage = trial.usage();
        double[] megabytes = new double[SAMPLES_PER_PERIOD];
        double[] handles = new double[SAMPLES_PER_PERIOD];
        double[] threads = new double[SAMPLES_PER_PERIOD];
        for (int i = 0; i < SAMPLES_PER_PERIOD; i++) {
            workers.work(trial.scaled(PERIOD).dividedBy(SAMPLES_PER_PERIOD));
            megabytes[i] = usage.residentBytes() / 1e6;
            handles[i] = (double) usage.handles();
            threads[i] = (double) usage.threads();
        }
        return new ResourceUsage(new Samples(megabytes), new Samples(handles), new Samples(threads));
    }

    private String line(int period, long records, ResourceUsage usage) {
        return String.format(
                Locale.ROOT,
                "| %.1f | %,d | %s | %s | %s |%n",
                PERIOD.toMinutes() * scale * period,
                records,
                Unit.MEGABYTES.format(usage.megabytes),
                Unit.COUNT.format(usage.handles),
                Unit.COUNT.format(usage.threads));
    }

    /** The first period is left out, because the logs are still filling up to their limits. */
    private static String growth(ResourceUsage second, ResourceUsage last) {
        return String.format(
                Locale.ROOT,
                "| last against second | | %.2f | %.2f | %.2f |%n",
                last.megabytes.median() / second.megabytes.median(),
                last.handles.median() / second.handles.median(),
                last.threads.median() / second.threads.median());
    }

    /** The first minute is left to the deletions and the cleaning that the load has caused. */
    private static String idle(Trial trial) throws Exception {
        Duration time = trial.scaled(IDLE_TIME);
        Thread.sleep(time.toMillis());
        Duration before = trial.usage().cpu();
        Thread.sleep(time.toMillis());
        return String.format(
                Locale.ROOT,
                "%nIdle afterwards: %d ms of CPU in %d s.%n",
                trial.usage().cpu().minus(before).toMillis(),
                time.toSeconds());
    }
}
