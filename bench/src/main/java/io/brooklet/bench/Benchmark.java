package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.bench.trial.Trial;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;

/** Runs the comparison that a {@link BenchPlan} describes, printing each result as it is measured. */
record Benchmark(BenchPlan plan, PrintStream progress) {
    private static final double WARM_UP_SCALE = 0.1;

    /** These mostly time the client's setup, which a small run repeats too seldom for the JIT to compile. */
    private static final Set<String> BRIEF_ROWS = Set.of("one-test", "partitions");

    private static final int BRIEF_ROW_REPEATS = 9;

    /** Compiles the clients' code and fills the file cache, which would otherwise count against the first broker. */
    void warmUp() throws Exception {
        for (BrokerUnderTest broker : plan.brokers()) {
            measure("warm-up", plan.rows(), broker, Math.min(plan.scale(), WARM_UP_SCALE), new Results());
        }
        List<Row> brief = plan.rows().stream()
                .filter(row -> BRIEF_ROWS.contains(row.heading().name()))
                .toList();
        for (int i = 0; i < BRIEF_ROW_REPEATS; i++) {
            measure("warm-up", brief, plan.brokers().get(i % plan.brokers().size()), plan.scale(), new Results());
        }
    }

    Results run() throws Exception {
        Results results = new Results();
        for (int run = 0; run < plan.runs(); run++) {
            for (BrokerUnderTest broker : plan.orderOfRun(run)) {
                measure("run " + (run + 1) + " of " + plan.runs(), plan.rows(), broker, plan.scale(), results);
            }
        }
        return results;
    }

    private void measure(String label, List<Row> rows, BrokerUnderTest broker, double scale, Results results)
            throws Exception {
        try (Trial trial = new Trial(broker, scale)) {
            for (Row row : rows) {
                if (broker == BrokerUnderTest.KFAKE && !row.suitsKfake()) {
                    continue;
                }
                new ProcessUsage(ProcessHandle.current()).awaitIdle();
                double value = row.measure(trial);
                results.add(row, broker, value);
                progress.println(label + ", " + broker + ", " + row.heading().name() + ": "
                        + row.heading().unit().format(value));
            }
        }
    }
}
