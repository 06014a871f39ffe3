package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkFetch;
import io.brooklet.bench.trial.Trial;

/** Measures the broker's CPU time while one consumer reads the bulk topic. */
final class FetchCpu implements Row {
    @Override
    public Heading heading() {
        return new Heading("fetch-cpu", "broker CPU to serve that 1 GB", Unit.SECONDS, 4);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return BulkFetch.in(trial).brokerCpu().toNanos() / 1e9;
    }
}
