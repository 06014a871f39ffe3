package io.brooklet.bench.rows;

import io.brooklet.bench.trial.RoundTrips;
import io.brooklet.bench.trial.Trial;

/** Measures the 99th percentile of end-to-end latency, from producer to consumer. */
final class TailLatency implements Row {
    @Override
    public Heading heading() {
        return new Heading("latency-p99", "send to receive, 99th percentile", Unit.MICROSECONDS, 1.6);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return RoundTrips.in(trial).timesUs().percentile(99);
    }
}
