package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.BrokerUnderTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The rows and brokers to compare, the number of runs, and the scale of the work. */
record BenchPlan(List<Row> rows, List<BrokerUnderTest> brokers, int runs, double scale) {
    BenchPlan {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs is " + runs + ". Give 1 or more.");
        }
        if (!Double.isFinite(scale) || scale <= 0) {
            throw new IllegalArgumentException("--scale is " + scale + ". Give a number above 0.");
        }
    }

    /** Every other run is reversed, so that no broker always runs after the same one. */
    List<BrokerUnderTest> orderOfRun(int run) {
        List<BrokerUnderTest> order = new ArrayList<>(brokers);
        if (run % 2 == 1) {
            Collections.reverse(order);
        }
        return order;
    }
}
