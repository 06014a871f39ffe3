package io.brooklet.bench.growth;

import io.brooklet.bench.rows.Unit;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Requests;
import io.brooklet.bench.trial.Trial;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ObjDoubleConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Measures how the broker scales with the length of a log: one partition of 16 kB batches, 1 ms apart. */
final class LogGrowth implements Study {
    private static final int RECORDS_PER_BATCH = 16;
    private static final int VALUE_BYTES = 1000;

    @Override
    public String title() {
        return "1 and 10 GB of log";
    }

    @Override
    public int usualSize() {
        return 62_500;
    }

    @Override
    public void measure(Trial trial, int size, ObjDoubleConsumer<Figure> figures) throws Exception {
        ClientFactory clients = trial.clients();
        BrokerProcess broker = trial.broker();
        double emptyMs = Timing.emptyStartMs(broker);
        TopicPartition partition = clients.createTopic("long", 1).get(0);
        long firstMs = System.currentTimeMillis() - size;
        Timing.Work check = () -> Counts.require(
                "records", (long) size * RECORDS_PER_BATCH, Counts.stored(clients, partition.topic(), 1));

        figures.accept(
                Figure.linear("write it", Unit.MILLISECONDS),
                Timing.onceMs(() -> write(broker, partition, size, firstMs)));
        broker.kill();
        figures.accept(
                Figure.linear("added to a start after `kill -9`", Unit.MILLISECONDS),
                Timing.startMs(broker, check) - emptyMs);
        figures.accept(Figure.flat("clean start", Unit.MILLISECONDS), Timing.cleanStartMs(broker, check));
        var random = new SplittableRandom(1);
        try (WireClient wire = broker.connect()) {
            figures.accept(Figure.flat("seek by offset", Unit.MICROSECONDS), Timing.medianUs(() -> {
                long offset = random.nextLong((long) size * RECORDS_PER_BATCH);
                if (!Requests.holds(wire, partition, offset)) {
                    throw new IllegalStateException("A fetch did not find offset " + offset + ".");
                }
            }));
            figures.accept(Figure.flat("seek by time", Unit.MICROSECONDS), Timing.medianUs(() -> {
                long batch = random.nextInt(size);
                Counts.require(
                        "older records",
                        batch * RECORDS_PER_BATCH,
                        Requests.offsetAt(wire, partition, firstMs + batch));
            }));
        }
    }

    private static void write(BrokerProcess broker, TopicPartition partition, int batches, long firstMs) {
        byte[] value = new byte[VALUE_BYTES];
        var records = new SimpleRecord[RECORDS_PER_BATCH];
        try (WireClient wire = broker.connect()) {
            for (int batch = 0; batch < batches; batch++) {
                Arrays.fill(records, new SimpleRecord(firstMs + batch, value));
                Requests.append(wire, partition, MemoryRecords.withRecords(Compression.NONE, records));
            }
        }
    }
}
