package io.brooklet.harness.finding;

import java.io.IOException;
import io.brooklet.broker.partition.Partitions;

/** The part of a detector's work that reads the logs. It holds no state that requests change, so it runs without the lock. */
interface LogCheck {
    void run(Partitions partitions, FindingTally tally) throws IOException;
}
