package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Compaction;
import io.brooklet.bench.trial.Trial;

/** Measures the time from enabling compaction until only the newest of each key's ten records is left. */
record CompactionTime(Heading heading, int keys) implements Row {
    static CompactionTime tenth() {
        return new CompactionTime(
                new Heading(
                        "compact-tenth", "compact 1 million records over 100,000 keys, 128 MB heap", Unit.SECONDS, 1),
                100_000);
    }

    static CompactionTime full() {
        return new CompactionTime(
                new Heading("compact", "compact 10 million records over 1 million keys, 128 MB heap", Unit.SECONDS, 1),
                1_000_000);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return Compaction.time(trial, keys).toNanos() / 1e9;
    }

    @Override
    public boolean suitsKfake() {
        return false;
    }
}
