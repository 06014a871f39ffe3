package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.bench.trial.Contender;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What to measure, and in which order. */
record Plan(List<Row> rows, List<Contender> brokers, int runs, double scale) {
    Plan {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs is " + runs + ". Give 1 or more.");
        }
        if (!Double.isFinite(scale) || scale <= 0) {
            throw new IllegalArgumentException("--scale is " + scale + ". Give a number above 0.");
        }
    }

    /** Every other run is reversed, so that no broker always finds the machine as the same other left it. */
    List<Contender> orderOfRun(int run) {
        List<Contender> order = new ArrayList<>(brokers);
        if (run % 2 == 1) {
            Collections.reverse(order);
        }
        return order;
    }
}
