package io.brooklet.broker.traffic;

import java.util.concurrent.atomic.LongAdder;

/** How many connections one listener has had. Any thread may use it. */
public final class ListenerStats {
    final LongAdder accepted = new LongAdder();
    final LongAdder closed = new LongAdder();
    final LongAdder dropped = new LongAdder();

    ListenerStats() {}

    /** With those that were refused at once. */
    public long accepted() {
        return accepted.sum();
    }

    /** Those closed are read first, so that it is never negative. */
    public long open() {
        long gone = closed.sum();
        return accepted.sum() - gone;
    }

    /** Those that the broker closed or refused for a reason. */
    public long dropped() {
        return dropped.sum();
    }
}
