package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.Contender;
import io.brooklet.bench.trial.Trial;
import java.io.PrintStream;

/** Carries out a plan, reporting each figure as it comes. */
record Benchmark(Plan plan, PrintStream progress) {
    private static final double WARM_UP_SCALE = 0.1;

    /** Compiles the clients' code and fills the file cache, which would otherwise count against the first broker. */
    void warmUp() throws Exception {
        for (Contender broker : plan.brokers()) {
            measure("warm-up", broker, Math.min(plan.scale(), WARM_UP_SCALE), new Results());
        }
    }

    Results run() throws Exception {
        Results results = new Results();
        for (int run = 0; run < plan.runs(); run++) {
            for (Contender broker : plan.orderOfRun(run)) {
                measure("run " + (run + 1) + " of " + plan.runs(), broker, plan.scale(), results);
            }
        }
        return results;
    }

    private void measure(String label, Contender broker, double scale, Results results) throws Exception {
        try (Trial trial = new Trial(broker, scale)) {
            for (Row row : plan.rows()) {
                if (broker == Contender.KFAKE && !row.suitsKfake()) {
                    continue;
                }
                double value = row.measure(trial);
                results.add(row, broker, value);
                progress.println(label + ", " + broker + ", " + row.heading().name() + ": "
                        + row.heading().unit().format(value));
            }
        }
    }
}
