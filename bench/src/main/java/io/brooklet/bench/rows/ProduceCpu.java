package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkProduce;
import io.brooklet.bench.trial.Trial;

/** Measures the broker's CPU time during the bulk produce. */
final class ProduceCpu implements Row {
    @Override
    public Heading heading() {
        return new Heading("produce-cpu", "broker CPU to take that 1 GB", Unit.SECONDS, 5);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return BulkProduce.in(trial).brokerCpu().toNanos() / 1e9;
    }
}
