package io.brooklet.bench.growth;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Requests;
import io.brooklet.bench.trial.Trial;
import io.brooklet.bench.trial.WideTopic;
import io.brooklet.compat.harness.WireClient;
import java.util.function.ObjDoubleConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Measures how the broker scales with the number of partitions of one topic, each with a record. */
final class PartitionGrowth implements Study {
    private static final String TOPIC = "wide";

    @Override
    public String title() {
        return "1,000 and 10,000 partitions";
    }

    @Override
    public int usualSize() {
        return 1_000;
    }

    @Override
    public void measure(Trial trial, int size, ObjDoubleConsumer<Figure> figures) throws Exception {
        ClientFactory clients = trial.clients();
        double emptyMs = Timing.emptyStartMs(trial.broker());
        long emptyBytes = trial.usage().residentBytes();
        figures.accept(
                Figure.linear("create, and write to each", Unit.MILLISECONDS), WideTopic.fillMs(clients, TOPIC, size));
        figures.accept(Figure.ADDED_MEMORY, (trial.usage().residentBytes() - emptyBytes) / 1e6);
        figures.accept(
                Figure.linear("added to a clean start, until all are served", Unit.MILLISECONDS),
                Timing.cleanStartMs(
                                trial.broker(),
                                () -> Counts.require("records", size, Counts.stored(clients, TOPIC, size)))
                        - emptyMs);
        try (WireClient wire = trial.broker().connect()) {
            var batch = MemoryRecords.withRecords(
                    Compression.NONE, new SimpleRecord(System.currentTimeMillis(), new byte[100]));
            figures.accept(
                    Figure.flat("append to one", Unit.MICROSECONDS),
                    Timing.medianUs(() -> Requests.append(wire, new TopicPartition(TOPIC, 0), batch)));
        }
    }
}
