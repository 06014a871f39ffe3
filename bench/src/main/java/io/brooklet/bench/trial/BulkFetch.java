package io.brooklet.bench.trial;

import java.time.Duration;
import java.util.Map;

/** A default Java consumer, in no group, reads all that {@link BulkProduce} wrote. */
public record BulkFetch(Duration time, Duration brokerCpu) {
    public static BulkFetch in(Trial trial) throws Exception {
        return trial.once(BulkFetch.class, () -> run(trial, BulkProduce.in(trial), Map.of()));
    }

    static BulkFetch run(Trial trial, BulkProduce produced, Map<String, String> clientSettings) throws Exception {
        ProcessUsage usage = trial.usage();
        try (var consumer = trial.clients().consumer(clientSettings)) {
            Duration cpuBefore = usage.cpu();
            long startNanos = System.nanoTime();
            consumer.assign(produced.partitions());
            Counts.read(consumer, produced.records(), BulkProduce.VALUE_BYTES);
            return new BulkFetch(
                    Duration.ofNanos(System.nanoTime() - startNanos),
                    usage.cpu().minus(cpuBefore));
        }
    }
}
