package io.brooklet.bench.rows;

import io.brooklet.bench.trial.BulkFetch;
import io.brooklet.bench.trial.RoundTrips;
import io.brooklet.bench.trial.Trial;

/** The broker that took the bulk topic, served it, and did the round trips. */
final class LoadedMemory implements Row {
    @Override
    public Heading heading() {
        return new Heading("loaded-memory", "resident memory after all that", Unit.MEGABYTES, 6);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        BulkFetch.in(trial);
        RoundTrips.in(trial);
        return trial.usage().residentBytes() / 1e6;
    }
}
