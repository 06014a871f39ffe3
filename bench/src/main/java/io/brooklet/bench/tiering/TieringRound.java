package io.brooklet.bench.tiering;

import io.brooklet.bench.trial.BrokerUnderTest;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.ProcessUsage;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.S3Server;
import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One run's rates in MB a second, on a fresh broker and a fresh store.
 *
 * @param tieredProduceAlone with the store's CPU time, spread over the cores, taken off the time
 */
record TieringRound(
        double untieredProduce,
        double tieredProduce,
        double tieredProduceAlone,
        double download,
        double rawReplay,
        double consumerReplay) {

    private static final int LOCAL_RETENTION_BYTES = 100_000_000;
    private static final int SEGMENT_BYTES = 32 << 20;
    private static final int WARM_UP_SHARE = 4;

    static TieringRound measure(int records, double scale, boolean tieredFirst) throws Exception {
        try (var store = new S3Server();
                var broker = prepare(store)) {
            broker.start();
            var clients = new ClientFactory(broker);
            Map<String, String> plain =
                    Map.of("segment.bytes", Integer.toString((int) Math.max(1 << 20, SEGMENT_BYTES * scale)));
            var tiering = new HashMap<>(plain);
            tiering.putAll(Map.of("remote.storage.enable", "true", "local.retention.bytes", Long.toString((long)
                    (LOCAL_RETENTION_BYTES * scale))));

            var warmUp = new TieredPartition(clients, "warm-up", tiering, Math.max(1, records / WARM_UP_SHARE));
            warmUp.produce();
            warmUp.awaitUploads();
            warmUp.replayRaw();
            warmUp.replayWithConsumer();

            var untiered = new TieredPartition(clients, "untiered", plain, records);
            var tiered = new TieredPartition(clients, "tiered", tiering, records);
            double untieredSeconds = tieredFirst ? 0 : untiered.produce();
            var storeUsage = new ProcessUsage(store.handle());
            Duration cpuBefore = storeUsage.cpu();
            double tieredSeconds = tiered.produce();
            double storeSeconds = storeUsage.cpu().minus(cpuBefore).toNanos()
                    / 1e9
                    / Runtime.getRuntime().availableProcessors();
            tiered.awaitUploads();
            untieredSeconds = tieredFirst ? untiered.produce() : untieredSeconds;

            double megabytes = tiered.megabytes();
            return new TieringRound(
                    megabytes / untieredSeconds,
                    megabytes / tieredSeconds,
                    megabytes / (tieredSeconds - storeSeconds),
                    downloadRate(store),
                    megabytes / tiered.replayRaw(),
                    megabytes / tiered.replayWithConsumer());
        }
    }

    private static BrokerProcess prepare(S3Server store) throws IOException, InterruptedException {
        var settings = new HashMap<>(store.settings("s3://" + S3Server.BUCKET));
        settings.put("remote.log.manager.task.interval.ms", "100");
        return BrokerProcess.prepare(
                S3Server.withCredentials(BrokerUnderTest.BROOKLET.launcher(), S3Server.SECRET_KEY),
                FreePorts.next(),
                settings);
    }

    /** curl takes the tiered topic's segments whole, one after another, on one connection. */
    private static double downloadRate(S3Server store) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                "curl",
                "--silent",
                "--show-error",
                "--fail",
                "--fail-early",
                "--noproxy",
                "*",
                "--write-out",
                "%{size_download}\n",
                "--aws-sigv4",
                "aws:amz:us-east-1:s3",
                "--user",
                S3Server.ACCESS_KEY + ":" + S3Server.SECRET_KEY,
                "--header",
                "x-amz-content-sha256: UNSIGNED-PAYLOAD"));
        try (Stream<Path> objects = Files.walk(store.bucketFolder())) {
            objects.map(path -> store.bucketFolder().relativize(path).toString())
                    .filter(key -> key.startsWith("tiered-") && key.endsWith(".log"))
                    .sorted()
                    .forEach(key -> command.addAll(
                            List.of("--output", "/dev/null", store.endpoint() + "/" + S3Server.BUCKET + "/" + key)));
        }
        TieredPartition.sync();
        long startNanos = System.nanoTime();
        String sizes = ToolRun.of(command).outputOrThrow();
        return sizes.lines().mapToLong(Long::parseLong).sum() / 1e6 / TieredPartition.secondsSince(startNanos);
    }
}
