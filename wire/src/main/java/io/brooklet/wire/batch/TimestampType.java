package io.brooklet.wire.batch;

/** Whether a batch's timestamps are the producer's or the broker's. */
public enum TimestampType {
    CREATE_TIME("CreateTime"),
    LOG_APPEND_TIME("LogAppendTime");

    private final String title;

    TimestampType(String title) {
        this.title = title;
    }

    /** The name that Kafka's settings and tools use. */
    @Override
    public String toString() {
        return title;
    }
}
