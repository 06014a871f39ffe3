package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Trial;

/** One row of the comparison table: a metric that is measured for each broker. */
public interface Row {
    Heading heading();

    /** The figure, in the heading's unit. */
    double measure(Trial trial) throws Exception;

    /** False for work that kfake cannot do, or not as the other two are set up to. */
    default boolean suitsKfake() {
        return true;
    }
}
