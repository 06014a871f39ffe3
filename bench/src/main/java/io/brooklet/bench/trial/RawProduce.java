package io.brooklet.bench.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * Plain sockets send one ready-made batch over and over, so that the broker is the limit and not a client.
 *
 * @param window how many requests a connection sends before it reads their replies
 */
public record RawProduce(
        MemoryRecords batch, int partitions, int connections, int window, Map<String, String> settings) {
    static final Map<String, String> SYNC_EACH = Map.of("log.flush.interval.messages", "1");
    private static final String TOPIC = "raw";
    private static final int COMPRESSED_RECORDS = 500;

    public static RawProduce small() {
        return new RawProduce(oneSmallRecord(), 4, 4, 16, Map.of());
    }

    public static RawProduce synced() {
        return new RawProduce(oneSmallRecord(), 1, 32, 1, SYNC_EACH);
    }

    /** Records of JSON text, about 130 bytes each. */
    public static RawProduce compressed(Compression codec) {
        var random = new SplittableRandom(1);
        SimpleRecord[] records = IntStream.range(0, COMPRESSED_RECORDS)
                .mapToObj(number -> String.format(
                        Locale.ROOT,
                        "{\"order\":\"%016x\",\"customer\":%d,\"status\":\"confirmed\",\"currency\":\"EUR\",\"cents\":%d,\"warehouse\":\"north-%d\"}",
                        random.nextLong(),
                        random.nextInt(1_000_000),
                        random.nextInt(100_000),
                        random.nextInt(10)))
                .map(json -> new SimpleRecord(System.currentTimeMillis(), json.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
        return new RawProduce(MemoryRecords.withRecords(codec, records), 4, 4, 4, Map.of());
    }

    static MemoryRecords oneSmallRecord() {
        return MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(System.currentTimeMillis(), new byte[100]));
    }

    public double recordsPerSecond(Trial trial) throws Exception {
        trial.startFreshBroker(settings);
        List<TopicPartition> targets = trial.clients().createTopic(TOPIC, partitions);
        try (var sockets = new Connections(trial.broker());
                var workers = new WorkerThreads(IntStream.range(0, connections)
                        .mapToObj(index -> sender(sockets.add(), targets.get(index % partitions)))
                        .toList())) {
            double rate = workers.steadyRate(trial);
            Counts.require("records stored", workers.finish(), Counts.stored(trial.clients(), TOPIC, partitions));
            return rate;
        }
    }

    private WorkerThreads.Step sender(WireClient wire, TopicPartition target) {
        byte[] frame = Requests.frame(wire, Requests.produce(target, batch), Requests.PRODUCE_VERSION);
        ByteBuffer frames = ByteBuffer.allocate(window * frame.length);
        while (frames.hasRemaining()) {
            frames.put(frame);
        }
        byte[] burst = frames.array();
        long records = window * (batch.batches().iterator().next().lastOffset() + 1);
        return () -> {
            wire.write(burst);
            for (int i = 0; i < window; i++) {
                Requests.requireAppended(wire.readFrame(), TOPIC);
            }
            return records;
        };
    }
}
