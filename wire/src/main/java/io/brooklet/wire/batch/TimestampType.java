package io.brooklet.wire.batch;

/** Who chose a batch's timestamps. */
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
