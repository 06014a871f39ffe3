package io.brooklet.bench.rows;

import io.brooklet.bench.trial.EmbeddedTimes;
import io.brooklet.bench.trial.Trial;
import java.util.function.ToDoubleFunction;

/** Measures an embedded broker's first start, start and close, or reset. */
record EmbeddedStartupRow(Heading heading, ToDoubleFunction<EmbeddedTimes> figure) implements Row {
    static EmbeddedStartupRow firstStart() {
        return new EmbeddedStartupRow(
                new Heading("embedded-start", "embedded: the first start in a JVM", Unit.MILLISECONDS, 10),
                EmbeddedTimes::firstStartMs);
    }

    static EmbeddedStartupRow cycle() {
        return new EmbeddedStartupRow(
                new Heading("embedded-cycle", "embedded: a later start and close", Unit.MILLISECONDS, 50),
                EmbeddedTimes::cycleMs);
    }

    static EmbeddedStartupRow reset() {
        return new EmbeddedStartupRow(
                new Heading("embedded-reset", "embedded: `reset()`, against a start and close", Unit.MILLISECONDS, 50),
                EmbeddedTimes::resetMs);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return figure.applyAsDouble(EmbeddedTimes.of(trial));
    }

    @Override
    public boolean suitsKfake() {
        return false;
    }
}
