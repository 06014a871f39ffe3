package io.brooklet.broker.partition;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes and records that have been appended to a partition, or fetched from it. Any thread may use it. */
public final class ThroughputCounter {
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong records = new AtomicLong();

    ThroughputCounter() {}

    public void add(long sizeBytes, long recordCount) {
        bytes.addAndGet(sizeBytes);
        records.addAndGet(recordCount);
    }

    public long bytes() {
        return bytes.get();
    }

    public long records() {
        return records.get();
    }
}
