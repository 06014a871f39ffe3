package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkFetch;
import io.brooklet.bench.trial.RoundTrips;
import io.brooklet.bench.trial.Trial;

/** Measures the broker's resident memory after the bulk produce, the bulk fetch and the round trips. */
final class LoadedMemory implements Row {
    @Override
    public Heading heading() {
        return new Heading("loaded-memory", "resident memory after all that", Unit.MEGABYTES, 8);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        BulkFetch.in(trial);
        RoundTrips.in(trial);
        return trial.usage().residentBytes() / 1e6;
    }
}
