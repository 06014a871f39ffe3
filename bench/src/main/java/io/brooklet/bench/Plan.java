package io.brooklet.bench;

import io.brooklet.bench.rows.Row;
import io.brooklet.compat.harness.BrokerKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What to measure, and in which order. */
record Plan(List<Row> rows, List<BrokerKind> brokers, int runs, double scale) {
    Plan {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs is " + runs + ". Give 1 or more.");
        }
        if (!Double.isFinite(scale) || scale <= 0) {
            throw new IllegalArgumentException("--scale is " + scale + ". Give a number above 0.");
        }
    }

    /** Every other run is reversed, so that neither broker always finds the machine as the other left it. */
    List<BrokerKind> orderOfRun(int run) {
        List<BrokerKind> order = new ArrayList<>(brokers);
        if (run % 2 == 1) {
            Collections.reverse(order);
        }
        return order;
    }
}
