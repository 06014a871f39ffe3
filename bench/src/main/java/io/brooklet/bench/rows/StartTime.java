package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Trial;

/** Measures the first start on an empty data folder. Kafka's format step is not counted. */
final class StartTime implements Row {
    @Override
    public Heading heading() {
        return new Heading("start", "exec until Metadata names a broker", Unit.MILLISECONDS, 8);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return trial.startFreshBroker().toNanos() / 1e6;
    }
}
