package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkProduce;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Trial;
import io.brooklet.compat.harness.BrokerProcess;

/** Measures the restart after a kill, until every partition of the bulk topic reports its end offset. */
final class RestartTime implements Row {
    @Override
    public Heading heading() {
        return new Heading("restart", "restart after `kill -9` with that 1 GB", Unit.MILLISECONDS, 20);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        BulkProduce produced = BulkProduce.in(trial);
        BrokerProcess broker = trial.broker();
        broker.kill();

        long startNanos = System.nanoTime();
        broker.start();
        long stored = Counts.stored(trial.clients(), BulkProduce.TOPIC, BulkProduce.PARTITIONS);
        double timeMs = (System.nanoTime() - startNanos) / 1e6;

        Counts.require("records after the restart", produced.records(), stored);
        return timeMs;
    }
}
