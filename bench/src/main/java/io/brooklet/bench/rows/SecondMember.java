package io.brooklet.bench.rows;

import io.brooklet.bench.trial.SecondMemberRebalance;
import io.brooklet.bench.trial.Trial;

/** From a second consumer's subscribe until it has half the partitions, with {@code group.protocol=consumer}. */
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
