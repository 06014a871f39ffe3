package io.brooklet.bench.rows;

import io.brooklet.bench.trial.RoundTrips;
import io.brooklet.bench.trial.Trial;

/** Measures the median end-to-end latency, from producer to consumer. */
final class MedianLatency implements Row {
    @Override
    public Heading heading() {
        return new Heading("latency-p50", "send to receive, median", Unit.MICROSECONDS, 1.25);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return RoundTrips.in(trial).timesUs().median();
    }
}
