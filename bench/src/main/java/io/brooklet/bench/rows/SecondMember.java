package io.brooklet.bench.rows;

import io.brooklet.bench.trial.SecondMemberRebalance;
import io.brooklet.bench.trial.Trial;

/** Measures a KIP-848 rebalance: from a second consumer's subscribe until it has half the partitions. */
final class SecondMember implements Row {
    @Override
    public Heading heading() {
        return new Heading("second-member", "a second consumer gets its partitions", Unit.MILLISECONDS, 5);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return SecondMemberRebalance.timesMs(trial).median();
    }
}
