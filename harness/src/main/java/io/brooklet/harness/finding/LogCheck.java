package io.brooklet.harness.finding;

import io.brooklet.broker.partition.Partitions;
import java.io.IOException;

/** The part of a detector's work that reads the logs. It holds no state that requests change, so it runs without the lock. */
interface LogCheck {
    void run(Partitions partitions, FindingTally tally) throws IOException;
}
