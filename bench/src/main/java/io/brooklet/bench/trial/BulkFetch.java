package io.brooklet.bench.trial;

import java.time.Duration;
import java.util.Map;

/** A default Java consumer, in no group, reads all that {@link BulkProduce} wrote. */
public record BulkFetch(Duration brokerCpu) {
    public static BulkFetch in(Trial trial) throws Exception {
        return trial.once(BulkFetch.class, () -> run(trial));
    }

    private static BulkFetch run(Trial trial) throws Exception {
        BulkProduce produced = BulkProduce.in(trial);
        Usage usage = trial.usage();
        try (var consumer = trial.clients().consumer(Map.of())) {
            Duration cpuBefore = usage.cpu();
            consumer.assign(produced.partitions());
            Counts.read(consumer, produced.records(), BulkProduce.VALUE_BYTES);
            return new BulkFetch(usage.cpu().minus(cpuBefore));
        }
    }
}
