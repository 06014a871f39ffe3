package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Trial;
import io.brooklet.bench.trial.WideTopic;

/** Measures the time from CreateTopics until a record in each partition of a large topic is acknowledged. */
final class ManyPartitions implements Row {
    private static final String TOPIC = "wide";
    private static final int PARTITIONS = 1000;

    @Override
    public Heading heading() {
        return new Heading("partitions", "create 1,000 partitions and write to each", Unit.MILLISECONDS, 15);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        return WideTopic.fillMs(trial.clients(), TOPIC, trial.scaled(PARTITIONS));
    }
}
