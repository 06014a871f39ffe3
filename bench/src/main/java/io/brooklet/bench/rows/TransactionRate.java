package io.brooklet.bench.rows;

import io.brooklet.bench.trial.SmallTransactions;
import io.brooklet.bench.trial.Trial;

/** Measures transaction commits per second, from one producer that waits for each. */
final class TransactionRate implements Row {
    @Override
    public Heading heading() {
        return new Heading("transactions", "one-record transactions a second", Unit.PER_SECOND, 3);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return SmallTransactions.in(trial).perSecond();
    }
}
