package io.brooklet.bench.soak;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.Contender;
import io.brooklet.bench.trial.Crew;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;
import io.brooklet.bench.trial.Usage;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** Puts Brooklet under {@link MixedLoad}, then leaves it idle, and prints a Markdown table of what it held. */
public record Soak(double scale, PrintStream progress) {
    private static final int PERIODS = 6;
    private static final Duration PERIOD = Duration.ofMinutes(5);
    private static final int SAMPLES_PER_PERIOD = 10;
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    public String run() throws Exception {
        var report = new StringBuilder(
                "| until minute | records moved | resident memory | open files and sockets | threads |\n|--:|--:|--:|--:|--:|\n");
        try (Trial trial = new Trial(Contender.BROOKLET, scale)) {
            try (var load = new MixedLoad(trial.clients());
                    var crew = new Crew(load.steps())) {
                for (int period = 1; period <= PERIODS; period++) {
                    String line = watch(trial, crew, period);
                    progress.print("soak " + line);
                    report.append(line);
                }
                crew.finish();
            }
            return report.append(idle(trial)).toString();
        }
    }

    private static String watch(Trial trial, Crew crew, int period) throws Exception {
        Usage usage = trial.usage();
        double[] megabytes = new double[SAMPLES_PER_PERIOD];
        double[] handles = new double[SAMPLES_PER_PERIOD];
        double[] threads = new double[SAMPLES_PER_PERIOD];
        long before = crew.done();
        for (int i = 0; i < SAMPLES_PER_PERIOD; i++) {
            crew.work(trial.scaled(PERIOD).dividedBy(SAMPLES_PER_PERIOD));
            megabytes[i] = usage.residentBytes() / 1e6;
            handles[i] = (double) usage.handles();
            threads[i] = (double) usage.threads();
        }
        return String.format(
                Locale.ROOT,
                "| %.1f | %,d | %s | %s | %s |%n",
                trial.scaled(PERIOD).multipliedBy(period).toMillis() / 60e3,
                crew.done() - before,
                Unit.MEGABYTES.format(new Samples(megabytes)),
                Unit.COUNT.format(new Samples(handles)),
                Unit.COUNT.format(new Samples(threads)));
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
