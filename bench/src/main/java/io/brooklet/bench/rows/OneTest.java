package io.brooklet.bench.rows;

import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;

/** Measures the time of a typical integration test, from creating its clients to closing them. */
final class OneTest implements Row {
    private static final int TESTS = 20;

    @Override
    public Heading heading() {
        return new Heading("one-test", "one test: new clients, topic and group, one record", Unit.MILLISECONDS, 6);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        ClientFactory clients = trial.clients();
        double[] timesMs = new double[Math.max(3, trial.scaled(TESTS))];
        for (int i = 0; i < timesMs.length; i++) {
            long startNanos = System.nanoTime();
            clients.runOneTest("test-" + i);
            timesMs[i] = (System.nanoTime() - startNanos) / 1e6;
        }
        return new Samples(timesMs).median();
    }
}
