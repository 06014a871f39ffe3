package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkProduce;
import io.brooklet.bench.trial.Trial;

/** Measures produce throughput, in acknowledged value bytes per second. */
final class ProduceThroughput implements Row {
    @Override
    public Heading heading() {
        return new Heading("produce", "produce 1 GB", Unit.MEGABYTES_PER_SECOND, 2.3);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        BulkProduce produced = BulkProduce.in(trial);
        return produced.bytesPerSecond(produced.time()) / 1e6;
    }
}
